import type { Readable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Most files are done by then, and are not worth a collection. */
const LARGE_AFTER_MS = 300;

let underWay = 0;
let collecting: NodeJS.Timeout | undefined;
let collect: (() => void) | undefined;

/**
 * Left to itself V8 lets the heap grow to four times what is alive before it collects, and a large file's spent rows
 * would fill hundreds of megabytes that way. Collecting sooner costs a little time, so it is asked for only while a
 * file is imported or written. Returns the function that ends it.
 */
export function keepHeapTight(): () => void {
  if (underWay++ === 0) {
    setFlagsFromString('--heap-growing-percent=30');
    // The limit is worked out at a collection, so until the next one the loose limit stands.
    collecting = setTimeout(collectNow, LARGE_AFTER_MS).unref();
  }
  return () => {
    if (--underWay > 0) return;
    clearTimeout(collecting);
    setFlagsFromString('--heap-growing-percent=0');
  };
}

export function keepHeapTightDuring(file: Readable): Readable {
  return file.once('close', keepHeapTight());
}

function collectNow(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}
