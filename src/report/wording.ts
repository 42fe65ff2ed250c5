/** "1 column", "2,000 columns". */
export function count(amount: number, noun: string): string {
  // The first call of `toLocaleString` would load locale data, which takes 20 ms.
  return `${String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a", "a and b", "a, b and c". */
export function series(items: readonly string[]): string {
  return items.length < 3 ? items.join(" and ") : `${items.slice(0, -1).join(", ")} and ${items.slice(-1).join("")}`;
}
