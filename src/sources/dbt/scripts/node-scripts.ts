import { variantsOf } from "../../jinja/render.js";
import { Assumptions } from "../../jinja/running/assumptions.js";
import type { MappedText } from "../../mapped-text.js";
import type { ColumnsOf, Script } from "../../script.js";
import { Execution } from "../context/execution.js";
import { materializationOf } from "../nodes/config.js";
import { declarationOf, hooksOf } from "../nodes/declaration.js";
import type { Node } from "../nodes/node.js";
import type { Workspace } from "../workspace/workspace.js";
import { writeChecks } from "./checks.js";
import { descriptionsOf } from "./descriptions.js";
import { seedColumns } from "./seed.js";
import { Session } from "./session.js";
import { snapshotQuery } from "./snapshot.js";

/** Most hooks grant, vacuum or set. Only one that changes rows or makes a table has lineage. */
const WRITES =
  /(?:^|[;)]|\*\/)\s*(?:insert|merge|update|delete|copy|create\s+(?:or\s+replace\s+)?(?:\w+\s+)?(?:table|view))\s/im;

const OBJECTS = new Map(
  Object.entries({ view: "view", materialized_view: "materialized-view", dynamic_table: "materialized-view" } as const),
);

export interface NodeScripts {
  readonly scripts: readonly Script[];
  /** The tables whose columns its templates asked for. */
  readonly askedTables: readonly (readonly string[])[];
}

/** One script for each way that the node can run, one for its hooks, and one for its tests. */
export function scriptsOf(
  node: Node,
  workspace: Workspace,
  columnsOf: ColumnsOf,
  hooks?: readonly MappedText[],
): NodeScripts {
  const { config, isEnabled } = declarationOf(node, workspace);
  if (!isEnabled) return { scripts: [], askedTables: [] };
  const executions: Execution[] = [];
  const open = (history: "first run" | "later run", assumptions = new Assumptions()): Session => {
    const execution = new Execution(node, workspace, history, columnsOf);
    executions.push(execution);
    return new Session(node, workspace, execution, assumptions);
  };
  const write = writerOf(node, workspace);
  const variants = (history: "first run" | "later run"): Session[] => {
    const { results, problem } = variantsOf((assumptions) => {
      const session = open(history, assumptions);
      write(session);
      return { session, text: session.writer.text, failure: session.failure };
    });
    if (problem) results[0]?.session.writer.report({ ...problem, offset: 0 }, node.source);
    return results.map(({ session }) => session);
  };

  const first = node.kind === "operation" ? [] : variants("first run");
  const later = executions.some(({ dependsOnHistory }) => dependsOnHistory) ? variants("later run") : [];
  const variant = first.length > 1 || later.length > 1 ? "assumed" : later.length > 0 ? "certain" : null;
  const builds = new Map(
    [...later, ...first].map(({ writer }) => writer.finish({ variant })).map((script) => [script.text, script]),
  );

  const queries = new Map(executions.flatMap(({ queries }) => queries).map((query) => [query.text, query]));
  const sideEffects = open("later run");
  for (const hook of [
    ...(hooks ?? hooksOf(config, node)),
    ...[...queries.values()].filter(({ text }) => WRITES.test(text)),
  ]) {
    const prepared = sideEffects.prepare(node, hook);
    if (!WRITES.test(prepared.text)) continue;
    prepared.write();
    sideEffects.endStatement();
  }
  const checks = new Session(node, workspace, sideEffects.execution, new Assumptions(), "tests");
  writeChecks(node, workspace, checks);
  const others = [sideEffects, checks]
    .map(({ writer }) => writer.finish())
    .filter(({ text, problems }) => text.trim() !== "" || problems.length > 0);
  return {
    scripts: [...[...builds.values()].reverse(), ...others],
    askedTables: executions.flatMap(({ askedTables }) => askedTables),
  };
}

function writerOf(node: Node, workspace: Workspace): (session: Session) => void {
  const { config, references } = declarationOf(node, workspace);
  if (node.kind === "test" || node.kind === "analysis")
    return (session) => session.prepare(node, node.template, references).write();
  const details = {
    object: OBJECTS.get(materializationOf(node, config)) ?? "table",
    columns: node.kind === "seed" ? seedColumns(node, config, workspace) : [],
    ...descriptionsOf(node, workspace),
  } as const;
  const around = node.kind === "snapshot" ? snapshotQuery(config, workspace) : undefined;
  return (session) => session.build(node, details, around);
}
