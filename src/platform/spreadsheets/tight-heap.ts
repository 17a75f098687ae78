import type { Readable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';

let underWay = 0;

/**
 * Left to itself V8 lets the heap grow to four times what is alive before it collects, and a large file's spent rows
 * would fill hundreds of megabytes that way. Collecting sooner costs a little time, so it is asked for only while a
 * file is imported or written. Returns the function that ends it.
 */
export function keepHeapTight(): () => void {
  if (underWay++ === 0) setFlagsFromString('--heap-growing-percent=30');
  return () => {
    if (--underWay === 0) setFlagsFromString('--heap-growing-percent=0');
  };
}

export function keepHeapTightDuring(file: Readable): Readable {
  return file.once('close', keepHeapTight());
}
