import { useState } from 'react';
import { MAX_FILE_BYTES } from '../../../src/contract/import-limits.ts';
import type { Query } from '../../ui/address.ts';
import { ApiError } from '../../ui/api.ts';
import { useAction } from '../../ui/queries.ts';
import { upload } from '../../ui/upload.ts';

export interface Importing<Result, Options> {
  file?: File;
  options: Options;
  /** While a request is under way: what it is for, and the share of the file that has been sent. */
  progress?: { step: 'checking' | 'saving'; sent: number };
  error: unknown;
  preview?: Result;
  saved?: Result;
  choose: (file: File) => void;
  /** Checks the same file again on other terms. */
  setOptions: (options: Options) => void;
  save: () => void;
}

/** A file is checked as soon as it is chosen, and saved only when its preview is accepted. */
export function useImport<Result, Options extends Query>(path: string, defaults: Options): Importing<Result, Options> {
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState(defaults);
  const [sent, setSent] = useState(0);

  function send(chosen: File, query: Query): Promise<Result> {
    setSent(0);
    return upload<Result>(path, chosen, { query: { ...query, filename: chosen.name }, onProgress: setSent });
  }
  const quietly = { onError: () => undefined };
  const check = useAction(
    async (terms: { file: File; options: Options }) => {
      setFile(terms.file);
      if (terms.file.size > MAX_FILE_BYTES) throw tooLarge();
      // A copy, so that what is saved is what was previewed even if the file is edited in between.
      const copy = new File([await terms.file.arrayBuffer()], terms.file.name);
      setFile(copy);
      return send(copy, { ...terms.options, dryRun: true });
    },
    { ...quietly, refreshes: false },
  );
  const save = useAction(() => send(file!, options), quietly);

  function start(terms: { file: File; options: Options }): void {
    setOptions(terms.options);
    save.reset();
    check.mutate(terms);
  }
  return {
    file,
    options,
    progress: check.isPending || save.isPending ? { step: save.isPending ? 'saving' : 'checking', sent } : undefined,
    error: save.error ?? check.error,
    preview: save.isSuccess ? undefined : check.data,
    saved: save.data,
    choose: (chosen) => start({ file: chosen, options: defaults }),
    setOptions: (changed) => start({ file: file!, options: changed }),
    save: () => save.mutate(),
  };
}

function tooLarge(): ApiError {
  return new ApiError({ type: 'about:blank', title: '', status: 413, code: 'too_large', reason: 'file_bytes' });
}
