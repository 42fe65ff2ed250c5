// Most lists here hold a handful of items, for which setting up a `Set` or the built-in sort costs more than the work.
const SEARCHED = 32;
const SORTED_BY_INSERTION = 12;

/** Items without repeats, in order of arrival. */
export class Distinct<Item> {
  private positions: Map<Item, number> | null = null;

  /** @param items Has no repeats, and is added to. */
  constructor(readonly items: Item[] = []) {}

  /** Negative if it is not there. */
  positionOf(item: Item): number {
    if (this.items.length <= SEARCHED) return this.items.indexOf(item);
    return (this.positions ?? this.index()).get(item) ?? -1;
  }

  has(item: Item): boolean {
    return this.positionOf(item) >= 0;
  }

  /** Whether it is new. */
  add(item: Item): boolean {
    if (this.has(item)) return false;
    this.positions?.set(item, this.items.length);
    this.items.push(item);
    return true;
  }

  addAll(items: readonly Item[]): void {
    for (const item of items) this.add(item);
  }

  private index(): Map<Item, number> {
    const positions = new Map<Item, number>();
    this.items.forEach((item, position) => positions.set(item, position));
    return (this.positions = positions);
  }
}

/** Stable and in place, like `Array.prototype.sort`. */
export function sort<Item>(items: Item[], compare: (left: Item, right: Item) => number): Item[] {
  if (items.length > SORTED_BY_INSERTION) return items.sort(compare);
  for (let next = 1; next < items.length; next++) {
    for (let at = next; at > 0; at--) {
      const left = items[at - 1];
      const right = items[at];
      if (left === undefined || right === undefined || compare(left, right) <= 0) break;
      items[at - 1] = right;
      items[at] = left;
    }
  }
  return items;
}

/** The items of several lists, each once and in order. */
export function sortedUnion<Item>(
  lists: readonly (readonly Item[])[],
  compare: (left: Item, right: Item) => number,
): Item[] {
  const all = new Distinct<Item>();
  for (const list of lists) all.addAll(list);
  return sort(all.items.slice(), compare);
}
