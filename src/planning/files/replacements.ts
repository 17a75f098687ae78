import { answerReader, type Answers, type Replacement } from '../../contract/imports.ts';
import { hashOf } from '../../platform/ids.ts';
import { type Matches, matchOneToOne } from '../rules/match.ts';
import type { SlotShape, StoredSlot } from '../rules/slot.ts';
import { possibleSurnames, sameSurnames } from '../rules/surname.ts';
import { NAME_SEPARATOR } from './columns.ts';
import { type Directory, namesOf } from './directory.ts';
import type { WantedSlot } from './wanted-slots.ts';

type Leftovers = Matches<WantedSlot, StoredSlot>;

/** Finds where a file gives a stored slot to another specialist, and keeps one question for each pair of names. */
export class Replacements {
  /** For each specialist who is new only in spelling, the stored one. */
  readonly corrected = new Map<string, string>();
  readonly #byNames = new Map<string, Replacement>();
  readonly #answerTo: ReturnType<typeof answerReader>;

  constructor(
    private readonly directory: Directory,
    answers: Answers,
  ) {
    this.#answerTo = answerReader(answers);
  }

  get all(): Replacement[] {
    return [...this.#byNames.values()];
  }

  /** Among slots of one location, service and start: by surname, then by room, then the only two that are left. */
  pair(leftovers: Omit<Leftovers, 'pairs'>, roomOf: (slot: SlotShape) => string): Leftovers {
    if (leftovers.added.length === 0 || leftovers.missing.length === 0) return { ...leftovers, pairs: [] };
    const bySurname = matchOneToOne(
      leftovers,
      (slot) => this.#names(slot).flatMap(possibleSurnames),
      (slot, old) => sameSurnames(this.#names(slot), this.#names(old)),
    );
    // A sick doctor's withdrawn slot must not keep the substitute's from being added.
    const inForce = { ...bySurname, missing: bySurname.missing.filter(({ withdrawn }) => !withdrawn) };
    const byRoom = matchOneToOne(inForce, (slot) => [roomOf(slot)], Boolean);
    const last = matchOneToOne(byRoom, () => [''], Boolean);
    return { ...last, pairs: [...bySurname.pairs, ...byRoom.pairs, ...last.pairs] };
  }

  /** Counts the pair, and says whether it is one slot: null until the organiser has answered. */
  judge(slot: WantedSlot, old: StoredSlot): boolean | null {
    const [former, later] = [this.#names(old), this.#names(slot)];
    const [from, to] = [former.join(NAME_SEPARATOR), later.join(NAME_SEPARATOR)];
    const names = `${from}\n${to}`;
    let replacement = this.#byNames.get(names);
    if (!replacement) {
      const key = hashOf(names).slice(0, 10);
      const sameSurname = sameSurnames(former, later);
      const same = this.#answerTo(key, sameSurname || undefined);
      replacement = { key, from, to, sameSurname, same, slots: 0, booked: 0 };
      this.#byNames.set(names, replacement);
      if (same) this.#noteCorrections(slot, old);
    }
    replacement.slots++;
    replacement.booked += old.taken;
    return replacement.same;
  }

  #noteCorrections(slot: SlotShape, old: SlotShape): void {
    const { resources } = this.directory;
    const only = (one: SlotShape, other: SlotShape) =>
      one.resourceIds
        .filter((id) => !other.resourceIds.includes(id))
        .map((id) => resources.get(id))
        .filter(({ kind }) => kind === 'specialist');
    for (const later of only(slot, old)) {
      const former = only(old, slot).find(({ name }) => sameSurnames([name], [later.name]));
      if (former && resources.isNew(later)) this.corrected.set(later.id, former.id);
    }
  }

  #names({ resourceIds }: SlotShape): string[] {
    return namesOf(this.directory, resourceIds, 'specialist');
  }
}
