import type { Mark } from '../../../../src/contract/bookings.ts';
import type { Wire } from '../../../../src/contract/common.ts';
import type * as Reception from '../../../../src/contract/reception.ts';
import { api } from '../../../ui/client.ts';

export type Register = Wire<typeof Reception.Register>;
export type Pupil = Register['people'][number];
export type Meeting = Register['meetings'][number];

export const MARKS = ['arrived', 'no_show', 'skipped'] as const;
export const COLOURS: Record<Mark, string> = { arrived: 'green', no_show: 'red', skipped: 'blue' };

/** A skip and a mark are two commands, and each leaves the other's in place. */
export async function changeMark(id: string, start: string, from: Mark | null, to: Mark | null): Promise<void> {
  const mark = (attendance: 'arrived' | 'no_show' | null) =>
    api.post('/bookings/{id}/attendance', { id, body: { start, attendance } });
  const skip = (skipped: boolean) => api.post('/bookings/{id}/skip', { id, body: { start, skipped } });
  if (to === 'skipped') {
    if (from === 'arrived') await mark(null);
    await skip(true);
    return;
  }
  if (from === 'skipped' && to !== 'arrived') await skip(false);
  if (from !== 'skipped' || to) await mark(to);
}

export function inPages<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
