import type { Readable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';

let writing = 0;

/**
 * Left to itself V8 lets the heap grow to four times what is alive before it collects, and a large export's spent rows
 * would fill 250 MB that way. Collecting sooner costs a little time, so it is asked for only while a file is written.
 */
export function keepHeapTightDuring(file: Readable): Readable {
  if (writing++ === 0) setFlagsFromString('--heap-growing-percent=30');
  return file.once('close', () => {
    if (--writing === 0) setFlagsFromString('--heap-growing-percent=0');
  });
}
