import { compare } from "../../src/delta/compare.js";
import { analyzeFiles } from "../../src/lineage/analyze.js";
import { inputsUnder } from "../../src/sources/inputs.js";

/** SQL by path; a bare text is the file `a.sql`. */
export type Files = string | Record<string, string | null>;

function textsOf(files: Files) {
  const entries = Object.entries(typeof files === "string" ? { "a.sql": files } : files);
  return new Map(entries.filter(([, text]) => text !== null));
}

function analysisOf(texts, { options = {}, schemas = {} }) {
  const columnsOf = (names) => names.map((name) => ({ name, type: "int", partition: false, comment: null }));
  const known = new Map(Object.entries(schemas).map(([table, names]) => [table, columnsOf(names)]));
  const isIncluded = inputsUnder(options);
  return analyzeFiles([...texts].filter(([path]) => isIncluded(path)).map(([path, text]) => ({ path, text })), options, known);
}

/**
 * The review of an edit, from two full analyses. `edit` has the files that differ, with null for a deleted one.
 * `settings` has `options`, `schemas` (column names by table) and `taggedElsewhere`; its `older` has those that differed before.
 */
export async function reviewOf(files: Files, edit: Files, settings = {}) {
  const oldTexts = textsOf(files);
  const texts = textsOf(typeof edit === "string" ? edit : { ...Object.fromEntries(oldTexts), ...edit });
  const before = await analysisOf(oldTexts, { ...settings, ...settings.older });
  const after = await analysisOf(texts, settings);
  const parsed = [...new Set([...oldTexts.keys(), ...texts.keys()])].sort();
  const edited = parsed.filter((path) => oldTexts.get(path) !== texts.get(path));
  const changed = settings.older ? parsed : edited;
  const { options = {}, taggedElsewhere } = settings;
  const delta = compare({ before, after, files: { changed, parsed }, edited: new Set(edited), texts, olderTexts: oldTexts, options, taggedElsewhere });
  return { delta, before, after, texts, olderTexts: oldTexts, outside: null };
}

/** `default.t.a` as `t.a`. */
export function shortName({ dataset, column }) {
  return (column === undefined ? dataset : `${dataset}.${column}`).replace(/^(default|public)\./, "");
}

/** Each finding as "error missing-column v.sql:1". */
export async function findingsOf(files: Files, edit: Files, settings = {}) {
  const { delta } = await reviewOf(files, edit, settings);
  return delta.findings.map(({ severity, code, file, line }) => `${severity} ${code} ${file}:${line}`);
}
