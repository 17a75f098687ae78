import { type ReactNode, useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let layers: Record<string, ReactNode> = {};

/** Puts something over the page from outside React, by name; null takes it away. */
export function setLayer(name: string, content: ReactNode): void {
  layers = { ...layers, [name]: content };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function Layers(): ReactNode {
  return Object.values(useSyncExternalStore(subscribe, () => layers));
}
