import AdmZip from 'adm-zip';
import { MAX_UNPACKED_BYTES } from '../../contract/import-limits.ts';
import { tooLargeUnpacked } from './size-limits.ts';

const MAX_PARTS = 5000;

export function isArchive(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === '504b0304';
}

/** The container of XLS, and of any workbook that has a password. */
export function isCompoundFile(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === 'd0cf11e0';
}

/** The parts of an XLSX or ODS file, still packed. None unpacks to more than it declares: the library stops there. */
export function partsOf(bytes: Buffer): { parts: AdmZip.IZipEntry[]; size: number } {
  const archive = new AdmZip(bytes);
  if (archive.getEntryCount() > MAX_PARTS) throw tooLargeUnpacked();
  const parts = archive.getEntries();
  const size = parts.reduce((sum, { header }) => sum + header.size, 0);
  if (size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked();
  return { parts, size };
}
