import { may } from '../../contract/access.ts';
import { Booking, Discount, Extension, NewPayment, RecordedMoney } from '../../contract/bookings.ts';
import { page } from '../../contract/common.ts';
import { CreditSource, NewCredit, Order, OrderPayment, Voiding } from '../../contract/orders.ts';
import { staff, within } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import { Refusal } from '../../platform/refusal.ts';
import { readOrder } from '../reads/bookings.ts';
import { listCredit } from '../reads/credit.ts';
import { readRecordedMoney } from '../reads/replay.ts';
import { bookingScope, orderScope, paymentScope } from '../scopes.ts';
import type { Seats } from '../seats.ts';
import { senderOf } from './authorize.ts';

export function installMoneyRoutes(platform: Platform, seats: Seats): void {
  const { api } = platform;
  const ofBooking = { access: staff('money', bookingScope), onRepeat: 'ownKey' } as const;
  const ofOrder = { access: staff('money', orderScope), onRepeat: 'ownKey' } as const;

  const payment = { summary: 'Record a payment taken by staff', body: NewPayment, status: 201 } as const;
  api.post('/bookings/:id/payments', { ...payment, ...ofBooking, returns: RecordedMoney }, (call) =>
    seats.submit({ kind: 'pay', bookingId: call.params.id, ...call.body }, senderOf(call)),
  );
  api.post('/orders/:id/payments', { ...payment, ...ofOrder, returns: OrderPayment }, (call) =>
    seats.submit({ kind: 'pay', bookingId: call.params.id, wholeOrder: true, ...call.body }, senderOf(call)),
  );

  const extension = { summary: "Change an order's deadline, or bring back a lapsed one", body: Extension };
  api.post('/bookings/:id/extend', { ...extension, ...ofBooking, returns: Booking }, (call) =>
    seats.submit({ kind: 'extend', bookingId: call.params.id, heldUntil: +call.body.heldUntil }, senderOf(call)),
  );
  api.post('/orders/:id/extend', { ...extension, ...ofOrder, returns: Order }, (call) =>
    seats.submit(
      { kind: 'extend', bookingId: call.params.id, wholeOrder: true, heldUntil: +call.body.heldUntil },
      senderOf(call),
    ),
  );

  api.post(
    '/bookings/:id/discount',
    { summary: "Set a booking's discount", ...ofBooking, body: Discount, returns: Booking },
    (call) => seats.submit({ kind: 'discount', bookingId: call.params.id, ...call.body }, senderOf(call)),
  );

  installCorrections(platform, seats);
}

function installCorrections({ api, db }: Platform, { money }: Seats): void {
  api.post(
    '/payments/:id/void',
    {
      summary: 'Take back a payment that staff recorded by mistake',
      access: staff('money', paymentScope),
      body: Voiding,
      returns: RecordedMoney,
      reread: ({ kept, act }) => readRecordedMoney(db, kept.id, act.now),
    },
    async ({ caller, params, body, act }) =>
      readRecordedMoney(db, await money.void(params.id, body, caller.id), act.now),
  );

  const access = staff('money', orderScope);
  api.get(
    '/orders/:id/credit',
    { summary: 'List money owed back to the owner that could pay this order', access, returns: page(CreditSource) },
    async ({ caller, params, act }) => {
      const reach = within(caller, 'money', {
        teamId: 'events.teamId',
        eventId: 'events.id',
        locationId: 'slots.locationId',
      });
      return { items: await listCredit(db, params.id, reach, act.now), next: null };
    },
  );
  api.post(
    '/orders/:id/credit',
    {
      summary: 'Pay an order with money owed back on another',
      access,
      body: NewCredit,
      returns: Order,
      reread: ({ params, act }) => readOrder(db, params.id, act.now),
    },
    async ({ caller, params, body, act }) => {
      const source = await orderScope(db, body.fromOrderId);
      if (!source || !may(caller, 'money', source)) throw new Refusal('not_found');
      return readOrder(db, await money.applyCredit(params.id, body, caller.id), act.now);
    },
  );
}
