import { isDeepStrictEqual } from 'node:util';
import { formatMoney } from '../contract/money.ts';
import type { Letter, Section } from '../contract/notices.ts';
import type { Period } from '../contract/slots.ts';
import type { Words } from '../platform/wording.ts';
import type { Facts } from './facts.ts';
import { narrowed, substitutedIn } from './meetings.ts';
import { atMeeting, type Visit } from './visits.ts';
import { wallClock } from './wording/times.ts';

type T = Words<'letters'>;

/** One message, about one booking or several. Places in one slot are described once. */
export function letterOf(parts: readonly Facts[], t: T): Letter {
  if (parts.length === 1) return { ...sectionOf(parts[0]!, t), sections: [] };
  const inOrder = parts.toSorted((one, other) => startOf(one).getTime() - startOf(other).getTime());
  const sections = inOrder.map((facts) => sectionOf(facts, t));
  const inAll = <Item>(pick: (section: Section) => Item[]): Item[] =>
    pick(sections[0]!).filter((item) => sections.every((section) => has(pick(section), item)));
  const oneVisit = new Set(parts.map(({ notice }) => `${notice.visitId} ${notice.formerVisitId}`)).size === 1;
  const paragraphs = oneVisit ? inAll((section) => section.paragraphs) : [];
  // A sum is each booking's own, and a former time makes no sense away from the one that replaces it.
  const details = inAll((section) => section.details).filter(({ label }) =>
    oneVisit ? label !== t('labels.due') : label === t('labels.reason'),
  );
  const titles = new Set(parts.map((facts) => headOf(facts, t).title));
  const title = titles.size === 1 ? [...titles][0]! : t('several.title');
  const count = parts.length;
  return {
    subject: t('several.subject', { title, event: parts[0]!.visit.eventTitle, count }),
    paragraphs: [t('several.lead', { count }), ...paragraphs],
    details,
    sections: sections.map((section) => ({
      ...section,
      paragraphs: section.paragraphs.filter((paragraph) => !has(paragraphs, paragraph)),
      details: section.details.filter((detail) => !has(details, detail)),
    })),
    link: { label: t('links.bookings'), path: '/bookings' },
  };
}

function has<Item>(items: readonly Item[], wanted: Item): boolean {
  return items.some((item) => isDeepStrictEqual(item, wanted));
}

function sectionOf(facts: Facts, t: T): Section {
  const { notice, visit, message } = facts;
  const link = linkOf(facts, t);
  if (notice.kind === 'message') {
    return { subject: message!.subject, paragraphs: message!.text.split(/\n\s*\n/), details: [], link };
  }
  const { title, lead } = headOf(facts, t);
  const unpaidNews = notice.status === 'held' && !/^h[eo]ld/.test(notice.kind);
  return {
    subject: `${title}: ${visit.service || visit.eventTitle}, ${wallClock(t('locale'), visit.timeZone).brief(startOf(facts))}`,
    paragraphs: unpaidNews ? [lead, t('payToKeep')] : [lead],
    details: detailsOf(narrowed(facts), t),
    link,
  };
}

function startOf(facts: Facts): Date {
  const { notice, visit } = narrowed(facts);
  return notice.kind === 'reminder' ? notice.dueAt! : visit.dates[0]!.start;
}

function headOf(facts: Facts, t: T): { title: string; lead: string } {
  const {
    notice: { kind },
    visit,
    formerVisit,
    message,
  } = facts;
  if (kind === 'message') return { title: message!.subject, lead: '' };
  const count = substitutedIn(facts).length;
  if (count > 0)
    return { title: t('substitution.title'), lead: t(count > 1 ? 'substitution.several' : 'substitution.one') };
  const moved = kind === 'changed' && formerVisit && formerVisit.address !== visit.address;
  const key = moved && isDeepStrictEqual(formerVisit.dates, visit.dates) ? 'newAddress' : (`kinds.${kind}` as const);
  return { title: t(`${key}.title`), lead: t(`${key}.lead`) };
}

function detailsOf({ notice, visit, formerVisit, booking }: Facts, t: T): Section['details'] {
  const { status, dueAt, dueMinor, kind } = notice;
  const clock = wallClock(t('locale'), visit.timeZone);
  const { dates } = visit;
  const expected = status === 'confirmed' || status === 'held' || status === 'offered';
  const where = ({ location, address }: Visit): string => [location, address].filter(Boolean).join(', ');
  const rooms = (of: Visit): string => of.rooms.join(', ');
  const specialists = (of: Visit): string => of.specialists.join(', ');
  const ifChanged = (read: (of: Visit) => string) =>
    formerVisit && read(formerVisit) !== read(visit) && read(formerVisit);
  const values = {
    due: status === 'held' && booking?.currency && dueMinor && formatMoney(dueMinor, booking.currency, t('locale')),
    payment: status === 'confirmed' && booking?.paidInTest && t('paidInTest'),
    payBy: status === 'held' && dueAt && clock.deadline(dueAt),
    acceptBy: status === 'offered' && dueAt && clock.deadline(dueAt),
    service: visit.service,
    formerService: ifChanged(({ service }) => service),
    when: dates.length === 1 && `${clock.period(dates[0]!)} (${t('localTime')})`,
    dates: dates.length > 1 && `${dates.map(clock.period).join('\n')}\n(${t('localTime')})`,
    formerly:
      formerVisit &&
      replacedDates(formerVisit, visit)
        .map(wallClock(t('locale'), formerVisit.timeZone).period)
        .join('\n'),
    reason: kind.startsWith('withdrawn') && (formerVisit ?? visit).withdrawnReason,
    where: where(visit),
    formerWhere: ifChanged(where),
    room: expected && rooms(visit),
    formerRoom: ifChanged(rooms),
    specialist: expected && specialists(visit),
    formerSpecialist: ifChanged(specialists),
    substitutions:
      expected &&
      dates
        .map((date) => ({ date, own: atMeeting(visit, date.start) }))
        .filter(({ own }) => own !== visit)
        .map(({ date, own }) => [clock.period(date), ...own.specialists, ...own.rooms].join(', '))
        .join('\n'),
    preparation: expected && visit.preparation,
  };
  return Object.entries(values).flatMap(([key, value]) =>
    value ? [{ label: t(`labels.${key as keyof typeof values}`), value }] : [],
  );
}

/** The dates that are no more; or, of a course that has only gained some, all that it had. */
function replacedDates(former: Visit, visit: Visit): Period[] {
  const keyOf = ({ start, end }: Period): string => `${start.getTime()} ${end.getTime()}`;
  const kept = new Set(visit.dates.map(keyOf));
  const gone = former.dates.filter((period) => !kept.has(keyOf(period)));
  return gone.length === 0 && former.dates.length < visit.dates.length ? former.dates : gone;
}

/** Always a page to look at, never an action: mail scanners open links. */
function linkOf({ notice }: Facts, t: T): Section['link'] {
  const { kind, status, bookingId, eventId } = notice;
  if (kind === 'place_free' || kind === 'offer_lapsed' || status === 'cancelled')
    return { label: t('links.choose'), path: `/e/${eventId}` };
  if (kind !== 'message' && (status === 'held' || kind === 'hold_lapsed'))
    return { label: t('links.pay'), path: `/pay/${bookingId}` };
  return { label: t(status === 'offered' ? 'links.offer' : 'links.booking'), path: `/bookings/${bookingId}` };
}
