import type { ImportStage } from '../../contract/file-layout.ts';

/** A file on its way in. */
export interface Upload {
  bytes: Buffer;
  /** Tells whoever waits how far a stage has got, from 0 to 1. */
  report: (stage: ImportStage, share: number) => void;
}

/** A file that nobody watches. */
export function plainUpload(bytes: Buffer): Upload {
  return { bytes, report: () => undefined };
}
