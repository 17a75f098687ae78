import { type RouterHistory, useLocation, useParams, useRouter } from '@tanstack/react-router';
import { type ComponentProps, type MouseEvent, type ReactNode, useCallback, useEffect, useMemo } from 'react';
import { basePath, embeddedEventId, type Query, withQuery } from './address.ts';

// Screens register themselves at run time, so addresses are plain strings, such as `/staff/people?search=a`.

const isStaffPage = (path: string): boolean => /^\/staff([/?#]|$)/.test(path);

/** The visitor's and the organiser's pages are two apps: going from one to the other loads a page. */
function inThisApp(to: string): boolean {
  return isStaffPage(to) === isStaffPage(location.pathname.slice(basePath.length));
}

function useHistory(): RouterHistory {
  return useRouter().history as RouterHistory;
}

export type Go = (to: string, options?: { replace?: boolean }) => void;

export function useGo(): Go {
  const history = useHistory();
  return useCallback(
    (to, { replace } = {}) => {
      if (inThisApp(to)) history[replace ? 'replace' : 'push'](basePath + to);
      else if (embeddedEventId) window.open(basePath + to);
      else location[replace ? 'replace' : 'assign'](basePath + to);
    },
    [history],
  );
}

type LinkProps = ComponentProps<'a'> & { to: string; replace?: boolean };

/** Use alone, or as `<Button component={Link} to="/bookings">`. */
export function Link({ to, replace, onClick, ...anchor }: LinkProps): ReactNode {
  const go = useGo();
  function follow(click: MouseEvent<HTMLAnchorElement>): void {
    onClick?.(click);
    if (click.defaultPrevented || anchor.target || click.metaKey || click.ctrlKey || click.shiftKey) return;
    click.preventDefault();
    go(to, { replace });
  }
  return <a {...anchor} href={basePath + to} onClick={follow} />;
}

export function Redirect({ to }: { to: string }): ReactNode {
  const go = useGo();
  useEffect(() => go(to, { replace: true }), [go, to]);
  return null;
}

/** The page's path, without BASE_URL's. */
export function usePath(): string {
  return useLocation({ select: ({ pathname }) => pathname });
}

/** `usePathParam('id')` for a screen at `/bookings/$id`.  */
export function usePathParam(name: string): string {
  return useParams({ strict: false, select: (params: Search) => params[name] ?? '' });
}

export type Search = Record<string, string | undefined>;

/** The query string, and a way to change some of it in place: filters belong in the address. */
export function useSearch(): [Search, (changes: Query) => void] {
  const history = useHistory();
  const written = useLocation({ select: ({ searchStr }) => searchStr });
  const search = useMemo(() => parseSearch(written), [written]);
  const change = useCallback(
    (changes: Query) => {
      const { pathname, search } = history.location;
      history.replace(withQuery(pathname, { ...parseSearch(search), ...changes }), { keepsScroll: true });
    },
    [history],
  );
  return [search, change];
}

export function parseSearch(written: string): Search {
  return Object.fromEntries(new URLSearchParams(written));
}
