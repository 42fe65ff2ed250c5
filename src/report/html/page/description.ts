import type { ChangeData, ProblemData, Spot } from "../data.js";
import { type Column, type Edge, type GraphNode, type Table, tableOf } from "./graph.js";

/** What the panel says of a selection. It is data, so that the panel and the CSV file hold the same lists. */
export interface Description {
  readonly title: string;
  readonly badges?: readonly (string | undefined)[];
  readonly facts?: string;
  readonly remarks?: readonly (string | null | undefined | false)[];
  readonly lists: readonly List[];
}

export interface List {
  readonly heading: string;
  readonly entries: readonly Entry[];
  /** Whether its entries stand under their tables. */
  readonly grouped?: true;
}

export interface Entry {
  /** What it names and leads to. Without a node, it names its edge. */
  readonly node?: GraphNode;
  readonly edge?: Edge<GraphNode>;
  /** In place of the node's type or kind. */
  readonly note?: string;
  /** The table that it stands under, if not its node's. */
  readonly under?: Table;
  /** Lines of SQL, or sites with their expressions. */
  readonly spots?: readonly Spot[];
  readonly problem?: ProblemData;
  readonly change?: ChangeData;
}

export const entriesFor = (nodes: readonly (Table | Column)[]): Entry[] => nodes.map((node) => ({ node }));

export const entriesAt = (spots: readonly (Spot | undefined)[] = []): Entry[] =>
  spots.flatMap((spot) => (spot ? [{ spots: [spot] }] : []));

export function groupOf({ node, under }: Entry): Table | undefined {
  return under ?? (node && node.kind !== "database" ? tableOf(node) : undefined);
}

export function noteOf({ node, note }: Entry): string | undefined {
  if (note !== undefined || !node || node.kind === "database") return note;
  return node.data.status ?? (node.kind === "table" ? node.data.about?.kind : node.data.type);
}
