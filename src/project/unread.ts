import { append } from "../collections/keyed.js";
import type { Diagnostic } from "../lineage/model.js";
import { count } from "../report/wording.js";
import { runnerSuggestedBy, seemsToWrite } from "../sources/hosts/unread.js";
import { inputsUnder } from "../sources/inputs.js";
import { kindsOf, kindsWithExtension } from "../sources/kinds.js";
import { plainSql } from "../sources/sql/kind.js";
import { CODES, type Code } from "../sql/codes.js";
import type { Options } from "./config/options.js";
import { storeAt } from "./files/sources.js";
import type { Project } from "./project.js";

/** A sentence, and the cases that it is about. */
export interface Advice {
  readonly sentence: string;
  readonly cases: readonly string[];
}

const REASONS: Partial<Record<Code, string>> = {
  "syntax-error": "with a syntax error",
  unsupported: "in a form that is not supported",
  "unread-sql": "handed to a call that is not known to run SQL",
  "dynamic-sql": "known only at run time",
  "unresolved-variable": "missing a variable's value",
  "unread-source": "in a file that was not found",
  "limit-exceeded": "over a size limit",
};

/** The SQL that was found and not read, by file and reason, and the setting that would read more. */
export function unreadSql(diagnostics: readonly Diagnostic[]): Advice[] {
  const unread = diagnostics.filter(leavesSqlUnread);
  const byFile = new Map<string, string[]>();
  for (const { file, code } of unread) append(byFile, file, REASONS[code] ?? "in a file that cannot be read");
  const files = [...byFile]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([file, reasons]) => `${file}: ${tally(reasons)}`);
  const runners = [...new Set(unread.flatMap(({ message }) => runnerSuggestedBy(message) ?? []))];
  return [
    {
      sentence: `SQL that was found and not read in full, at ${count(unread.length, "place")} in ${count(byFile.size, "file")}:`,
      cases: files,
    },
    {
      sentence: "If those calls run SQL, add this to the configuration:",
      cases: runners.length > 0 ? [`runners: { ${runners.join(", ")} }`] : [],
    },
  ].filter(({ cases }) => cases.length > 0);
}

/** A variable in a table's name leaves its statement readable. */
function leavesSqlUnread({ code, subject }: Diagnostic): boolean {
  return code === "unresolved-variable" ? !subject : code in REASONS || CODES[code].category === "unread";
}

function tally(reasons: readonly string[]): string {
  return [...new Set(reasons)]
    .map((reason) => `${reasons.filter((each) => each === reason).length} ${reason}`)
    .join(", ");
}

/** The scripts, notebooks and programs that would be read without `include`. Only their words are looked at. */
export function leftOutByInclude(project: Project, options: Options): Advice[] {
  if (!options.include) return [];
  const byDefault = { ...options, include: undefined };
  const [isIncluded, isDefault] = [inputsUnder(options), inputsUnder(byDefault)];
  const store = storeAt(project, { kind: "working-tree" }, byDefault);
  const others = store.paths().filter((path) => isDefault(path) && !isIncluded(path));
  const cases = store
    .read(others.filter((path) => kindsWithExtension(path).some((kind) => kind !== plainSql)))
    .filter((file) => kindsOf(file, options, "found").some((kind) => kind !== plainSql) && seemsToWrite(file.text))
    .map(({ path }) => path)
    .sort();
  const sentence = `\`include\` leaves out ${count(cases.length, "file")} in which a script, notebook or program seems to write tables. Add each to \`include\` to have it read, or to \`exclude\` to silence this:`;
  return cases.length > 0 ? [{ sentence, cases }] : [];
}
