import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { eventScope, serviceScope } from '../../catalogue/scopes.ts';
import { onlyLocations } from '../../contract/access.ts';
import { Empty, page } from '../../contract/common.ts';
import { Demand, EntryDetails, NewEntry, QueueQuery, Reordering, WaitlistEntry } from '../../contract/waitlist.ts';
import { type Caller, signedIn, signedInPerson, staff, staffInPart, within } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import { found } from '../../platform/refusal.ts';
import { listDemand, listEntries, stillWaiting } from '../reads/waitlist.ts';
import { entryScope } from '../scopes.ts';
import type { Seats } from '../seats.ts';
import { joinedUp } from '../times.ts';
import { applicant, senderOf, authorize, typedIn } from './authorize.ts';

export function installWaitlistRoutes({ api, db, settings }: Platform, seats: Seats): void {
  api.post(
    '/waitlist',
    {
      summary: 'Join the waitlist for a service',
      access: signedIn,
      body: NewEntry,
      returns: WaitlistEntry,
      status: 201,
      onRepeat: 'ownKey',
    },
    async (call) => {
      const { serviceId, attendeeIds, locationId = null, from, to, replacesBookingId } = call.body;
      const windows = call.body.windows && joinedUp(call.body.windows);
      const event = call.body.personId ? await serviceScope(db, serviceId) : undefined;
      const scope = event && { ...event, locationId };
      const who = await applicant(db, call.caller, call.body, 'bookings', () => Promise.resolve(scope));
      const wish = {
        serviceId,
        attendeeIds,
        locationId,
        fromAt: from?.getTime() ?? windows?.[0]![0] ?? null,
        toAt: to?.getTime() ?? windows?.at(-1)![1] ?? null,
        windows,
        replacesBookingId,
        replacesOnlyAt: who.staff && event ? onlyLocations(call.caller, 'bookings', event) : undefined,
      };
      return seats.submit({ kind: 'join', ...who, ...wish, typed: typedIn(call.body, settings) }, senderOf(call));
    },
  );

  api.get(
    '/waitlist/:id',
    { summary: 'Read a waitlist entry', access: signedIn, returns: EntryDetails },
    async ({ caller, params, act }) => {
      authorize(caller, await entryScope(db, params.id), 'bookings');
      return found((await listEntries(db, sql`entry.id = ${params.id}`, { limit: 1 }, act.now)).items[0]);
    },
  );

  api.post(
    '/waitlist/:id/leave',
    { summary: 'Leave the waitlist', access: signedIn, body: Empty, returns: WaitlistEntry, onRepeat: 'ownKey' },
    async (call) => {
      authorize(call.caller, await entryScope(db, call.params.id), 'bookings');
      return seats.submit({ kind: 'leave', entryId: call.params.id }, senderOf(call));
    },
  );

  const list = { query: QueueQuery, returns: page(EntryDetails) };

  api.get(
    '/me/waitlist',
    { summary: 'List my waitlist entries', access: signedInPerson, ...list },
    ({ caller, query, act }) => listEntries(db, sql`entry.person_id = ${caller.person.id}`, query, act.now),
  );

  const access = staffInPart('bookings', eventScope);

  api.get(
    '/events/:id/waitlist',
    { summary: 'List those who wait or have an offer, in order', access, ...list },
    ({ caller, params, query, act }) => {
      const open = sql`(entry.status = 'offered' OR ${stillWaiting('entry', act.now)})`;
      return listEntries(db, sql`${entriesOf(params.id, caller)} AND ${open}`, query, act.now);
    },
  );

  api.get(
    '/events/:id/waitlist/demand',
    { summary: 'Count those who wait, by service and location', access, returns: page(Demand) },
    async ({ caller, params, act }) => ({
      items: await listDemand(db, entriesOf(params.id, caller), act.now),
      next: null,
    }),
  );

  api.post(
    '/events/:id/waitlist/reorder',
    {
      summary: 'Reorder the waitlist',
      access: staff('bookings', eventScope),
      body: Reordering,
      returns: Empty,
      onRepeat: 'ownKey',
    },
    async (call) => {
      const { entryIds, toFront = false } = call.body;
      await seats.reorder(call.params.id, { kind: 'reorder', entryIds, toFront }, senderOf(call));
      return {};
    },
  );
}

function entriesOf(eventId: string, caller: Caller): RawBuilder<SqlBool> {
  const allowed = within(caller, 'bookings', {
    teamId: 'events.teamId',
    eventId: 'events.id',
    locationId: 'entry.locationId',
  });
  return sql`entry.event_id = ${eventId} AND ${allowed}`;
}
