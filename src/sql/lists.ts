export const NONE: readonly never[] = [];

/** V8 makes room for 16 more items on the first push, which would double the size of a tree of short lists. */
export function appended<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (!list || list.length === 0) return [item];
  const first = list[0];
  const last = list[list.length - 1];
  if (first !== undefined && list.length === 1) return [first, item];
  if (first !== undefined && last !== undefined && list.length === 2) return [first, last, item];
  list.push(item);
  return list;
}

/** Without that room, for a list that is kept. */
export function trimmed<Item>(list: readonly Item[]): readonly Item[] {
  return list.length === 0 ? NONE : list.slice();
}
