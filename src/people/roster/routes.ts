import { z } from 'zod';
import { page } from '../../contract/common.ts';
import {
  Department,
  FoundPerson,
  LookupQuery,
  Named,
  NewCode,
  NewPerson,
  PeopleQuery,
  Person,
  PersonChange,
  Slips,
  SlipsRequest,
  Workplace,
} from '../../contract/people.ts';
import { installationAdmin, staffAnywhere } from '../../platform/http/access.ts';
import { ACCESS_CHANGED } from '../../platform/http/streams.ts';
import { Nothing } from '../../platform/http/repeats.ts';
import type { Platform } from '../../platform/platform.ts';
import { callersOf } from '../access/callers-of.ts';
import { type EndFeed, reissueCode, replaceCode, resetAccess } from '../sign-in/personal-codes.ts';
import { listDepartments, renameDepartment } from './departments.ts';
import { listPeople, readPerson } from './find-people.ts';
import { lookUpPeople } from './lookup.ts';
import { addMember, changePerson } from './save-person.ts';
import { issueSlips, KeptSlips, reissueSlips } from './slips.ts';
import { listWorkplaces, renameWorkplace } from './workplaces.ts';

const IssuedCode = z.object({ code: z.string(), signInUrl: z.string() });

export function rosterRoutes({ api, database, db, settings, signals }: Platform, endFeed: EndFeed): void {
  const access = installationAdmin;
  const anyStaff = staffAnywhere('view');
  const country = settings.DEFAULT_COUNTRY;

  api.post(
    '/people',
    {
      summary: 'Add a member',
      access,
      body: NewPerson,
      returns: Person,
      status: 201,
      reread: ({ kept }) => readPerson(db, kept.id),
    },
    ({ act, body }) => database.transaction((tx) => addMember(tx, act, body, country)),
  );
  api.get(
    '/people',
    { summary: 'List members, or outsiders of one kind', access, query: PeopleQuery, returns: page(Person) },
    ({ query }) => listPeople(db, query),
  );
  api.get(
    '/people/lookup',
    {
      summary: 'Find members, and your own outsiders, to choose from',
      access: anyStaff,
      query: LookupQuery,
      returns: page(FoundPerson),
    },
    async ({ caller, query }) => ({ items: await lookUpPeople(db, caller, query), next: null }),
  );
  api.get('/people/:id', { summary: 'Read a person', access, returns: Person }, ({ params }) =>
    readPerson(db, params.id),
  );
  api.patch(
    '/people/:id',
    { summary: 'Change, deactivate or reactivate a person', access, body: PersonChange, returns: Person },
    async ({ act, params, body }) => {
      const person = await database.transaction((tx) => changePerson(tx, act, params.id, body, country));
      if (!person.active) signals.send(ACCESS_CHANGED, await callersOf(db, [person.id]));
      return person;
    },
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
      reissue: async ({ tx, act, params, issuedAt }) => ({
        code: await reissueCode(tx, act, params.id, issuedAt),
        signInUrl: `${settings.BASE_URL}/sign-in`,
      }),
    },
    async ({ act, params, body }) => {
      const code = await database.transaction(async (tx) => {
        if (body.resetAccess) await resetAccess(tx, act, params.id, endFeed);
        return replaceCode(tx, act, params.id);
      });
      if (body.resetAccess) signals.send(ACCESS_CHANGED, [params.id]);
      return { code, signInUrl: `${settings.BASE_URL}/sign-in` };
    },
  );
  api.post(
    '/people/slips',
    {
      summary: 'Issue personal codes to print, for members who have none',
      access,
      body: SlipsRequest,
      returns: Slips,
      keeps: KeptSlips,
      reissue: ({ tx, act, kept, issuedAt }) => reissueSlips(tx, act, kept, issuedAt, settings.BASE_URL),
    },
    ({ act, body }) => database.transaction((tx) => issueSlips(tx, act, body, settings.BASE_URL)),
  );

  api.get(
    '/departments',
    { summary: 'List all departments', access: anyStaff, returns: page(Department) },
    async () => ({ items: await listDepartments(db), next: null }),
  );
  api.patch(
    '/departments/:id',
    { summary: 'Rename a department', access, body: Named, returns: Department },
    ({ act, params, body }) => database.transaction((tx) => renameDepartment(tx, act, params.id, body.name)),
  );
  api.get('/workplaces', { summary: 'List all workplaces', access: anyStaff, returns: page(Workplace) }, async () => ({
    items: await listWorkplaces(db),
    next: null,
  }));
  api.patch(
    '/workplaces/:id',
    { summary: 'Rename a workplace', access, body: Named, returns: Workplace },
    ({ act, params, body }) => database.transaction((tx) => renameWorkplace(tx, act, params.id, body.name)),
  );
}
