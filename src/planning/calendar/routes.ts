import { eventScope } from '../../catalogue/scopes.ts';
import {
  BulkEdit,
  BulkRemoval,
  Calendar,
  CalendarQuery,
  CopiedEvent,
  DryRun,
  EventCopy,
  Generated,
  Outline,
  Pattern,
  SlotCount,
} from '../../contract/planning.ts';
import { staff, staffInPart } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Seats } from '../../seats/index.ts';
import { plannerOf } from '../planner.ts';
import { readCalendar } from './calendar.ts';
import { copyEvent } from './copy-event.ts';
import { editSlots, removeSlots } from './edit-slots.ts';
import { generate, preview } from './generate.ts';
import { outlineReader } from './outline.ts';

export function planningRoutes(platform: Platform, seats: Seats): void {
  const { api, db } = platform;
  const readOutline = outlineReader(db);
  const viewer = staffInPart('view', eventScope);
  const access = staffInPart('schedule', eventScope);

  api.get(
    '/events/:id/calendar',
    {
      summary: 'List the slots of some days, with how full each is',
      access: viewer,
      query: CalendarQuery,
      returns: Calendar,
    },
    async ({ caller, params, query }) => readCalendar(db, await plannerOf(db, caller, params.id, 'view'), query),
  );
  api.get(
    '/events/:id/calendar/outline',
    {
      summary: 'Tell which locations, services, resources and dates have slots together',
      access: viewer,
      returns: Outline,
    },
    async ({ caller, params }) => readOutline(await plannerOf(db, caller, params.id, 'view')),
  );
  api.post(
    '/events/:id/slots/generate',
    { summary: 'Add slots by a weekly pattern', access, query: DryRun, body: Pattern, returns: Generated },
    async ({ caller, act, params, query, body }) => {
      const planner = await plannerOf(db, caller, params.id);
      return query.dryRun ? preview(db, planner, body) : generate(seats, planner, act.actorId, body);
    },
  );
  api.post(
    '/events/:id/slots/edit',
    { summary: 'Change several slots, all or none', access, body: BulkEdit, returns: SlotCount },
    async ({ caller, act, params, body }) => editSlots(seats, await plannerOf(db, caller, params.id), act, body),
  );
  api.post(
    '/events/:id/slots/remove',
    {
      summary: 'Delete several slots, withdrawing those that have had bookings',
      access,
      body: BulkRemoval,
      returns: SlotCount,
    },
    async ({ caller, act, params, body }) => removeSlots(seats, await plannerOf(db, caller, params.id), act, body),
  );
  api.post(
    '/events/:id/copy',
    {
      summary: 'Copy an event to new dates, as a draft',
      access: staff('schedule', eventScope),
      body: EventCopy,
      returns: CopiedEvent,
      status: 201,
    },
    (call) => copyEvent(platform, seats, call, call.params.id, call.body),
  );
}
