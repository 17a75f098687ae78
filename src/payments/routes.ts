import { Empty } from '../contract/common.ts';
import {
  Attempt,
  BookingLedger,
  NewAttempt,
  NewPaymentSettings,
  NewRefund,
  PaymentSettings,
  PayPage,
  Provider,
  Refund,
} from '../contract/payments.ts';
import { teamScope } from '../people/access/teams.ts';
import { anyone, installationAdmin, staff } from '../platform/http/access.ts';
import type { Api } from '../platform/http/api.ts';
import { senderOf } from '../seats/routes/standing.ts';
import { bookingScope } from '../seats/scopes.ts';
import { checkKey, saveSettings, showSettings } from './accounts.ts';
import { showLedger } from './ledger.ts';
import { showPayPage } from './pay-page.ts';
import { requestRefund } from './request-refund.ts';
import { checkAttemptsOf } from './settle-attempt.ts';
import { startPayment } from './start-payment.ts';
import { takeNotice } from './take-notice.ts';
import type { Till } from './till.ts';

export function paymentRoutes(api: Api, till: Till): void {
  payerRoutes(api, till);
  staffRoutes(api, till);
  settingsRoutes(api, till);
}

function payerRoutes(api: Api, till: Till): void {
  api.get(
    '/pay/:id',
    { summary: "A booking's public payment page, with nothing personal", access: anyone, returns: PayPage },
    ({ params }) => showPayPage(till, params.id),
  );
  api.post(
    '/pay/:id/attempts',
    { summary: 'Start paying what is due online', access: anyone, body: NewAttempt, returns: Attempt, status: 201 },
    ({ act, params, body }) => startPayment(till, act, params.id, body),
  );
  api.post(
    '/pay/:id/check',
    { summary: 'Ask the provider now how the payment stands', access: anyone, body: Empty, returns: PayPage },
    ({ params }) => checkAttemptsOf(till, params.id).then(() => showPayPage(till, params.id)),
  );
  for (const provider of Provider.options) {
    api.post(
      `/payment-notices/${provider}`,
      { summary: `Where ${provider} sends its notices`, access: anyone, rawBody: true, returns: Empty },
      ({ request: { body, headers } }) =>
        takeNotice(till, provider, body as Buffer, headers['stripe-signature']?.toString()).then(() => ({})),
    );
  }
}

function staffRoutes(api: Api, till: Till): void {
  api.get(
    '/bookings/:id/ledger',
    {
      summary: "A booking's payments and refunds",
      access: staff('readBookings', bookingScope),
      returns: BookingLedger,
    },
    ({ params }) => showLedger(till, params.id),
  );
  api.post(
    '/bookings/:id/refunds',
    {
      summary: 'Refund a payment in full or part, through its provider or by hand',
      access: staff('money', bookingScope),
      body: NewRefund,
      returns: Refund,
      status: 201,
    },
    (call) => requestRefund(till, call.act, { ...call.body, bookingId: call.params.id, repeat: senderOf(call).repeat }),
  );
}

function settingsRoutes(api: Api, till: Till): void {
  const owners = [
    { path: '/payment-settings', whose: "the installation's own events", access: installationAdmin },
    { path: '/teams/:id/payment-settings', whose: "a team's events", access: staff('administer', teamScope) },
  ];
  const teamOf = (params: unknown): string | null => (params as { id?: string }).id ?? null;
  for (const { path, whose, access } of owners) {
    const route = { access, returns: PaymentSettings };
    api.get(path, { ...route, summary: `How ${whose} are paid for` }, ({ params }) =>
      showSettings(till, teamOf(params)),
    );
    api.put(path, { ...route, summary: `Set how ${whose} are paid for`, body: NewPaymentSettings }, (call) =>
      saveSettings(till, call.act, teamOf(call.params), call.body),
    );
    api.post(`${path}/check`, { ...route, summary: `Try the provider's key for ${whose}`, body: Empty }, ({ params }) =>
      checkKey(till, teamOf(params)),
    );
  }
}
