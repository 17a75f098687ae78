import type { FastifyReply } from 'fastify';
import type { Language } from '../../contract/common.ts';
import { MAX_FILE_BYTES } from '../../contract/import-limits.ts';
import type { ExportQuery } from '../../contract/spreadsheets.ts';
import type { Settings } from '../settings.ts';
import { sendSpreadsheet, type Sheet } from './write.ts';

/** What a route that takes a spreadsheet declares. */
export const UPLOAD = { rawBody: true, bodyLimit: MAX_FILE_BYTES };

type Download = (
  reply: FastifyReply,
  name: string,
  query: ExportQuery,
  sheetIn: (language: Language) => Sheet | Promise<Sheet>,
) => Promise<Buffer>;

/** Answers with one sheet, in the installation's language unless the query names another. */
export function downloader(settings: Settings): Download {
  return async (reply, name, { format, language = settings.DEFAULT_LANGUAGE }, sheetIn) =>
    sendSpreadsheet(reply, name, { format, language, sheets: [await sheetIn(language)] });
}
