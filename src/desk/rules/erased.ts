import { Id } from '../../contract/common.ts';
import type { ErasureReason } from '../../contract/privacy.ts';
import type { Subject } from './task-set.ts';

// A source does not use our ids, so an erased person is known in its rows by marks: words that identified them, which
// are stored only as keyed hashes. A family shares its phone, so a contact counts only with a name that fits.

type Contact = Pick<Subject, 'sourceId' | 'personKey' | 'personRef' | 'searchName' | 'phone'>;

export const NO_CONTACT = { personRef: null, personName: null, searchName: null, phone: null };

/** Each word of a name triples its short forms. */
const NAME_WORDS = 4;

export interface KnownPerson {
  id: string;
  searchName: string;
  personnelNumber: string | null;
  /** Phones and addresses from the roster, and an address that was proved by a code. */
  proven: string[];
  /** Those that someone typed, which may be anybody's. */
  typed: string[];
}

/**
 * Nobody checks a withdrawal, so nothing typed counts for it, nor a personnel number, which a source may use for someone
 * else. The name alone never counts. A client who is missed can be erased on the desk; a stranger who is erased is
 * lost for good.
 */
export function marksOfPerson(person: KnownPerson, reason: ErasureReason): string[] {
  const { id, searchName, personnelNumber, proven, typed } = person;
  const number = personnelNumber ? [personnelNumber.toLowerCase()] : [];
  const contacts = reason === 'withdrawal' ? proven : [...proven, ...typed, ...number];
  const shortForms = shortFormsOf(searchName);
  return [
    `contact ${id}`,
    ...proven.map((contact) => `proven ${contact}`),
    ...contacts.flatMap((contact) => [
      `contact ${contact}`,
      `${contact} is ${inOrder(wordsOf(searchName))}`,
      ...shortForms.map((name) => `${contact} may be ${name}`),
    ]),
  ];
}

export function isErased(contact: Contact, has: (mark: string) => boolean): boolean {
  const { searchName: name, phone } = contact;
  const ref = contact.personRef?.toLowerCase() ?? '';
  if (has(markInSource(contact))) return true;
  if (Id.safeParse(ref).success && has(`contact ${ref}`)) return true;
  if (ref.includes('@') && has(`proven ${ref}`)) return true;

  const contacts = [ref, phone].filter((given) => given && has(`contact ${given}`));
  if (!name) return contacts.some((given) => has(`proven ${given}`));
  // Release 0.1.0 kept this for someone who had no phone.
  const sameName = has(`name ${name}`);
  if (sameName && !phone) return true;
  return contacts.some(
    (given) =>
      sameName ||
      has(`${given} may be ${inOrder(wordsOf(name))}`) ||
      shortFormsOf(name).some((short) => has(`${given} is ${short}`)),
  );
}

/** Once a source's person is erased they stay so, whatever name or phone its later rows give. */
export function markInSource({ sourceId, personKey }: Pick<Contact, 'sourceId' | 'personKey'>): string {
  return `${sourceId} ${personKey}`;
}

function wordsOf(name: string): string[] {
  return name.match(/[\p{L}\p{N}]+/gu)?.slice(0, NAME_WORDS) ?? [];
}

function inOrder(words: string[]): string {
  return words.toSorted().join(' ');
}

/** The name with any of its words left out or cut to an initial, so long as one stays whole. */
function shortFormsOf(name: string): string[] {
  const forms = wordsOf(name).reduce<string[][]>(
    (starts, word) => starts.flatMap((start) => [start, [...start, word], [...start, word.charAt(0)]]),
    [[]],
  );
  return forms.filter((words) => words.some((word) => word.length > 1)).map(inOrder);
}
