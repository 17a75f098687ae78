import { matches } from '../../ui/search-text.ts';

/** Whether another of these has that name. It is allowed, but an import could then find only one of them. */
export function hasNamesake(all: { id: string; name: string }[], name: string, ownId?: string): boolean {
  return all.some((other) => other.id !== ownId && matches(other.name, name) && matches(name, other.name));
}
