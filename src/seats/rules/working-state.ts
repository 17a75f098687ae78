import type { BookingFacts, SeatJournal } from '../../contract/seat-journal.ts';
import type * as Model from './model.ts';
import { isLive } from './model.ts';

export interface JournalLine {
  kind: keyof SeatJournal;
  actorId: string | null;
  personId: string | null;
  subjectId: string | null;
  data: object;
}

export interface Consent {
  personId: string;
  consentVersionId: string;
  recordedBy: string | null;
}

/** What deciding needed and had not been loaded. If there is any, the decisions are thrown away. */
export interface Missing {
  queuesOf: Set<string>;
  freeSlotsOf: Set<string>;
  longerQueues: boolean;
  /** Other events with an overdue hold or offer that stood in someone's way. */
  overdueIn: Set<string>;
}

/** Rows by id that remember what they were when loaded. */
export class Rows<Row extends { id: string }> {
  readonly #rows: Map<string, Row>;
  /** The loaded form of each row that has changed; undefined for a new one. */
  readonly before = new Map<string, Row | undefined>();

  constructor(loaded: readonly Row[]) {
    this.#rows = new Map(loaded.map((row) => [row.id, row]));
  }

  find(id: string | null | undefined): Row | undefined {
    return id ? this.#rows.get(id) : undefined;
  }

  /** For a row that `Snapshot` promises. */
  get(id: string): Row {
    const row = this.#rows.get(id);
    if (!row) throw new Error(`The turn did not load ${id}`);
    return row;
  }

  all(): Row[] {
    return [...this.#rows.values()];
  }

  put(row: Row): Row {
    if (!this.before.has(row.id)) this.before.set(row.id, this.#rows.get(row.id));
    this.#rows.set(row.id, row);
    return row;
  }

  added(): Row[] {
    return [...this.before].flatMap(([id, was]) => (was ? [] : this.get(id)));
  }

  changed(): Row[] {
    return [...this.before].flatMap(([id, was]) => (was ? this.get(id) : []));
  }
}

type BookingKind = Extract<keyof SeatJournal, `booking.${string}`>;

/** The working copy of a turn's state. It keeps each slot's count in step with its bookings, so no rule has to. */
export class WorkingState {
  readonly event: Model.EventRules;
  readonly locations: Rows<Model.Location>;
  readonly services: Rows<Model.Service>;
  readonly people: Rows<Model.Person>;
  readonly slots: Rows<Model.Slot>;
  readonly bookings: Rows<Model.Booking>;
  readonly entries: Rows<Model.WaitlistEntry>;
  readonly ledger: Rows<Model.LedgerLine>;
  readonly ranks: { first: number; last: number };
  readonly consents: Consent[] = [];
  readonly journal: JournalLine[] = [];
  readonly missing: Missing = {
    queuesOf: new Set(),
    freeSlotsOf: new Set(),
    longerQueues: false,
    overdueIn: new Set(),
  };

  /** Since the waitlist was last served: slots that gained a place, and people who may now take one they could not. */
  readonly freed = new Map<string, { wasFull: boolean }>();
  readonly peopleToRecheck = new Set<string>();
  /** Who the journal names for the changes being made; null for what the engine does by itself. */
  actorId: string | null = null;

  readonly #idsByPerson = new Map<string, Set<string>>();

  constructor(
    readonly snapshot: Model.Snapshot,
    readonly now: number,
    readonly newId: () => string,
  ) {
    this.event = snapshot.event;
    this.locations = new Rows(snapshot.locations);
    this.services = new Rows(snapshot.services);
    this.people = new Rows(snapshot.people);
    this.slots = new Rows(snapshot.slots);
    this.bookings = new Rows(snapshot.bookings);
    this.entries = new Rows(snapshot.entries);
    this.ledger = new Rows(snapshot.ledger);
    this.ranks = { ...snapshot.ranks };
    for (const row of [...snapshot.bookings, ...snapshot.entries]) this.#index(row);
  }

  liveBookingsOf(personId: string): Model.Booking[] {
    return this.#ownedBy(personId, this.bookings).filter(isLive);
  }

  /** Those that wait or have an offer: at most one per service. */
  openEntriesOf(personId: string): Model.WaitlistEntry[] {
    return this.#ownedBy(personId, this.entries).filter(({ status }) => status === 'waiting' || status === 'offered');
  }

  putBooking<Kind extends BookingKind>(
    booking: Model.Booking,
    kind: Kind,
    data: Omit<SeatJournal[Kind], keyof BookingFacts>,
  ): Model.Booking {
    const was = this.bookings.find(booking.id);
    const left = was && isLive(was) ? was.slotId : undefined;
    const took = isLive(booking) ? booking.slotId : undefined;
    if (left !== took) {
      if (left) this.#vacate(left, booking.id);
      if (took) this.#occupy(took);
    }
    if (left) this.peopleToRecheck.add(booking.personId);
    const revised = was && (was.status !== booking.status || left !== took || kind === 'booking.rescheduled');
    const stored = this.bookings.put(revised ? { ...booking, revision: was.revision + 1 } : booking);
    this.#index(stored);
    const { slotId, status, revision } = stored;
    const heldUntil = stored.heldUntil === null ? null : new Date(stored.heldUntil).toISOString();
    this.note<BookingKind>(kind, stored, { slotId, status, heldUntil, revision, ...data });
    return stored;
  }

  putEntry(entry: Model.WaitlistEntry): Model.WaitlistEntry {
    this.#index(entry);
    if (entry.status === 'waiting') this.peopleToRecheck.add(entry.personId);
    return this.entries.put(entry);
  }

  putSlot(slot: Model.Slot): Model.Slot {
    const was = this.slots.get(slot.id);
    const moved = slot.times !== was.times;
    if ((moved || slot.capacity - slot.taken > was.capacity - was.taken) && !this.freed.has(slot.id)) {
      this.freed.set(slot.id, { wasFull: moved || was.taken >= was.capacity });
    }
    return this.slots.put(slot);
  }

  putExtraPlaces(slot: Model.Slot, extraFor: readonly string[]): void {
    const capacity = slot.capacity - slot.extraFor.length + extraFor.length;
    this.putSlot({ ...slot, capacity, extraFor, version: slot.version + 1 });
    this.note('slot.changed', slot, { capacity });
  }

  note<Kind extends keyof SeatJournal>(
    kind: Kind,
    subject: { id: string; personId?: string } | null,
    data: SeatJournal[Kind],
  ): void {
    const { actorId } = this;
    this.journal.push({ kind, actorId, personId: subject?.personId ?? null, subjectId: subject?.id ?? null, data });
  }

  #occupy(slotId: string): void {
    const slot = this.slots.get(slotId);
    this.putSlot({ ...slot, taken: slot.taken + 1 });
  }

  /** A place that was added for this booking goes with it in the same step, so it is never seen as free. */
  #vacate(slotId: string, bookingId: string): void {
    const was = this.slots.get(slotId);
    const slot = { ...was, taken: was.taken - 1 };
    const extraFor = slot.extraFor.filter((id) => id !== bookingId);
    if (extraFor.length < slot.extraFor.length) this.putExtraPlaces(slot, extraFor);
    else this.putSlot(slot);
  }

  #index({ id, personId }: { id: string; personId: string }): void {
    this.#idsByPerson.set(personId, (this.#idsByPerson.get(personId) ?? new Set()).add(id));
  }

  #ownedBy<Row extends { id: string }>(personId: string, rows: Rows<Row>): Row[] {
    return [...(this.#idsByPerson.get(personId) ?? [])].flatMap((id) => rows.find(id) ?? []);
  }
}
