/** Adds an item to its key's list. Node 20 has no `Map.groupBy`, and large inputs are grouped a little at a time. */
export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
