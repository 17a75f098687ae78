import type { Applicant, Eligibility } from '../../catalogue/eligibility.ts';
import type { Attendance, BookingStatus, CancelReason, PaymentMethod } from '../../contract/bookings.ts';
import type { Answers, Question } from '../../contract/questions.ts';
import type { EntryStatus } from '../../contract/waitlist.ts';

// In the rules every instant and every duration is a number of milliseconds.

/** Sorted periods that do not touch, each from its start up to but not including its end. */
export type Times = readonly (readonly [start: number, end: number])[];

export interface EventRules {
  id: string;
  teamId: string | null;
  status: 'draft' | 'published' | 'archived';
  audience: 'members' | 'verified' | 'guests';
  eligibility: Eligibility | null;
  opensAt: number | null;
  closesAt: number | null;
  opensBefore: number | null;
  cancelCutoff: number | null;
  maxPerPerson: number | null;
  limitPeriod: 'event' | 'week';
  consentVersionId: string | null;
  holdFor: number;
  maxHoldsPerPhone: number;
  waitlistMode: 'assign' | 'offer' | 'notify';
  minNotice: number;
  offerFor: number;
  questions: Question[];
}

export interface Location {
  id: string;
  eligibility: Eligibility | null;
}

export interface Service {
  id: string;
  locationIds: string[] | null;
  maxPerPerson: number | null;
  priceMinor: number | null;
  currency: string | null;
  eligibility: Eligibility | null;
}

export interface Slot {
  id: string;
  locationId: string;
  serviceId: string;
  times: Times;
  startsAt: number;
  endsAt: number;
  localDate: string;
  capacity: number;
  taken: number;
  /** The bookings for which staff added a place. Each is counted in `capacity` while it stays. */
  extraFor: readonly string[];
  withdrawn: boolean;
  withdrawnReason: string | null;
  version: number;
}

export interface Person extends Applicant {
  kind: 'member' | 'verified' | 'guest';
  teamId: string | null;
  active: boolean;
  /** Whose unpaid holds count together: an outsider's phone, or their id when they gave none. Null for a member. */
  holder: string | null;
}

/** What a person typed. It passes from a waitlist entry to its booking, and back when they are displaced. */
export interface Typed {
  consentVersionId: string | null;
  phone: string | null;
  email: string | null;
  comment: string | null;
  answers: Answers | null;
}

export interface Booking extends Typed {
  id: string;
  slotId: string;
  personId: string;
  status: BookingStatus;
  times: Times;
  heldUntil: number | null;
  wasHeld: boolean;
  replacesBookingId: string | null;
  entryId: string | null;
  currency: string | null;
  priceMinor: number;
  discountMinor: number;
  discountReason: string | null;
  paidMinor: number;
  strayMinor: number;
  paidInTest: boolean;
  attendance: Attendance | null;
  cancelReason: CancelReason | null;
  revision: number;
}

/** A person's live booking in another event. */
export interface Elsewhere {
  personId: string;
  eventId: string;
  times: Times;
  heldUntil: number | null;
}

export interface WaitlistEntry extends Typed {
  id: string;
  personId: string;
  serviceId: string;
  locationId: string | null;
  fromAt: number | null;
  toAt: number | null;
  rank: number;
  status: EntryStatus;
  replacesBookingId: string | null;
  displacedBookingId: string | null;
  /** When the visit that they lost was to start. */
  displacedFrom: number | null;
  bookingId: string | null;
  toldAt: number | null;
  createdAt: number;
}

export interface LedgerLine {
  id: string;
  bookingId: string;
  kind: 'payment' | 'refund';
  amountMinor: number;
  currency: string;
  method: PaymentMethod;
  reference: string | null;
  paymentId: string | null;
  test: boolean;
  actorId: string | null;
  at: number;
}

/**
 * The part of one event that a turn has loaded. For each person in it, it holds all their live bookings and open
 * waitlist entries; for each booking, its slot; for each slot, its location and service.
 */
export interface Snapshot {
  event: EventRules;
  locations: Location[];
  services: Service[];
  slots: Slot[];
  people: Person[];
  bookings: Booking[];
  elsewhere: Elsewhere[];
  entries: WaitlistEntry[];
  ledger: LedgerLine[];
  /** Live unpaid holds with this team, of anyone who shares a `holder` with one of the people. */
  holds: { id: string; holder: string }[];
  ranks: { first: number; last: number };
  /** Nobody waits in this event beyond `entries`. */
  wholeQueue: boolean;
  /** The slots whose queue was read, each with the rank up to which everyone who wants it is in `entries`. */
  queueReadTo: ReadonlyMap<string, number>;
  /** The services all of whose free slots are among those. */
  searchedServices: ReadonlySet<string>;
}

export function isLive(booking: { status: BookingStatus }): boolean {
  return booking.status === 'confirmed' || booking.status === 'held' || booking.status === 'offered';
}

export function overlaps(one: Times, other: Times): boolean {
  return one.some(([start, end]) => other.some(([otherStart, otherEnd]) => start < otherEnd && otherStart < end));
}

export function typedIn({ consentVersionId, phone, email, comment, answers }: Typed): Typed {
  return { consentVersionId, phone, email, comment, answers };
}
