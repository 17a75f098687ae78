import DataLoader from 'dataloader';
import { ADMIN_TOKEN_ID, type Caller } from '../platform/http/access.ts';
import type { Identify } from '../platform/http/gate.ts';
import { hashOf } from '../platform/ids.ts';
import type { Foundation } from '../platform/platform.ts';

const SESSIONS = `
  SELECT s.token_hash AS credential, p.id, p.kind, p.team_id AS "teamId",
    (SELECT json_agg(json_build_object('role', role, 'teamId', team_id, 'eventId', event_id, 'locationId', location_id))
      FROM roles WHERE person_id = p.id) AS grants
  FROM sessions s JOIN people p ON p.id = s.person_id
  WHERE s.token_hash = ANY ($1) AND s.expires_at > $2 AND p.active`;

type SessionRow = NonNullable<Caller['person']> & { credential: string; grants: Caller['grants'] | null };

/**
 * Tells who a token belongs to. Nothing is cached, so a revocation takes effect at once on every instance;
 * requests that arrive together share one statement instead.
 */
export function identifier({ settings, database, clock }: Foundation): Identify {
  const adminHash = settings.ADMIN_TOKEN && hashOf(settings.ADMIN_TOKEN);
  const sessions = new DataLoader<string, Caller | null>(
    async (hashes) => {
      const values = [hashes, clock.now()];
      const { rows } = await database.pool.query<SessionRow>({ name: 'sessions', text: SESSIONS, values });
      const callers = new Map<string, Caller>();
      for (const { credential, grants, ...person } of rows) {
        callers.set(credential, { id: person.id, person, credential, grants: grants ?? [] });
      }
      return hashes.map((hash) => callers.get(hash) ?? null);
    },
    { cache: false, batchScheduleFn: setImmediate },
  );
  return async (token) => {
    const credential = hashOf(token);
    if (credential !== adminHash) return sessions.load(credential);
    const grants = [{ role: 'admin', teamId: null, eventId: null, locationId: null } as const];
    return { id: ADMIN_TOKEN_ID, person: null, credential, grants };
  };
}
