import type { DatasetFacts, TableReference } from "../../lineage/analysis.js";
import type { Place } from "../../sql/tree/span.js";
import { append } from "../../collections/keyed.js";
import { comparePlaces } from "../../lineage/order.js";
import { datasetPlace, mayRemain, ownDataset } from "../revision.js";
import { type RawFinding, type RuleContext, fileAndLine, located } from "./context.js";
import { renamedTables } from "./renamed-tables.js";

interface TableRemoval {
  readonly summary: string;
  /** `gone`: the engine has no such table. `doubtful`: it may well have, but the repository no longer sees to that. */
  readonly fate: "gone" | "doubtful";
  /** Whether statements that write it fail too. */
  readonly stopsWriters: boolean;
  readonly place?: Place | undefined;
  /** False where only the configuration differs. */
  readonly isEdit: boolean;
  /** Whether a statement is sure to find the table all the same. */
  readonly spares?: (place: Place) => boolean;
}

interface Lookups extends RuleContext {
  readonly successors: ReadonlyMap<string, DatasetFacts>;
  /** The tables that a migration takes away from a statement. */
  readonly migrated: ReadonlySet<string>;
  /** The files that begin to make a table with a variable in its name, which could be any table. */
  readonly templating: ReadonlySet<string>;
}

/** The statements that still need a table that the change takes away. */
export function missingTables(context: RuleContext): RawFinding[] {
  const referencesByName = new Map<string, TableReference[]>();
  for (const reference of context.after.references) append(referencesByName, reference.name, reference);
  const lookups = lookupsOf(context);
  return [...referencesByName].flatMap(([name, references]) => {
    const removal = retirementOf(name, lookups) ?? removalOf(name, lookups) ?? dropOf(name, lookups);
    if (!removal) return [];
    return references
      .filter(({ role, from }) => removal.stopsWriters || (role === "read" && from !== name))
      .filter(({ place }) => !removal.spares?.(place))
      .map((reference) => findingOf(reference, removal));
  });
}

function lookupsOf(context: RuleContext): Lookups {
  const { before, after } = context;
  const refusals = after.diagnostics.filter(({ code }) => code === "missing-table");
  const templated = [...after.datasets.values()].filter(
    ({ name, naming }) => naming === "templated" && !before.datasets.has(name),
  );
  return {
    ...context,
    successors: renamedTables(context),
    migrated: new Set(refusals.flatMap(({ subject }) => subject?.datasets ?? [])),
    templating: new Set(templated.flatMap(({ files }) => files)),
  };
}

function findingOf(
  { name, from, role, place }: TableReference,
  { summary, fate, place: cause, isEdit }: TableRemoval,
): RawFinding {
  return {
    severity: fate === "gone" ? "error" : "warning",
    code: "missing-table",
    message: `${isEdit ? summary : `${name} is no longer created or loaded in this repository`}; ${fileAndLine(place)} still ${role}s it`,
    ...located(place, isEdit ? cause : undefined),
    ...(from !== null && { dataset: from }),
    subject: { datasets: [name] },
    ...(!(isEdit && fate === "gone") && { alwaysWarning: true }),
  };
}

/** By a DROP or a RENAME. Only a migration's is sure to run before every other statement, and to stay in effect. */
function retirementOf(name: string, { before, after, edited, migrated }: Lookups): TableRemoval | undefined {
  const retirement = after.retired.get(name);
  const remainder = after.datasets.get(name);
  if (!retirement || before.retired.has(name) || remainder?.definition || remainder?.uncertain) return undefined;
  const { renamedTo, place } = retirement;
  const summary = renamedTo === null ? `you dropped ${name}` : `you renamed ${name} to ${renamedTo}`;
  const removal = { summary, place, isEdit: edited.has(place.file) };
  if (migrated.has(name)) return { ...removal, fate: "gone", stopsWriters: true };

  const former = before.datasets.get(name);
  if (renamedTo === null && !former?.definition) return undefined;
  // A job that builds the table brings it back, and its readers may run before the step that swaps it in.
  const successor = renamedTo === null ? undefined : after.datasets.get(renamedTo);
  const build = successor?.kind === "table" && successor.definition?.by === "query" ? successor.definition : undefined;
  const isRebuilt = build !== undefined && build.place.file !== place.file;
  return { ...removal, fate: isRebuilt ? "doubtful" : "gone", stopsWriters: false };
}

/** By a new DROP outside the migrations, which may be run once, or never, or before a job that builds the table again. */
function dropOf(name: string, { before, after, edited }: Lookups): TableRemoval | undefined {
  const [olds = [], news = []] = [before.unappliedDrops.get(name), after.unappliedDrops.get(name)];
  if (news.length <= olds.length) return undefined;
  const inEdited = news.filter(({ file }) => edited.has(file));
  const drop = inEdited.find(({ file }) => olds.every((old) => old.file !== file)) ?? inEdited.at(-1);
  if (!drop) return undefined;
  // A job that makes the table before it reads it does not miss it.
  const { definition, kind, writes = [] } = after.datasets.get(name) ?? {};
  const builder = kind === "table" && writes.find(({ place }) => place.file === definition?.place.file)?.place.file;
  const spares = (read: Place): boolean =>
    read.file === drop.file ? comparePlaces(read, drop) < 0 : read.file === builder;
  return { summary: `you dropped ${name}`, fate: "doubtful", stopsWriters: false, place: drop, isEdit: true, spares };
}

/** By the loss of SQL that made it. */
function removalOf(name: string, context: Lookups): TableRemoval | undefined {
  const { successors, templating } = context;
  const successor = successors.get(name);
  const [before, after] = [ownDataset(context.before, name), ownDataset(context.after, name)];
  // Scratch space is no dataset, but the engine has the table all the same.
  if (!before || mayRemain(context, before) || context.after.scratch.has(name)) return undefined;
  const isEdit = before.files.some((file) => context.edited.has(file));
  const doubtful = { fate: "doubtful", stopsWriters: false, isEdit } as const;
  if (!after && before.files.some((file) => templating.has(file))) {
    return { summary: `you replaced the name ${name} with a variable that has no value`, ...doubtful };
  }
  if (successor) {
    const summary = `you renamed ${name} to ${successor.name}`;
    return { summary, fate: "gone", stopsWriters: true, place: datasetPlace(successor), isEdit };
  }
  const isLoaded = after !== undefined && after.writes.length > 0;
  if (before.definition && !after?.definition) {
    if (before.definition.by === "columns" || isLoaded)
      return { summary: `you removed the definition of ${name}`, ...doubtful };
    return { summary: `you removed the SQL that makes ${name}`, fate: "gone", stopsWriters: false, isEdit };
  }
  return before.writes.length > 0 && !isLoaded
    ? { summary: `you removed the last statement that loads ${name}`, ...doubtful }
    : undefined;
}
