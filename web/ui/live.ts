import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ImportProgress } from '../../src/contract/file-layout.ts';
import type { LiveChange } from '../../src/contract/slots.ts';
import { apiUrl } from './address.ts';
import { pause, withSession } from './api.ts';
import { type IdsOf, pathOf } from './routes.ts';

const LONGEST_PAUSE_SECONDS = 20;

/** What each stream sends, which the OpenAPI document cannot say. */
interface Streams {
  '/events/{id}/live': LiveChange;
  '/desk/live': unknown;
  '/imports/live': ImportProgress;
}

/**
 * Listens to a stream of server-sent events and tells whether it is connected. `onConnect` runs at each connection:
 * read afresh there, since whatever happened before it was not heard.
 * A hidden tab lets go, because a browser allows six connections to a host over HTTP/1.1.
 */
export function useLive<R extends keyof Streams>(
  route: R,
  ids: IdsOf<'get', R>,
  onMessage: (message: Streams[R]) => unknown,
  onConnect?: () => unknown,
): boolean {
  const path = pathOf(route, ids as object);
  const [connected, setConnected] = useState(false);
  const visible = useDocumentVisibility() === 'visible';
  const failures = useRef(0);
  const heard = useEffectEvent((data: string) => onMessage(JSON.parse(data) as Streams[R]));
  const opened = useEffectEvent(() => {
    failures.current = 0;
    setConnected(true);
    onConnect?.();
  });

  useEffect(() => {
    if (!visible) return;
    const stop = new AbortController();
    void (async () => {
      while (!stop.signal.aborted) {
        await listen(apiUrl(path), stop.signal, opened, heard).catch(() => undefined);
        setConnected(false);
        await pause(Math.min(2 ** failures.current++, LONGEST_PAUSE_SECONDS));
      }
    })();
    return () => stop.abort();
  }, [path, visible]);
  return connected;
}

/** EventSource cannot send the widget's token, and gives up for good on a 503. */
async function listen(
  url: string,
  signal: AbortSignal,
  onOpen: () => void,
  onData: (data: string) => void,
): Promise<void> {
  const response = await fetch(url, { ...withSession(), signal });
  if (!response.ok || !response.body) return;
  onOpen();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split('\n');
    unfinished = lines.pop()!;
    for (const line of lines) if (line.startsWith('data: ')) onData(line.slice('data: '.length));
  }
}
