import { Empty } from '../../contract/common.ts';
import { HandedOut, IssuedCode, NewCode, TokenRevocation } from '../../contract/handed-out.ts';
import { installationAdmin, staff } from '../../platform/http/access.ts';
import { Nothing } from '../../platform/http/repeats.ts';
import { ACCESS_CHANGED } from '../../platform/http/streams.ts';
import type { Platform } from '../../platform/platform.ts';
import { readPerson } from '../roster/find-people.ts';
import { reissueCode, replaceCode, resetAccess } from '../sign-in/personal-codes.ts';
import { revokeApiToken, tokenScope } from './api-tokens.ts';
import { callersIn, handedOutWith, type Revokers, takeBack } from './handed-out.ts';
import { inAccessTurn, takeAccessTurn } from './take-turn.ts';

/** Replacing a person's code, and shutting out whoever found a slip or a token. */
export function lostAccessRoutes({ api, database, db, settings, signals }: Platform, revokers: Revokers): void {
  const access = installationAdmin;
  const tokenAdmin = staff('administer', tokenScope);
  const signInUrl = `${settings.BASE_URL}/sign-in`;

  api.get(
    '/people/:id/handed-out',
    { summary: "List the access that was handed out since a person's slip was issued", access, returns: HandedOut },
    async ({ caller, params }) => handedOutWith(db, caller, (await readPerson(db, params.id)).id),
  );
  api.post(
    '/people/:id/personal-code',
    {
      summary: 'Issue a personal code in place of any earlier one',
      access,
      body: NewCode,
      returns: IssuedCode,
      status: 201,
      keeps: Nothing,
      async reissue({ tx, act, caller, params, issuedAt }) {
        await takeAccessTurn(tx, caller);
        return { code: await reissueCode(tx, act, params.id, issuedAt), signInUrl };
      },
    },
    async ({ act, caller, params: { id }, body }) => {
      const { code, revoked } = await inAccessTurn(database, caller, async (tx) => {
        if (!body.resetAccess) return { code: await replaceCode(tx, act, id) };
        const revoked = await takeBack(tx, act, caller, { sourceId: id, keep: body.keep }, revokers);
        await resetAccess(tx, act, id, revokers.endFeed, caller);
        return { code: await replaceCode(tx, act, id), revoked };
      });
      if (revoked) signals.send(ACCESS_CHANGED, [id, ...callersIn(revoked)]);
      return { code, signInUrl, revoked };
    },
  );

  api.get(
    '/tokens/:id/handed-out',
    { summary: 'List the access that was handed out with an API token', access: tokenAdmin, returns: HandedOut },
    ({ caller, params }) => handedOutWith(db, caller, params.id),
  );
  api.post(
    '/tokens/:id/revoke',
    {
      summary: 'Revoke an API token together with the access that was handed out with it',
      access: tokenAdmin,
      body: TokenRevocation,
      returns: Empty,
    },
    async ({ act, caller, params, body }) => {
      const revoked = await inAccessTurn(database, caller, async (tx) => {
        await revokeApiToken(tx, act, caller, params.id);
        return takeBack(tx, act, caller, { sourceId: params.id, keep: body.keep }, revokers);
      });
      signals.send(ACCESS_CHANGED, [params.id, ...callersIn(revoked)]);
      return {};
    },
  );
}
