import { fold } from '../../platform/search-text.ts';

export const PATH_SEPARATOR = ' / ';

/** Any slash but one between two single letters, as in «Цех х/к проката». */
const BETWEEN_LEVELS = /(?<!(?:^|[^\p{L}\d])\p{L})\/|\/(?!\p{L}(?![\p{L}\d]))/u;

/** The names in a path, from the top down. */
export function namesIn(path: string): string[] {
  return path
    .split(BETWEEN_LEVELS)
    .map((name) => name.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

/** The form in which two paths are compared. It is empty for a path that names nothing. */
export function pathKey(path: string): string {
  return keyOf(namesIn(path));
}

export function keyOf(names: readonly string[]): string {
  return names.map(fold).join(PATH_SEPARATOR);
}
