import type { ICalCalendarData, ICalEventData, ICalEventStatus } from 'ical-generator';
import type { BookingStatus } from '../contract/bookings.ts';
import type { NoticeKind } from '../contract/notices.ts';
import type { Invitation, Mailer } from '../platform/mail.ts';
import type { BookingNow, Facts, Visit } from './facts.ts';

interface CalendarEntry {
  booking: BookingNow;
  visit: Visit;
  status: BookingStatus;
  revision: number;
  stamp: Date;
}

/** These change nothing in a calendar. */
const WITHOUT_INVITATION: readonly NoticeKind[] = [
  'reminder',
  'hold_reminder',
  'hold_extended',
  'message',
  'offer_lapsed',
  'offer_withdrawn',
];

/** The invitation that goes with a notice. An offer is not in the calendar until it is accepted. */
export async function invitationFor(
  facts: Facts,
  from: Mailer['from'],
  to: string,
  baseUrl: string,
): Promise<Invitation | undefined> {
  const { notice, booking, visit, formerBooking, formerVisit } = facts;
  const stamp = notice.createdAt;
  let entry: CalendarEntry;
  if (notice.kind === 'withdrawn_offered' && formerBooking && formerVisit) {
    entry = {
      booking: formerBooking,
      visit: formerVisit,
      status: 'cancelled',
      revision: formerBooking.revision,
      stamp,
    };
  } else if (booking && notice.status !== 'offered' && !WITHOUT_INVITATION.includes(notice.kind)) {
    entry = { booking, visit, status: notice.status!, revision: notice.revision!, stamp };
  } else return undefined;

  const method = entry.status === 'cancelled' || entry.status === 'expired' ? 'CANCEL' : 'REQUEST';
  const parties = {
    organizer: { name: from.name || from.address, email: from.address },
    attendees: [{ email: to, rsvp: false }],
  };
  const events = eventsOf(entry, baseUrl).map((event) => ({ ...event, ...parties }));
  return { method, content: await writeCalendar({ method: method as ICalCalendarData['method'], events }) };
}

/**
 * One UID for a booking's life. A course is one entry with a list of dates, since an invitation may hold only one
 * UID; a meeting of another length than the first is an exception to it.
 */
export function eventsOf({ booking, visit, status, revision, stamp }: CalendarEntry, baseUrl: string): ICalEventData[] {
  const url = `${baseUrl}/bookings/${booking.id}`;
  const [first, ...later] = visit.dates;
  const common = {
    id: `${booking.uid}@slotkeeper`,
    sequence: booking.sequenceBase + revision,
    stamp,
    status: (status === 'confirmed' ? 'CONFIRMED' : status === 'held' ? 'TENTATIVE' : 'CANCELLED') as ICalEventStatus,
    summary: visit.service ? `${visit.service} — ${visit.eventTitle}` : visit.eventTitle,
    location: [visit.location, visit.address, ...visit.rooms].filter(Boolean).join(', '),
    description: [visit.specialists.join(', '), visit.preparation, url].filter(Boolean).join('\n\n'),
    // A work calendar is open to colleagues unless an entry says otherwise.
    class: 'PRIVATE' as ICalEventData['class'],
    url,
  };
  const dates = visit.dates.map(({ start }) => `RDATE:${start.toISOString().replace(/[-:]|\.\d+/g, '')}`);
  const length = first!.end.getTime() - first!.start.getTime();
  const exceptions = later.filter(({ start, end }) => end.getTime() - start.getTime() !== length);
  return [
    { ...common, ...first!, repeating: later.length > 0 ? dates.join('\n') : null },
    ...exceptions.map((meeting) => ({ ...common, ...meeting, recurrenceId: meeting.start })),
  ];
}

export async function writeCalendar(calendar: ICalCalendarData): Promise<string> {
  const { default: ical } = await import('ical-generator');
  return `${ical({ prodId: '//Slotkeeper//Slotkeeper//EN', ...calendar }).toString()}\r\n`;
}
