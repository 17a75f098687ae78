import type { Insertable, Updateable } from 'kysely';
import type { CountryCode } from 'libphonenumber-js';
import type { NewPerson, Person, PersonChange } from '../../contract/people.ts';
import { type Db, violated } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, record } from '../../platform/journal.ts';
import { phoneField } from '../../platform/phone.ts';
import { invalid, Refusal } from '../../platform/refusal.ts';
import { fold } from '../../platform/search-text.ts';
import { refuseIfLastAdmin } from '../access/last-admin.ts';
import { endSessions } from '../sign-in/sessions.ts';
import { departmentIds } from './departments.ts';
import { readPerson } from './find-people.ts';
import { workplaceIds } from './workplaces.ts';

type NewRow = Omit<Insertable<Tables['people']>, 'id' | 'searchName' | 'createdAt'>;

export async function addMember(tx: Db, act: Act, details: NewPerson, country: CountryCode): Promise<Person> {
  const columns = await columnsFor(tx, details, country);
  return readPerson(tx, await insertPerson(tx, act, { ...columns, name: details.name, kind: 'member' }));
}

export async function insertPerson(tx: Db, act: Act, row: NewRow): Promise<string> {
  const id = newId();
  const values = { ...row, id, searchName: fold(row.name), createdAt: act.now };
  await tx.insertInto('people').values(values).execute().catch(refuseTakenNumber);
  await record(tx, act, {
    kind: 'person.created',
    personId: id,
    subjectId: id,
    teamId: row.teamId,
    eventId: row.firstEventId,
  });
  return id;
}

/** After a deactivation commits, send ACCESS_CHANGED. */
export async function changePerson(
  tx: Db,
  act: Act,
  id: string,
  change: PersonChange,
  country: CountryCode,
): Promise<Person> {
  const { kind } = await readPerson(tx, id);
  const barred = FIXED[kind].find((field) => change[field] !== undefined);
  if (barred) throw invalid(barred, 'Cannot be set for an outsider', 'outsider');
  const columns = await columnsFor(tx, change, country);
  if (change.active === false) await refuseIfLastAdmin(tx, [id]);
  const fields = Object.entries(change).flatMap(([field, value]) => (value === undefined ? [] : field));
  if (fields.length > 0) {
    const person = tx.updateTable('people').where('id', '=', id).where('erasedAt', 'is', null);
    await person.set(columns).execute().catch(refuseTakenNumber);
    if (change.active === false) await endSessions(tx, [id]);
    const kind = change.active === false ? 'person.deactivated' : 'person.updated';
    await record(tx, act, { kind, personId: id, subjectId: id, data: { fields } });
  }
  return readPerson(tx, id);
}

/** An outsider has no place in the company, and a verified address is the only proof of who its owner is. */
const FIXED = {
  member: [],
  guest: ['personnelNumber', 'department', 'workplace'],
  verified: ['personnelNumber', 'department', 'workplace', 'email'],
} as const;

/** A field that is not given stays undefined, and so is left alone; an empty one becomes null. */
async function columnsFor(tx: Db, change: PersonChange, country: CountryCode): Promise<Updateable<Tables['people']>> {
  const { name, personnelNumber, email, phone, department, workplace, active } = change;
  const idOf = async (find: typeof departmentIds, typed: string | null): Promise<string | null> =>
    typed ? ((await find(tx, [typed])).get(typed) ?? null) : null;
  return {
    name,
    active,
    suspended: active === undefined ? undefined : !active,
    searchName: name && fold(name),
    personnelNumber: personnelNumber === '' ? null : personnelNumber,
    email: email === '' ? null : email,
    phone: phone === undefined ? undefined : phoneField(phone, country),
    departmentId: department === undefined ? undefined : await idOf(departmentIds, department),
    workplaceId: workplace === undefined ? undefined : await idOf(workplaceIds, workplace),
  };
}

export function refuseTakenNumber(error: unknown): never {
  if (violated(error) !== 'people_personnel_number_key') throw error;
  const fields = [{ field: 'personnelNumber', message: 'Someone else has this number', reason: 'taken' }];
  throw new Refusal('duplicate', {
    reason: 'personnel_number',
    detail: 'Someone else has this personnel number.',
    fields,
  });
}
