import { newId } from '../../platform/ids.ts';
import { fold } from '../../platform/search-text.ts';
import { PATH_SEPARATOR } from './department-path.ts';

export interface PlaceRow {
  id: string;
  parentId: string | null;
  name: string;
  path: string;
  searchPath: string;
  lineage: string[];
}

export interface Place {
  id: string;
  name: string;
  parent?: Place;
  children: Map<string, Place>;
}

/** The departments, or the workplaces as a tree of one level, to be rearranged in memory and saved in one statement. */
export class PlaceTree {
  readonly #top: Place = { id: '', name: '', children: new Map() };
  readonly #byId = new Map<string, Place>();
  readonly #before: Map<string, string>;

  constructor(stored: readonly { id: string; name: string; parentId?: string | null }[]) {
    for (const { id, name } of stored) this.#byId.set(id, { id, name, children: new Map() });
    for (const { id, parentId } of stored) this.#attach(this.#byId.get(id)!, this.get(parentId ?? '') ?? this.#top);
    this.#before = new Map(this.#rows().map((row) => [row.id, positionOf(row)]));
  }

  get(id: string): Place | undefined {
    return this.#byId.get(id);
  }

  /** The places that a path passes through, as far as they exist. */
  along(names: readonly string[]): Place[] {
    const places: Place[] = [];
    for (const name of names) {
      const next = (places.at(-1) ?? this.#top).children.get(fold(name));
      if (!next) break;
      places.push(next);
    }
    return places;
  }

  /** From the top down to the place itself. */
  lineage(place: Place): Place[] {
    return place.parent ? [...this.lineage(place.parent), place] : [];
  }

  /** Gives a place a path that nothing has yet. What is under it goes along. */
  move(place: Place, names: readonly string[]): void {
    this.#detach(place);
    const above = this.along(names);
    let parent = above.at(-1) ?? this.#top;
    for (const name of names.slice(above.length, -1))
      parent = this.#attach({ id: newId(), name, children: new Map() }, parent);
    place.name = names.at(-1)!;
    this.#attach(place, parent);
  }

  /** Returns the ids of the places that cease to be, each with its heir's. Namesakes under the two are merged too. */
  merge(place: Place, into: Place, heirs = new Map<string, string>()): Map<string, string> {
    this.#detach(place);
    heirs.set(place.id, into.id);
    for (const [key, child] of [...place.children]) {
      const namesake = into.children.get(key);
      if (namesake) this.merge(child, namesake, heirs);
      else this.#attach(child, into);
    }
    return heirs;
  }

  /** The rows that are new or stand elsewhere than they did. */
  changedRows(): PlaceRow[] {
    return this.#rows().filter((row) => this.#before.get(row.id) !== positionOf(row));
  }

  #rows(parent = this.#top, above?: PlaceRow): PlaceRow[] {
    return [...parent.children].flatMap(([key, place]) => {
      const { id, name } = place;
      const row = {
        id,
        name,
        parentId: above?.id ?? null,
        path: above ? above.path + PATH_SEPARATOR + name : name,
        searchPath: above ? above.searchPath + PATH_SEPARATOR + key : key,
        lineage: [...(above?.lineage ?? []), id],
      };
      return [row, ...this.#rows(place, row)];
    });
  }

  #attach(place: Place, parent: Place): Place {
    parent.children.set(fold(place.name), place);
    place.parent = parent;
    return place;
  }

  #detach({ parent, name }: Place): void {
    parent!.children.delete(fold(name));
  }
}

function positionOf({ path, lineage }: PlaceRow): string {
  return `${path} ${lineage.join()}`;
}
