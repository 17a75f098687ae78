import { useEffect, useState } from 'react';

let serverAhead = 0;

/**
 * The Date header is rounded down to a second and was written between asking and hearing back, so it bounds the
 * offset from both sides. The estimate moves only as far as those bounds force it, and so never jitters.
 */
export function noteServerDate(header: string | null, askedAt: number): void {
  const written = Date.parse(header ?? '');
  if (Number.isNaN(written)) return;
  const least = written - Date.now();
  const most = written + 1000 - askedAt;
  if (serverAhead < least || serverAhead > most) serverAhead = least;
}

/** Milliseconds since 1970 by the server's clock. A phone's own may be wrong by hours. */
export function serverNow(): number {
  return Date.now() + serverAhead;
}

/** `serverNow`, drawing the component again at this interval. */
export function useNow(everyMs = 1000): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return serverNow();
}
