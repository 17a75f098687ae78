import type { NoticeKind } from '../../contract/notices.ts';
import type { SeatJournal } from '../../contract/seat-journal.ts';

export const TOLD_KINDS = [
  'booking.created',
  'booking.accepted',
  'booking.moved',
  'booking.rescheduled',
  'booking.cancelled',
  'booking.expired',
  'booking.confirmed',
  'booking.extended',
  'booking.held_again',
  'waitlist.notified',
] as const;

type ToldKind = (typeof TOLD_KINDS)[number];
export type Change = { [Kind in ToldKind]: { kind: Kind; data: SeatJournal[Kind] } }[ToldKind];

export interface Telling {
  kind: NoticeKind;
  /** Someone else changed where or whether the person is expected, so they are rung if no message reaches them. */
  mustTell: boolean;
}

/** What a person is told of a change, if anything. `own` when they made it themselves. */
export function noticeFor({ kind, data }: Change, own: boolean): Telling | undefined {
  const news = (kind: NoticeKind): Telling => ({ kind, mustTell: !own });
  const receipt = (kind: NoticeKind): Telling => ({ kind, mustTell: false });
  switch (kind) {
    case 'booking.created':
      if (data.status === 'offered') return news('offered');
      return data.entryId ? news('assigned') : receipt(data.status === 'held' ? 'held' : 'booked');
    case 'booking.accepted':
      return receipt(data.status === 'held' ? 'held' : 'booked');
    case 'booking.moved':
      if (data.displaced) return news('withdrawn_rebooked');
      return news(data.entryId && !own ? 'moved_by_waitlist' : 'moved');
    case 'booking.rescheduled':
      return { kind: 'changed', mustTell: true };
    case 'booking.cancelled':
      if (data.reason === 'withdrawn' && data.was === 'offered') return receipt('offer_withdrawn');
      if (data.reason === 'withdrawn')
        return { kind: data.entryId ? 'withdrawn_waiting' : 'withdrawn', mustTell: true };
      if (data.reason !== 'person' && data.reason !== 'staff') return undefined;
      if (data.was === 'offered') return own ? undefined : receipt('offer_lapsed');
      // An unpaid hold is released by the desk, which is already talking to the person.
      return data.was === 'held' ? receipt('cancelled') : news('cancelled');
    case 'booking.expired':
      return receipt(data.was === 'offered' ? 'offer_lapsed' : 'hold_lapsed');
    case 'booking.confirmed':
      return receipt('paid');
    case 'booking.extended':
      return receipt('hold_extended');
    case 'booking.held_again':
      return receipt('held_again');
    case 'waitlist.notified':
      return receipt('place_free');
  }
}
