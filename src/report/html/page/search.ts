import { distance } from "fastest-levenshtein";
import { type Column, fullName, type Graph, type Table } from "./graph.js";

export interface Matches {
  readonly tables: Table[];
  readonly columns: Column[];
  /** What was searched for instead, if no name has the query. */
  readonly corrected?: string;
}

export type Search = (query: string) => Matches;

interface Named<Found> {
  readonly node: Found;
  readonly name: string;
}

const named = <Found extends Table | Column>(node: Found): Named<Found> => ({
  node,
  name: fullName(node).toLowerCase(),
});

/** Finds the names that hold every word of a query. Its lists are made at the first search, not while the page opens. */
export function searchIn(graph: Graph): Search {
  let lists: { tables: Named<Table>[]; columns: Named<Column>[] } | undefined;
  let vocabulary: string[] | undefined;
  const find = (query: string): Matches => {
    const tables = [...graph.tables.values()];
    lists ??= { tables: tables.map(named), columns: tables.flatMap(({ columns }) => columns.map(named)) };
    const words = query.split(/\s+/);
    // A column is not found by its table's name alone.
    const isOwn = ({ table }: Column): boolean => !words.every((word) => table.data.name.toLowerCase().includes(word));
    return { tables: matching(lists.tables, words), columns: matching(lists.columns, words).filter(isOwn) };
  };
  return (written) => {
    const query = written.toLowerCase().trim();
    const matches = find(query);
    if (matches.tables.length + matches.columns.length > 0) return matches;
    const known = (vocabulary ??= vocabularyOf(graph));
    const corrected = query.replace(/[^\s.]+/g, (word) => nearestTo(word, known));
    return corrected === query ? matches : { ...find(corrected), corrected };
  };
}

/** A name that ends in the last word comes first. Otherwise they keep the graph's order, which is by importance. */
function matching<Found>(entries: readonly Named<Found>[], words: readonly string[]): Found[] {
  const last = `.${words.at(-1) ?? ""}`;
  const found = entries.filter(({ name }) => words.every((word) => name.includes(word)));
  const isExact = ({ name }: Named<Found>): boolean => `.${name}`.endsWith(last);
  return [...found.filter(isExact), ...found.filter((entry) => !isExact(entry))].map(({ node }) => node);
}

/** The parts of all names, and the words in those, with the important tables' first. */
function vocabularyOf({ tables }: Graph): string[] {
  const nodes = [...tables.values(), ...[...tables.values()].flatMap(({ columns }) => columns)];
  const names = new Set(nodes.map(({ data }) => data.name.toLowerCase()));
  return [...new Set([...names].flatMap((name) => [...name.split("."), ...name.split(/[^\p{L}\p{N}]+/u)]))];
}

function nearestTo(word: string, vocabulary: readonly string[]): string {
  if (vocabulary.some((known) => known.includes(word))) return word;
  const letters = (text: string): string => Array.from(text).sort().join("");
  let [nearest, fewest] = [word, Math.min(2, Math.floor(word.length / 3)) + 1];
  for (const known of vocabulary) {
    const edits = Math.abs(known.length - word.length) < fewest ? distance(word, known) : Infinity;
    // Two letters that changed places are one slip.
    const slips = edits === 2 && letters(word) === letters(known) ? 1 : edits;
    if (slips < fewest) [nearest, fewest] = [known, slips];
  }
  return nearest;
}
