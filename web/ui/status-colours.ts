import type { BookingStatus } from '../../src/contract/bookings.ts';

export const STATUS_COLOURS: Record<BookingStatus, string> = {
  offered: 'blue',
  held: 'yellow',
  confirmed: 'green',
  cancelled: 'gray',
  expired: 'gray',
};
