import type { UseQueryResult } from '@tanstack/react-query';
import type { Event } from '../../src/contract/catalogue.ts';
import type { Wire } from '../../src/contract/common.ts';
import { usePathParam } from './navigation.tsx';
import { useGet } from './queries.ts';

export type StaffEvent = Wire<typeof Event>;

/** The event whose tab is open. A tab is drawn only once it has loaded. */
export function useStaffEvent(): StaffEvent {
  return useOpenEvent().data!;
}

export function useOpenEvent(): UseQueryResult<StaffEvent> {
  const eventId = usePathParam('eventId');
  return useGet<StaffEvent>(eventId ? `/events/${eventId}` : null);
}
