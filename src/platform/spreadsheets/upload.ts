import type { FileReport, ImportStage, LayoutChoice } from '../../contract/file-layout.ts';

/**
 * What was said of a file's columns or sheets, by a hash of its headings and then by a hash of each name.
 * Hashes, because a row that is taken for the headings may be somebody's data.
 */
export type Choices = Map<string, Record<string, string>>;

/** A file on its way in. */
export interface Upload {
  bytes: Buffer;
  choice: LayoutChoice;
  /** What was said of earlier files with these headings. */
  recall: (signatures: string[]) => Promise<Choices>;
  /** Tells whoever waits how far a stage has got, from 0 to 1. */
  report: (stage: ImportStage, share: number) => void;
  /** Set by the reader as soon as it knows, since a refusal shows it too. */
  reading?: FileReport & { toRemember: Choices };
}

/** A file that nobody watches or has said anything about. */
export function plainUpload(bytes: Buffer): Upload {
  return { bytes, choice: {}, recall: () => Promise.resolve(new Map()), report: () => undefined };
}
