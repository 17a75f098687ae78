import type { FileQuery, FileReport } from '../../contract/file-layout.ts';
import type { Caller } from '../http/access.ts';
import type { Call } from '../http/api.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { recallChoices, rememberChoices } from './column-choices.ts';
import { reporter } from './progress.ts';
import { keepHeapTight } from './tight-heap.ts';
import type { Upload } from './upload.ts';

type FileCall = Pick<Call<Caller, undefined, FileQuery & { dryRun?: boolean }>, 'caller' | 'query' | 'request'>;

/** Runs an import on the request's file, and adds how it was read. `teamId` says whose choices of columns apply. */
export async function receiveFile<Answer>(
  { db, signals, log }: Platform,
  { caller, query, request }: FileCall,
  teamId: string | null,
  run: (upload: Upload) => Promise<Answer>,
): Promise<Answer & FileReport> {
  const upload: Upload = {
    bytes: request.body as Buffer,
    choice: query,
    recall: (signatures) => recallChoices(db, teamId, signatures),
    report: reporter(signals, caller.id, query.progressId),
  };
  const report = (): FileReport => ({
    leftOut: upload.reading?.leftOut,
    layout: query.layout ? upload.reading?.layout : undefined,
  });
  const relax = keepHeapTight();
  const answer = await run(upload)
    .finally(relax)
    .catch((error: unknown) => {
      if (error instanceof Refusal && error.code === 'invalid_file' && query.layout)
        Object.assign(error.details, report());
      throw error;
    });
  // The import is saved, so its answer must not be an error.
  if (!query.dryRun)
    await rememberChoices(db, teamId, upload.reading!.toRemember).catch((err: unknown) =>
      log.warn({ err }, 'could not remember the columns of a file'),
    );
  return { ...answer, ...report() };
}
