/** The path of BASE_URL: empty, or such as `/booking`. */
export const basePath = new URL(document.baseURI).pathname.replace(/\/$/, '');

/** Set when this page is the widget's frame on another site. */
export const embeddedEventId = /^\/embed\/([^/]+)$/.exec(location.pathname.slice(basePath.length))?.[1];

export type Query = Record<string, string | number | boolean | null | undefined>;

/** Adds a query string, leaving out what is empty. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== '');
  if (given.length === 0) return path;
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `${path}${path.includes('?') ? '&' : '?'}${search.toString()}`;
}

/** The full address of a page, such as `/e/1`, for a QR code, a link to copy, or a link between the two apps. */
export function pageUrl(path: string): string {
  return location.origin + basePath + path;
}

/** Screens use `routeUrl`, which checks the route. */
export function apiUrl(path: string, query?: Query): string {
  return withQuery(`${basePath}/api/v1${path}`, query);
}
