import type { Selectable } from 'kysely';
import type { Sync, SyncMode } from '../../contract/integrations.ts';
import { applyRoster, type RosterRow } from '../../people/roster/apply-roster.ts';
import { lockRoster } from '../../people/roster/roster-store.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { ACCESS_CHANGED } from '../../platform/http/streams.ts';
import { newId } from '../../platform/ids.ts';
import type { Act } from '../../platform/journal.ts';
import { isKeyMissing } from '../../platform/key/installation-key.ts';
import type { Platform } from '../../platform/platform.ts';
import {
  departmentPaths,
  isEmployee,
  PortalDepartment,
  PortalUser,
  rosterRowOf,
  tooManyLeave,
  USER_FIELDS,
} from '../rules/portal-people.ts';
import { syncNotes } from '../sync-notes.ts';
import { countLinked, mappingOf, mayHaveMoved, sortOut } from './links.ts';
import { ListReader, PortalError } from './rest.ts';
import type { Portal } from './settings.ts';

type Run = Selectable<Tables['bitrixSyncs']>;
type Rows = (RosterRow & { subject: string })[];

/** Longer than one request may take. A sync whose instance has died is started afresh after it. */
const CLAIM_MS = 90_000;
export const SYNCS_KEPT = 30;

/** A large portal takes minutes to read, so a sync is asked for here and run by a job. Undefined if one is under way. */
export function askForSync(db: Db, { actorId, now }: Act, mode: SyncMode): Promise<Sync | undefined> {
  return db
    .insertInto('bitrixSyncs')
    .values({ id: newId(), mode, state: 'running', actorId, startedAt: now, busyUntil: now })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
}

export async function runSync(platform: Platform, portal: Portal): Promise<void> {
  const { db, clock, jobs, log } = platform;
  const claimFor = (waitMs: number): { busyUntil: Date } => ({
    busyUntil: new Date(clock.now().getTime() + waitMs + CLAIM_MS),
  });
  const running = db.updateTable('bitrixSyncs').where('state', '=', 'running');
  const run = await running.set(claimFor(0)).where('busyUntil', '<=', clock.now()).returningAll().executeTakeFirst();
  if (!run) return;
  const thisRun = running.where('id', '=', run.id);
  const reader = new ListReader(
    portal.rest,
    jobs.stopping,
    () => clock.now(),
    async (waitMs) => void (await thisRun.set(claimFor(waitMs)).execute()),
  );
  try {
    if (await isKeyMissing(db)) throw new PortalError('key_missing');
    if (await mayHaveMoved(db, portal)) throw new PortalError('other_host');
    await apply(platform, portal, run, await readPeople(platform, portal, reader));
  } catch (error) {
    if (jobs.stopping.aborted) return void (await thisRun.set({ busyUntil: clock.now() }).execute());
    log.warn({ err: error }, 'the Bitrix24 sync failed and changed nothing');
    await thisRun.set({ state: 'failed', error: error instanceof PortalError ? error.message : 'internal' }).execute();
  }
  const older = db.selectFrom('bitrixSyncs').select('id').orderBy('id', 'desc').offset(SYNCS_KEPT);
  await db.deleteFrom('bitrixSyncs').where('id', 'in', older).execute();
}

/** Dismissed users are read too and dropped here: filtered by the portal, one dismissal would shift the later pages. */
async function readPeople({ settings }: Platform, portal: Portal, reader: ListReader): Promise<Rows> {
  const mapping = mappingOf(portal, settings);
  const paths = departmentPaths(await reader.all('department.get', {}, PortalDepartment));
  const select = [...USER_FIELDS, mapping.personnelField, mapping.workplaceField].filter(Boolean);
  const users = await reader.all('user.get', { FILTER: { USER_TYPE: 'employee' }, select }, PortalUser);
  const active = users.filter((user) => user.ACTIVE && isEmployee({ USER_TYPE: 'employee', ...user }));
  // Whoever made the webhook works there, so an empty portal is a broken answer.
  if (active.length === 0) throw new PortalError('incomplete');
  const rows = active.map((user) => rosterRowOf(user, paths, mapping));
  const numbers = rows.flatMap((row) => row.personnelNumber ?? []);
  // Without the scope user.userfield a portal leaves the field out and reports nothing, and everyone would be added anew.
  if (mapping.personnelField && numbers.length === 0) throw new PortalError('no_personnel_numbers');
  if (new Set(numbers).size < numbers.length) throw new PortalError('duplicate_number');
  return rows;
}

async function apply(
  { database, clock, signals, key }: Platform,
  { issuer }: Portal,
  run: Run,
  rows: Rows,
): Promise<void> {
  const act = { actorId: run.actorId, now: clock.now() };
  const shutOut = await database.transaction(async (tx) => {
    await lockRoster(tx);
    const { admitted, unmatched } = await sortOut(tx, key, issuer, rows);
    const planned = await applyRoster(tx, key, act, admitted, { issuer, deactivateMissing: true, dryRun: true });
    const notes = await syncNotes(tx, planned, act.now);
    const heldBack = run.mode === 'apply' && tooManyLeave(planned.removed, await countLinked(tx, issuer));
    const done =
      run.mode === 'preview'
        ? planned
        : await applyRoster(tx, key, act, admitted, { issuer, deactivateMissing: !heldBack });
    const { added, changed, unchanged } = done;
    const counts = JSON.stringify({
      added,
      changed,
      unchanged,
      removed: planned.removed,
      unmatched: unmatched.length,
      ...notes,
    });
    await tx
      .updateTable('bitrixSyncs')
      .set({ state: heldBack ? 'held_back' : 'done', counts })
      .where('id', '=', run.id)
      .execute();
    return done.shutOut;
  });
  signals.send(ACCESS_CHANGED, shutOut);
}
