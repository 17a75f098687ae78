import type { FastifyReply } from 'fastify';
import { eventScope } from '../../catalogue/scopes.ts';
import type { Language } from '../../contract/common.ts';
import { MAX_FILE_BYTES } from '../../contract/import-limits.ts';
import { RosterImport, RosterImportQuery, ScheduleImport, ScheduleImportQuery } from '../../contract/imports.ts';
import { ExportQuery } from '../../contract/spreadsheets.ts';
import { installationAdmin, staffAnywhere, staffInPart } from '../../platform/http/access.ts';
import { record } from '../../platform/journal.ts';
import type { Platform } from '../../platform/platform.ts';
import { sendSpreadsheet, type Sheet } from '../../platform/spreadsheets/write.ts';
import type { Seats } from '../../seats/index.ts';
import { plannerOf } from '../planner.ts';
import { rosterSheet } from './export-people.ts';
import { scheduleSheet } from './export-schedule.ts';
import { importPeople } from './import-people.ts';
import { importSchedule } from './import-schedule.ts';
import { rosterTemplate, scheduleTemplate } from './templates.ts';

const FILE = { rawBody: true, bodyLimit: MAX_FILE_BYTES };

export function fileRoutes(platform: Platform, seats: Seats): void {
  const { api, db, database, settings } = platform;
  const access = staffInPart('schedule', eventScope);

  async function download(
    reply: FastifyReply,
    name: string,
    query: ExportQuery,
    sheetIn: (language: Language) => Sheet | Promise<Sheet>,
  ): Promise<Buffer> {
    const { format, language = settings.DEFAULT_LANGUAGE } = query;
    return sendSpreadsheet(reply, name, { format, language, sheets: [await sheetIn(language)] });
  }

  api.post(
    '/events/:id/imports/schedule',
    {
      summary: 'Import shifts from a CSV or XLSX file, and cut them into slots',
      access,
      ...FILE,
      query: ScheduleImportQuery,
      returns: ScheduleImport,
    },
    async ({ caller, act, params, query, request }) => {
      const { eventId, mayPlan } = await plannerOf(db, caller, params.id);
      return importSchedule(platform, seats, { ...query, eventId, mayPlan, act, bytes: request.body as Buffer });
    },
  );
  api.get(
    '/events/:id/schedule/export',
    { summary: 'Export the schedule as the import reads it', access, query: ExportQuery },
    async ({ caller, act, params, query, reply }) => {
      const { eventId, teamId, mayPlan } = await plannerOf(db, caller, params.id);
      await record(db, act, { kind: 'schedule.exported', teamId, eventId, subjectId: eventId });
      return download(reply, 'schedule', query, (language) => scheduleSheet(db, eventId, language, mayPlan));
    },
  );
  api.get(
    '/imports/schedule/template',
    { summary: 'Download a schedule to fill in', access: staffAnywhere('schedule'), query: ExportQuery },
    ({ act, query, reply }) =>
      download(reply, 'schedule-template', query, (language) => scheduleTemplate(language, act.now)),
  );

  api.post(
    '/imports/people',
    {
      summary: 'Import members from a CSV or XLSX file',
      access: installationAdmin,
      ...FILE,
      query: RosterImportQuery,
      returns: RosterImport,
    },
    ({ act, query, request }) => importPeople(platform, { ...query, act, bytes: request.body as Buffer }),
  );
  api.get(
    '/people/export',
    { summary: 'Export the active members as the import reads them', access: installationAdmin, query: ExportQuery },
    ({ act, query, reply }) => download(reply, 'people', query, (language) => rosterSheet(database, act, language)),
  );
  api.get(
    '/imports/people/template',
    { summary: 'Download a roster to fill in', access: installationAdmin, query: ExportQuery },
    ({ query, reply }) => download(reply, 'people-template', query, rosterTemplate),
  );
}
