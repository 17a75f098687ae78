import type { Letter } from '../contract/notices.ts';
import { formatMoney } from '../contract/money.ts';
import type { Facts, Visit } from './facts.ts';
import type { Wording } from './wording/index.ts';
import { wallClock } from './wording/times.ts';

/** What may leave the app. Of a sensitive event, nothing that would give its service away. */
export function discreet(visit: Visit): Visit {
  return visit.sensitive ? { ...visit, service: '', specialists: [], preparation: '', withdrawnReason: null } : visit;
}

export function outsideTheApp(facts: Facts): Facts {
  return { ...facts, visit: discreet(facts.visit), formerVisit: facts.formerVisit && discreet(facts.formerVisit) };
}

export function letterOf(facts: Facts, words: Wording): Letter {
  const { notice, visit, message } = facts;
  const link = linkOf(facts, words);
  if (notice.kind === 'message') {
    return { subject: message!.subject, paragraphs: message!.text.split(/\n\s*\n/), details: [], link };
  }
  const { title, lead } = words.kinds[notice.kind];
  const start = notice.kind === 'reminder' ? notice.dueAt! : visit.dates[0]!.start;
  const unpaidNews = notice.status === 'held' && !/^h[eo]ld/.test(notice.kind);
  return {
    subject: `${title}: ${visit.service || visit.eventTitle}, ${wallClock(words.locale, visit.timeZone).brief(start)}`,
    paragraphs: unpaidNews ? [lead, words.payToKeep] : [lead],
    details: detailsOf(facts, words),
    link,
  };
}

function detailsOf({ notice, visit, formerVisit, booking }: Facts, words: Wording): Letter['details'] {
  const { status, dueAt, kind } = notice;
  const clock = wallClock(words.locale, visit.timeZone);
  const reminded = visit.dates.filter(({ start }) => kind === 'reminder' && start.getTime() === dueAt?.getTime());
  const dates = reminded.length > 0 ? reminded : visit.dates;
  const expected = status === 'confirmed' || status === 'held' || status === 'offered';
  const values: Record<keyof Wording['labels'], string | false | null | undefined> = {
    due:
      status === 'held' &&
      booking?.currency &&
      booking.dueMinor > 0 &&
      formatMoney(booking.dueMinor, booking.currency, words.locale),
    payment: booking?.paidInTest && words.paidInTest,
    payBy: status === 'held' && dueAt && clock.deadline(dueAt),
    acceptBy: status === 'offered' && dueAt && clock.deadline(dueAt),
    service: visit.service,
    when: dates.length === 1 && `${clock.period(dates[0]!)} (${words.localTime})`,
    dates: dates.length > 1 && `${dates.map(clock.period).join('\n')}\n(${words.localTime})`,
    formerly: formerVisit && wallClock(words.locale, formerVisit.timeZone).period(formerVisit.dates[0]!),
    reason: kind.startsWith('withdrawn') && (formerVisit ?? visit).withdrawnReason,
    where: [visit.location, visit.address].filter(Boolean).join(', '),
    room: expected && visit.rooms.join(', '),
    specialist: expected && visit.specialists.join(', '),
    preparation: expected && visit.preparation,
  };
  return Object.entries(values).flatMap(([key, value]) =>
    value ? [{ label: words.labels[key as keyof typeof values], value }] : [],
  );
}

/** Always a page to look at, never an action: mail scanners open links. */
function linkOf({ notice }: Facts, { links }: Wording): Letter['link'] {
  const { kind, status, bookingId, eventId } = notice;
  if (kind === 'place_free' || kind === 'offer_lapsed' || status === 'cancelled')
    return { label: links.choose, path: `/e/${eventId}` };
  if (kind !== 'message' && (status === 'held' || kind === 'hold_lapsed'))
    return { label: links.pay, path: `/pay/${bookingId}` };
  return { label: status === 'offered' ? links.offer : links.booking, path: `/bookings/${bookingId}` };
}
