import { addNew } from "./collections/sets.js";
import { resolveScripts } from "./lineage/analyze.js";
import { lineageOf } from "./lineage/assembly/analysis-of.js";
import type { Lineage } from "./lineage/model.js";
import type { Options } from "./project/config/options.js";
import { validateOptions } from "./project/config/validate.js";
import { Extractor } from "./sources/extractor.js";
import { storeOf, type SourceFile } from "./sources/file.js";
import { givenInputsUnder } from "./sources/inputs.js";
import { projectKindsWithExtension } from "./sources/kinds.js";

export type { Change, ChangeKind, Delta, Exposure, Finding, Impact } from "./delta/model.js";
export type { Column, ColumnRef, Dataset, Derivation, Diagnostic, Lineage } from "./lineage/model.js";
export type { Options };

const NO_OPTIONS: Options = {};
const NOT_FILES = "Invalid files: they must be a list of { path, text }, both strings.";

/** The lineage of some SQL files. Faults in the SQL are diagnostics; a wrong argument rejects with a `TypeError`. */
export async function analyze(
  files: readonly { path: string; text: string }[],
  options: Options = NO_OPTIONS,
): Promise<Lineage> {
  const valid = options === NO_OPTIONS ? options : validOptions(options);
  const given = validFiles(files);
  const paths = given.map(({ path }) => path).filter(givenInputsUnder(valid));
  const isChosen = (path: string): boolean => !!valid.include || projectKindsWithExtension(path).length === 0;
  const extractor = new Extractor(storeOf(given), valid, isChosen);
  return lineageOf(await resolveScripts(await extractor.extract(paths), undefined, { discardsTrees: true }));
}

function validOptions(options: unknown): Options {
  const result = validateOptions(options);
  if ("mistake" in result) throw new TypeError(`Invalid options: ${result.mistake.message}`);
  return result.options;
}

function validFiles(files: unknown): SourceFile[] {
  if (!Array.isArray(files)) throw new TypeError(NOT_FILES);
  const paths = new Set<string>();
  const copies: SourceFile[] = [];
  for (const file of files) {
    if (!isFile(file)) throw new TypeError(NOT_FILES);
    const { path, text } = file;
    if (!addNew(paths, path)) throw new TypeError(`Invalid files: ${path} is there twice.`);
    copies.push({ path, text });
  }
  return copies;
}

function isFile(value: unknown): value is SourceFile {
  if (typeof value !== "object" || value === null || !("path" in value) || !("text" in value)) return false;
  return typeof value.path === "string" && typeof value.text === "string";
}
