import { page, PageQuery } from '../../contract/common.ts';
import {
  CreatedWebhook,
  NewWebhook,
  Webhook,
  WebhookDelivery,
  WebhookDeliveryQuery,
  WebhookPatch,
  WebhookResend,
  WebhookResent,
} from '../../contract/integrations.ts';
import { installationAdmin as access } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import { listDeliveries, resendDeliveries } from './deliveries.ts';
import { addWebhook, changeWebhook, listWebhooks, readWebhook, removeWebhook, replaceSecret } from './endpoints.ts';

export function webhookRoutes(platform: Platform): void {
  const { api, db, database, key } = platform;
  api.get('/webhooks', { summary: 'List webhooks', access, query: PageQuery, returns: page(Webhook) }, ({ query }) =>
    listWebhooks(db, key, query),
  );
  api.post(
    '/webhooks',
    {
      summary: 'Add a webhook',
      access,
      body: NewWebhook,
      returns: CreatedWebhook,
      status: 201,
      reissue: ({ tx, act, kept }) => replaceSecret(platform, tx, act, kept.id),
    },
    ({ act, body }) => addWebhook(platform, act, body),
  );
  api.get('/webhooks/:id', { summary: 'Read a webhook', access, returns: Webhook }, ({ params }) =>
    readWebhook(db, key, params.id),
  );
  api.patch(
    '/webhooks/:id',
    { summary: 'Change a webhook, or switch it off or on', access, body: WebhookPatch, returns: Webhook },
    ({ act, params, body }) => changeWebhook(platform, act, params.id, body),
  );
  api.delete(
    '/webhooks/:id',
    { summary: 'Delete a webhook with its log', access, returns: Webhook },
    ({ act, params }) => removeWebhook(platform, act, params.id),
  );
  api.get(
    '/webhooks/:id/deliveries',
    { summary: "A webhook's delivery log", access, query: WebhookDeliveryQuery, returns: page(WebhookDelivery) },
    ({ params, query }) => listDeliveries(db, params.id, query),
  );
  api.post(
    '/webhooks/:id/resend',
    { summary: 'Send one delivery again, or every failed one', access, body: WebhookResend, returns: WebhookResent },
    ({ act, params, body }) => resendDeliveries(database, act, params.id, body.deliveryId),
  );
}
