/** Whether the item is new. */
export function addNew<Item>(set: Set<Item>, item: Item): boolean {
  return set.size < set.add(item).size;
}

export function addAll<Item>(set: Set<Item>, items: Iterable<Item>): void {
  for (const item of items) set.add(item);
}

/** Up to so many items, `sort` takes longer to set itself up than they take to insert one by one. */
const FEW_ITEMS = 12;

/** Like `toSorted`. */
export function sorted<Item>(items: readonly Item[], compare: (left: Item, right: Item) => number): Item[] {
  if (items.length > FEW_ITEMS) return items.toSorted(compare);
  const result = items.slice();
  items.forEach((item, position) => {
    for (let before; position > 0 && (before = result[position - 1]) !== undefined && compare(before, item) > 0;)
      result[position--] = before;
    result[position] = item;
  });
  return result;
}

/** The items of several lists, each once and in order. */
export function sortedUnion<Item>(
  lists: readonly (readonly Item[])[],
  compare: (left: Item, right: Item) => number,
): Item[] {
  const all = new Set<Item>();
  for (const list of lists) addAll(all, list);
  return sorted([...all], compare);
}
