import { useState } from 'react';
import { MAX_FILE_BYTES } from '../../../src/contract/import-limits.ts';
import type { Query } from '../../ui/address.ts';
import { ApiError, problemOf } from '../../ui/api.ts';
import { useAction } from '../../ui/queries.ts';
import { upload } from '../../ui/upload.ts';

export interface Importing<Result, Options> {
  file?: File;
  options: Options;
  /** While a request is under way: what it is for, and the share of the file that has been sent. */
  progress?: { step: 'checking' | 'saving'; sent: number };
  error: unknown;
  preview?: Result;
  /** The file's latest preview, kept while it is checked again or refused, so that its questions stay on screen. */
  lastPreview?: Result;
  /** Saving was refused because the facts had changed, and the file has been checked again. */
  outdated: boolean;
  saved?: Result;
  choose: (file: File) => void;
  /** Checks the same file again on other terms. */
  setOptions: (options: Options) => void;
  save: () => void;
}

/** A file is checked as soon as it is chosen, and saved only when its preview is accepted. */
export function useImport<Result extends { preview?: { stamp: string } }, Options extends Query>(
  path: string,
  defaults: Options,
): Importing<Result, Options> {
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState(defaults);
  const [sent, setSent] = useState(0);
  const [lastPreview, setLastPreview] = useState<Result>();
  const [outdated, setOutdated] = useState(false);

  function send(chosen: File, query: Query): Promise<Result> {
    setSent(0);
    return upload<Result>(path, chosen, { query: { ...query, filename: chosen.name }, onProgress: setSent });
  }
  const check = useAction(
    async (terms: { file: File; options: Options }) => {
      setFile(terms.file);
      if (terms.file.size > MAX_FILE_BYTES) throw tooLarge();
      // A copy, so that what is saved is what was previewed even if the file is edited in between.
      const copy = new File([await terms.file.arrayBuffer()], terms.file.name);
      setFile(copy);
      return send(copy, { ...terms.options, dryRun: true, ask: true });
    },
    { onSuccess: setLastPreview, onError: () => undefined, refreshes: false },
  );
  const save = useAction(() => send(file!, { ...options, previewed: check.data?.preview?.stamp }), {
    onError(error) {
      if (!isOutdated(error)) return;
      setOutdated(true);
      check.mutate({ file: file!, options });
    },
  });

  function start(terms: { file: File; options: Options }): void {
    setOptions(terms.options);
    setOutdated(false);
    save.reset();
    check.mutate(terms);
  }
  return {
    file,
    options,
    progress: check.isPending || save.isPending ? { step: save.isPending ? 'saving' : 'checking', sent } : undefined,
    error: (isOutdated(save.error) ? null : save.error) ?? check.error,
    preview: save.isSuccess ? undefined : check.data,
    lastPreview: save.isSuccess ? undefined : lastPreview,
    outdated,
    saved: save.data,
    choose(chosen) {
      setLastPreview(undefined);
      start({ file: chosen, options: defaults });
    },
    setOptions: (changed) => start({ file: file!, options: changed }),
    save: () => save.mutate(),
  };
}

function isOutdated(error: unknown): boolean {
  const { code, reason = '' } = problemOf(error) ?? {};
  return code === 'stale' || ['booked_meanwhile', 'has_bookings', 'below_booked'].includes(reason);
}

function tooLarge(): ApiError {
  return new ApiError({ type: 'about:blank', title: '', status: 413, code: 'too_large', reason: 'file_bytes' });
}
