import ICAL from 'ical.js';
import { aPerson } from '../support/builders.ts';
import { startSmtp } from '../support/smtp.ts';
import { startWorld } from '../support/world.ts';

let count = 0;

/** A world that sends real mail, in English. `reader()` makes a member whose `mails()` settles and lists what they got. */
export async function worldWithMail({ env, ...options } = {}) {
  const smtp = await startSmtp();
  const world = await startWorld({ env: { ...smtp.env, DEFAULT_LANGUAGE: 'en', ...env }, ...options });
  async function reader(fields = {}) {
    const person = await aPerson(world, { email: `reader${++count}@example.com`, ...fields });
    const mails = async () => (await world.settle(), smtp.to(person.email));
    return { ...person, mails, titles: async () => (await mails()).map(({ subject }) => subject.split(':')[0]) };
  }
  return { world, smtp, reader };
}

/** iCalendar text as ical.js understands it, with every occurrence of each entry as `start/end`. */
export function readCalendar(text) {
  const calendar = new ICAL.Component(ICAL.parse(text));
  const parts = calendar.getAllSubcomponents('vevent');
  const entries = parts
    .filter((part) => !part.hasProperty('recurrence-id'))
    .map((part) => {
      const exceptions = parts.filter(
        (other) =>
          other.hasProperty('recurrence-id') &&
          other.getFirstPropertyValue('uid') === part.getFirstPropertyValue('uid'),
      );
      const event = new ICAL.Event(part, { exceptions });
      const times = new Set();
      for (let next, dates = event.iterator(); (next = dates.next());) {
        const { startDate, endDate } = event.getOccurrenceDetails(next);
        times.add(`${startDate}/${endDate}`);
      }
      const { uid, sequence, summary, location, description, organizer } = event;
      const attendees = event.attendees.map((attendee) => attendee.getFirstValue().toLowerCase());
      const status = part.getFirstPropertyValue('status');
      return { uid, sequence, summary, location, description, organizer, attendees, status, times: [...times] };
    });
  return { method: calendar.getFirstPropertyValue('method'), entries };
}

export function invitationOf(mail) {
  const { method, entries } = readCalendar(mail.invitation);
  return { method, ...entries[0] };
}

export function invitationsOf(mail) {
  return mail.invitations.map((invitation) => invitationOf({ invitation }));
}

/** The kind of each notice that was journalled as undeliverable, with its person. */
export async function callsAskedFor(world) {
  await world.settle();
  const entries = await world.db
    .selectFrom('journal')
    .selectAll()
    .where('kind', '=', 'notice.undeliverable')
    .orderBy('id')
    .execute();
  return entries.map(({ personId, data }) => [personId, data.kind]);
}
