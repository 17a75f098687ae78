import type { z } from 'zod';
import { grantsFor, may, type Permission, type Scope } from '../../contract/access.ts';
import type { Application } from '../../contract/bookings.ts';
import { knownTo } from '../../people/roster/lookup.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Caller } from '../../platform/http/access.ts';
import type { RequestKey } from '../../platform/http/request-key.ts';
import { phoneField } from '../../platform/phone.ts';
import { found, invalid, Refusal } from '../../platform/refusal.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Typed } from '../rules/model.ts';
import type { Owned } from '../scopes.ts';
import type { Sender } from '../seats.ts';

// On whose behalf, and by what right, a caller gives a command.

/** `owner` for the thing's owner, otherwise the first of these permissions that the caller has for it. */
export function authorize(
  caller: Caller,
  thing: Owned | undefined,
  ...permissions: Permission[]
): 'owner' | Permission {
  if (thing && thing.ownerId === caller.person?.id) return 'owner';
  const held = thing && permissions.find((permission) => may(caller, permission, thing));
  if (held) return held;
  throw new Refusal(thing && may(caller, 'view', thing) ? 'forbidden' : 'not_found');
}

/** The caller themselves, unless they name someone else or `asStaff`; then they need the permission there. */
export async function applicant(
  db: Db,
  caller: Caller,
  { personId = caller.person?.id, asStaff }: { personId?: string; asStaff?: boolean },
  permission: Permission,
  findScope: () => Promise<Scope | undefined>,
): Promise<{ personId: string; staff: boolean }> {
  if (!personId) throw invalid('personId', 'A token is not a person, so say who this is for', 'required');
  if (personId === caller.person?.id && !asStaff) return { personId, staff: false };
  if (grantsFor(caller, permission).length === 0) throw new Refusal('forbidden');
  if (!may(caller, permission, { teamId: null })) {
    const scope = await findScope();
    if (!scope || !may(caller, permission, scope)) throw new Refusal('not_found');
    // Booking another team's outsider would show their name and phone.
    found(
      await db.selectFrom('people').select('id').where('id', '=', personId).where(knownTo(caller)).executeTakeFirst(),
    );
  }
  return { personId, staff: true };
}

export function typedIn(body: z.output<typeof Application>, settings: Settings): Typed {
  return {
    consentVersionId: body.consentVersionId ?? null,
    phone: phoneField(body.phone, settings.DEFAULT_COUNTRY),
    email: body.email || null,
    comment: body.comment || null,
    answers: body.answers ?? null,
  };
}

/** Only a route with `onRepeat: 'ownKey'` is given the key. */
export function senderOf({ caller, requestKey }: { caller: Caller; requestKey: RequestKey | undefined }): Sender {
  return { actorId: caller.id, repeat: requestKey };
}
