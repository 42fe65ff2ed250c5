import type { Expression } from "./expression.js";
import type { Query, Source } from "./query.js";
import type { Statement } from "./statement.js";

type Node = Expression | Source | Query | Statement | { readonly kind?: undefined };

/** Every object in a tree, as plain data, so that no kind of node can be missed. One that is shared comes once. */
export function nodesIn(root: object): Node[] {
  const found = new Set<Node>([root]);
  for (const node of found) {
    const children: unknown[] = Array.isArray(node) ? node : Object.values(node);
    for (const child of children) if (typeof child === "object" && child !== null) found.add(child);
  }
  return [...found];
}
