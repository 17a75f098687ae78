import type { UseMutationResult } from '@tanstack/react-query';
import type { Wire } from '../../../src/contract/common.ts';
import type * as Reception from '../../../src/contract/reception.ts';
import { api } from '../../ui/client.ts';
import { useAction } from '../../ui/queries.ts';
import type { Catalogue } from '../../ui/shapes.ts';

export type Visit = Wire<typeof Reception.Visit>;
export type Location = Catalogue['locations'][number];
type Mark = Pick<Visit, 'id' | 'attendance'>;

export function mark({ id, attendance }: Mark): Promise<unknown> {
  return api.post('/bookings/{id}/attendance', { id, body: { attendance } });
}

export function useMark(): UseMutationResult<unknown, Error, Mark> {
  return useAction(mark, { refreshes: '/locations/' });
}
