import { directoryName, type DatasetName } from "../names.js";
import { Table } from "../query/model/table.js";
import { Usage } from "../query/model/usage.js";
import { UNKNOWN_SHAPE } from "../schema/shape.js";
import { relationOf } from "../schema/stored-relation.js";
import type { OpenTable, Store } from "../statements/output.js";
import type { LocalTable } from "./local-table.js";
import { resolveStatement } from "./resolve-step.js";
import type { Step } from "./run.js";
import type { Timeline } from "./timeline.js";

export interface TableAccess {
  readonly name: string;
  /** Set if the file has created or altered it. */
  readonly local: LocalTable | null;
}

/** Resolves the step as if no schema were known, only to see whose rows it reads and writes. */
export function tableAccessOf(step: Step, timeline: Timeline): Record<"reads" | "writes", readonly TableAccess[]> {
  const reads: TableAccess[] = [];
  const created = step.creates;
  const writes: TableAccess[] = created ? [{ name: created.first.dataset.name, local: created }] : [];
  const locals = new Map<Table, LocalTable | null>();
  const store: Store = {
    open: (name, role) => {
      const { named, version } = timeline.find(name, step);
      const opened = unknownTable(named.dataset);
      const local = version?.table ?? null;
      locals.set(opened.table, local);
      if (role === "read") reads.push({ name: named.dataset.name, local });
      return opened;
    },
    openDirectory: (uri) => unknownTable(directoryName(uri)),
    write: ({ table }) => writes.push({ name: table.dataset.name, local: locals.get(table) ?? null }),
    routines: null,
    isAlteredLater: () => true,
  };
  if (step.statement.kind !== "column-check") resolveStatement(step, store, new Usage(step.script));
  return { reads, writes };
}

function unknownTable(dataset: DatasetName): OpenTable {
  const table = new Table(dataset);
  const relation = relationOf(UNKNOWN_SHAPE, table);
  return { table, guessed: false, obsolete: false, shape: UNKNOWN_SHAPE, relation: () => relation, content: null };
}
