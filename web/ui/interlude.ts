import { type ReactNode, useSyncExternalStore } from 'react';

let shown: ReactNode = null;
let redraw: (() => void) | undefined;

/**
 * Shows something in place of the page until it is set to null. It is for what must outlast whatever happens to the
 * page meanwhile, such as a code that is shown only once.
 */
export function setInterlude(content: ReactNode): void {
  shown = content;
  redraw?.();
}

/** For the shell alone. */
export function useInterlude(): ReactNode {
  return useSyncExternalStore(subscribe, () => shown);
}

function subscribe(listener: () => void): () => void {
  redraw = listener;
  return () => (redraw = undefined);
}
