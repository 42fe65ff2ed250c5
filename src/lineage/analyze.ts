import { Extractor, standalone, type Extraction } from "../sources/extractor.js";
import { storeOf, type SourceFile } from "../sources/file.js";
import type { LineageOptions } from "../sources/options.js";
import { parseAll, type Queries } from "../sources/parse.js";
import type { ParsedScript } from "../sources/script.js";
import { discardTree } from "../sources/spared-trees.js";
import type { Analysis, KnownSchemas } from "./analysis.js";
import { analysisOf } from "./assembly/analysis-of.js";
import type { AssemblyOptions } from "./assembly/dataset.js";
import { resolverOf, type Resolution } from "./catalog/resolve-runs.js";
import type { Run, Step } from "./catalog/run.js";
import { answerInquiries } from "./inquiries.js";
import { compareNaturally } from "./order.js";
import { writtenUsages } from "./query/model/usage.js";
import { planRuns } from "./routines/plan/runs.js";

const NO_SCHEMAS: KnownSchemas = new Map();

/** In characters of SQL. Up to here, trees cost less to keep than to parse again. */
export const ROOM_FOR_TREES = 5_000_000;

/** For files that are all at hand, and all inputs. */
export async function analyzeFiles(
  files: readonly SourceFile[],
  options: LineageOptions,
  knownSchemas?: KnownSchemas,
): Promise<Analysis> {
  const extractor = new Extractor(storeOf(files), options, () => true);
  return analyzeScripts(await extractor.extract(files.map(({ path }) => path)), knownSchemas);
}

export interface AnalysisOptions extends AssemblyOptions {
  /** Lets a large analysis free the syntax trees, so that another has to parse the inputs again. */
  readonly discardsTrees?: boolean;
}

export async function analyzeScripts(
  inputs: readonly Extraction[],
  knownSchemas?: KnownSchemas,
  options: AnalysisOptions = {},
): Promise<Analysis> {
  const discardsColumns = options.discardsColumns && isLarge(inputs);
  return analysisOf(await resolveScripts(inputs, knownSchemas, options), { discardsColumns });
}

export async function resolveScripts(
  inputs: readonly Extraction[],
  knownSchemas = NO_SCHEMAS,
  { discardsTrees }: AnalysisOptions = {},
): Promise<Resolution> {
  const discards = discardsTrees && isLarge(inputs);
  const { resolver, answered } = await answerInquiries(standalone(inputs), async (current) =>
    resolverOf(await runsOf(current, discards ? "shelved" : "kept"), knownSchemas),
  );
  if (!discards) return resolver.resolveAll();
  // An input that an answer has replaced was parsed too, and may lack its queries.
  for (const input of [...inputs, ...answered]) input.parsed = null;
  return resolver.resolveAll(release);
}

/** Without the longest script, whose tree is in memory at some time either way. */
function isLarge(inputs: readonly Extraction[]): boolean {
  let [length, longest] = [0, 0];
  for (const { scripts } of inputs) {
    for (const { text } of scripts) {
      length += text.length;
      longest = Math.max(longest, text.length);
    }
  }
  return length - longest > ROOM_FOR_TREES;
}

function release({ statement, isInner, run, result }: Step): void {
  // Other steps may share a routine's statements.
  if (isInner || run.isProcedural || !result) return;
  discardTree(statement);
  for (const usage of writtenUsages(result.usage)) usage.trim();
}

export async function runsOf(inputs: readonly Extraction[], queries?: Queries): Promise<Run[]> {
  return planRuns((await parseAll(inputs, queries)).sort(compareScripts));
}

/** The order in which their changes to tables apply. */
function compareScripts(left: ParsedScript, right: ParsedScript): number {
  if (left.settings.migration !== right.settings.migration) return left.settings.migration ? -1 : 1;
  return compareNaturally(left.settings.sortsAs ?? left.path, right.settings.sortsAs ?? right.path);
}
