import type { UseQueryResult } from '@tanstack/react-query';
import type { Wire } from '../../src/contract/common.ts';
import type { Figures, Report } from '../../src/contract/reports.ts';
import { useGet } from './reads.ts';
import type { QueryOf } from './routes.ts';

export type ReportFilter = QueryOf<'get', '/events/{id}/report'>;
export type ShownReport = Wire<typeof Report>;

/** Asked for at a steady pace: reading it again on every booking would load the server most just when it is busiest. */
const REFRESH_MS = 5000;

export function useReport(eventId: string, filter?: ReportFilter): UseQueryResult<ShownReport> {
  return useGet(
    '/events/{id}/report',
    { id: eventId, query: filter },
    { keepPrevious: true, staleTime: 0, refetchInterval: REFRESH_MS },
  );
}

/** Rounded down, so that 100% always means no place is left. */
export function fillOf({ visits, reserved, places }: Figures): number {
  return places > 0 ? Math.floor(((visits + reserved) * 100) / places) : 0;
}
