import { useThrottledCallback } from '@mantine/hooks';
import { useLive } from './live.ts';
import { refresh } from './queries.ts';

/** In a rush the event changes several times a second, and every open desk would ask as often. */
const AT_MOST_EVERY_MS = 1500;

/** Reads these paths again whenever the event's bookings or waitlist change. Tells whether it is connected. */
export function useLiveRefresh(eventId: string, ...pathStarts: string[]): boolean {
  const again = useThrottledCallback(() => pathStarts.forEach((start) => void refresh(start)), AT_MOST_EVERY_MS);
  return useLive('/events/{id}/live', { id: eventId }, again, again);
}
