import type { Subject } from './task-set.ts';

type Contact = Pick<Subject, 'sourceId' | 'personKey' | 'personRef' | 'searchName' | 'phone'>;

export const NO_CONTACT = { personRef: null, personName: null, searchName: null, phone: null };

/**
 * A source does not use our ids, so an erased person is known in its rows by marks: words that identified them,
 * which are stored only as keyed hashes.
 * A name counts only where a phone cannot tell namesakes apart.
 */
export function marksOfPerson(person: {
  id: string;
  searchName: string;
  phones: string[];
  emails: string[];
}): string[] {
  const { id, searchName, phones, emails } = person;
  return [
    ...[id, ...emails, ...phones].map((known) => `contact ${known}`),
    ...(searchName ? [`${phones.length > 0 ? 'name, if no phone' : 'name'} ${searchName}`] : []),
  ];
}

export function marksOfContact(contact: Contact): string[] {
  const { personRef, searchName, phone } = contact;
  const known = [
    personRef && `contact ${personRef.toLowerCase()}`,
    phone && `contact ${phone}`,
    searchName && `name ${searchName}`,
    searchName && !phone && `name, if no phone ${searchName}`,
  ];
  return [markInSource(contact), ...known.flatMap((words) => words || [])];
}

/** Once a source's person is erased they stay so, whatever name or phone its later rows give. */
export function markInSource({ sourceId, personKey }: Pick<Contact, 'sourceId' | 'personKey'>): string {
  return `${sourceId} ${personKey}`;
}
