import { Empty, page, PageQuery } from '../../contract/common.ts';
import { Named } from '../../contract/people.ts';
import { ApiToken, GrantedRole, IssuedApiToken, NewApiToken, NewRole, RolesQuery, Team } from '../../contract/roles.ts';
import { installationAdmin, staff, staffAnywhere } from '../../platform/http/access.ts';
import { ACCESS_CHANGED } from '../../platform/http/streams.ts';
import type { Platform } from '../../platform/platform.ts';
import { found } from '../../platform/refusal.ts';
import { issueApiToken, listApiTokens, reissueApiToken, revokeApiToken } from './api-tokens.ts';
import { grantRole, listRoles, readRole, revokeRole } from './roles.ts';
import { inAccessTurn, takeAccessTurn } from './take-turn.ts';
import { addTeam, deleteTeam, listTeams, renameTeam, teamScope } from './teams.ts';

export function accessRoutes({ api, database, db, signals }: Platform): void {
  const anyAdmin = staffAnywhere('administer');

  api.post(
    '/teams',
    {
      summary: 'Add a team',
      access: installationAdmin,
      body: Named,
      returns: Team,
      status: 201,
      reread: async ({ caller, kept }) => found((await listTeams(db, caller)).find(({ id }) => id === kept.id)),
    },
    ({ act, body }) => database.transaction((tx) => addTeam(tx, act, body.name)),
  );
  api.get(
    '/teams',
    { summary: 'List the teams in which you hold a role', access: staffAnywhere('view'), returns: page(Team) },
    async ({ caller }) => ({ items: await listTeams(db, caller), next: null }),
  );
  api.patch(
    '/teams/:id',
    { summary: 'Rename a team', access: staff('administer', teamScope), body: Named, returns: Team },
    ({ act, params, body }) => database.transaction((tx) => renameTeam(tx, act, params.id, body.name)),
  );
  api.delete(
    '/teams/:id',
    { summary: 'Delete a team that owns nothing', access: installationAdmin, returns: Empty },
    async ({ act, params }) => {
      await database.transaction((tx) => deleteTeam(tx, act, params.id));
      return {};
    },
  );

  api.post(
    '/roles',
    {
      summary: 'Grant a role',
      access: anyAdmin,
      body: NewRole,
      returns: GrantedRole,
      status: 201,
      reread: ({ caller, kept }) => readRole(db, caller, kept.id),
    },
    ({ act, caller, body }) => inAccessTurn(database, caller, (tx) => grantRole(tx, act, caller, body)),
  );
  api.get(
    '/roles',
    { summary: 'List the roles within your scope', access: anyAdmin, query: RolesQuery, returns: page(GrantedRole) },
    ({ caller, query }) => listRoles(db, caller, query),
  );
  api.delete(
    '/roles/:id',
    { summary: 'Revoke a role, and the API tokens made under it', access: anyAdmin, returns: Empty },
    async ({ act, caller, params }) => {
      signals.send(ACCESS_CHANGED, await database.transaction((tx) => revokeRole(tx, act, caller, params.id)));
      return {};
    },
  );

  api.post(
    '/tokens',
    {
      summary: 'Make an API token, shown once',
      access: anyAdmin,
      body: NewApiToken,
      returns: IssuedApiToken,
      status: 201,
      async reissue({ tx, act, caller, kept }) {
        await takeAccessTurn(tx, caller);
        return reissueApiToken(tx, act, caller, kept.id);
      },
    },
    ({ act, caller, body }) => inAccessTurn(database, caller, (tx) => issueApiToken(tx, act, caller, body)),
  );
  api.get(
    '/tokens',
    { summary: 'List the API tokens within your scope', access: anyAdmin, query: PageQuery, returns: page(ApiToken) },
    ({ caller, query }) => listApiTokens(db, caller, query),
  );
  api.delete(
    '/tokens/:id',
    { summary: 'Revoke an API token', access: anyAdmin, returns: Empty },
    async ({ act, caller, params }) => {
      await database.transaction((tx) => revokeApiToken(tx, act, caller, params.id));
      signals.send(ACCESS_CHANGED, [params.id]);
      return {};
    },
  );
}
