import type { EdgeData, TableData } from "./data.js";

/** Sets each table's `dependents`. It walks over numbers, since a warehouse takes ten thousand walks. */
export function countDependents(tables: readonly TableData[], edges: readonly EdgeData[]): void {
  const positions = new Map(tables.map(({ id }, position) => [id, position]));
  const readers = tables.map((): number[] => []);
  for (const [from, to] of edges) {
    const [source, target] = [positions.get(from), positions.get(to)];
    if (source !== undefined && target !== undefined) readers[source]?.push(target);
  }
  const lastWalk = new Int32Array(tables.length).fill(-1);
  for (const [start, table] of tables.entries()) {
    const reached = [start];
    lastWalk[start] = start;
    for (const position of reached) {
      for (const reader of readers[position] ?? []) {
        if (lastWalk[reader] !== start) reached.push(reader);
        lastWalk[reader] = start;
      }
    }
    table.dependents = reached.length - 1;
  }
}
