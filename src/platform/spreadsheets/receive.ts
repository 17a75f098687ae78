import type { FileQuery, FileReport } from '../../contract/file-layout.ts';
import type { Caller } from '../http/access.ts';
import type { Call } from '../http/api.ts';
import type { Platform } from '../platform.ts';
import { reporter } from './progress.ts';
import type { Upload } from './upload.ts';

type FileCall = Pick<Call<Caller, undefined, FileQuery & { dryRun?: boolean }>, 'caller' | 'act' | 'query' | 'request'>;

/** Runs an import on the request's file. `teamId` says whose choices of columns apply. */
export async function receiveFile<Answer>(
  { signals }: Platform,
  { caller, query, request }: FileCall,
  _teamId: string | null,
  run: (upload: Upload) => Promise<Answer>,
): Promise<Answer & FileReport> {
  return {
    ...(await run({ bytes: request.body as Buffer, report: reporter(signals, caller.id, query.progressId) })),
    leftOut: undefined,
  };
}
