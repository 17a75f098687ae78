import { Bitrix24Status, NewSync, Sync, type SyncMode } from '../../contract/integrations.ts';
import { addSignInProvider } from '../../people/sign-in/providers.ts';
import { installationAdmin as access } from '../../platform/http/access.ts';
import { API_PREFIX } from '../../platform/http/api.ts';
import type { Act } from '../../platform/journal.ts';
import type { Platform } from '../../platform/platform.ts';
import { Refusal } from '../../platform/refusal.ts';
import { countLinked } from './links.ts';
import { type Portal, readPortal } from './settings.ts';
import { portalSignIn, PROVIDER_ID } from './sign-in.ts';
import { askForSync, runSync, SYNCS_KEPT } from './sync.ts';

export function installBitrix24(platform: Platform): void {
  const { api, db, jobs, clock, settings } = platform;
  const portal = readPortal(settings.environment);
  api.get(
    '/bitrix24',
    { summary: 'How Bitrix24 is set up, and its latest syncs', access, returns: Bitrix24Status },
    () => statusOf(platform, portal),
  );
  api.post(
    '/bitrix24/syncs',
    { summary: 'Start a sync of people and departments', access, body: NewSync, returns: Sync, status: 201 },
    ({ act, body }) => startSync(platform, portal, act, body.mode),
  );
  if (!portal) return;

  if (portal.BITRIX24_CLIENT_ID) addSignInProvider(platform, portalSignIn(platform, portal));
  if (portal.BITRIX24_SYNC_CRON !== 'off') {
    jobs.cron(
      'Bitrix24 schedule',
      portal.BITRIX24_SYNC_CRON,
      async () => void (await askForSync(db, { actorId: null, now: clock.now() }, 'apply')),
    );
  }
  jobs.every('Bitrix24 sync', 2000, () => runSync(platform, portal));
}

async function statusOf({ db, settings }: Platform, portal: Portal | null): Promise<Bitrix24Status> {
  return {
    portal: portal?.origin ?? null,
    syncCron: portal && portal.BITRIX24_SYNC_CRON !== 'off' ? portal.BITRIX24_SYNC_CRON : null,
    signIn: Boolean(portal?.BITRIX24_CLIENT_ID),
    notifications: Boolean(portal?.BITRIX24_NOTIFY),
    callbackUrl: `${settings.BASE_URL}${API_PREFIX}/sign-in/${PROVIDER_ID}/callback`,
    linkedPeople: portal ? await countLinked(db, portal.issuer) : 0,
    syncs: await db.selectFrom('bitrixSyncs').selectAll().orderBy('id', 'desc').limit(SYNCS_KEPT).execute(),
  };
}

async function startSync({ database }: Platform, portal: Portal | null, act: Act, mode: SyncMode): Promise<Sync> {
  if (!portal) throw new Refusal('wrong_state', { reason: 'bitrix24_off', detail: 'BITRIX24_WEBHOOK_URL is not set.' });
  const sync = await database.transaction((tx) => askForSync(tx, act, mode));
  if (!sync) throw new Refusal('wrong_state', { reason: 'sync_running', detail: 'A sync is under way.' });
  return sync;
}
