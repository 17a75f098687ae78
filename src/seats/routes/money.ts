import { Booking, Discount, Extension, NewPayment, RecordedMoney } from '../../contract/bookings.ts';
import { staff } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import { bookingScope } from '../scopes.ts';
import type { Seats } from '../seats.ts';
import { senderOf } from './authorize.ts';

export function installMoneyRoutes({ api }: Platform, seats: Seats): void {
  const access = staff('money', bookingScope);

  api.post(
    '/bookings/:id/payments',
    {
      summary: 'Record a payment taken by staff',
      access,
      body: NewPayment,
      returns: RecordedMoney,
      status: 201,
      onRepeat: 'ownKey',
    },
    (call) => seats.submit({ kind: 'pay', bookingId: call.params.id, ...call.body }, senderOf(call)),
  );

  api.post(
    '/bookings/:id/extend',
    {
      summary: "Change a hold's deadline, or bring back a lapsed hold",
      access,
      body: Extension,
      returns: Booking,
      onRepeat: 'ownKey',
    },
    (call) =>
      seats.submit(
        { kind: 'extend', bookingId: call.params.id, heldUntil: call.body.heldUntil.getTime() },
        senderOf(call),
      ),
  );

  api.post(
    '/bookings/:id/discount',
    { summary: "Set a booking's discount", access, body: Discount, returns: Booking, onRepeat: 'ownKey' },
    (call) => seats.submit({ kind: 'discount', bookingId: call.params.id, ...call.body }, senderOf(call)),
  );
}
