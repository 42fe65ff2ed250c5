import type { Cursor } from "../sql/cursor.js";
import { parseStatements } from "../sql/parse.js";
import type { Problem } from "../sql/script.js";
import type { MappedText } from "./mapped-text.js";
import { scriptOf, type ParsedScript } from "./script.js";
import { languageOf, withoutSecrets } from "./secrets.js";

interface Reading {
  /** Whether it is the only text that can be run there, and all of it is known. */
  readonly isCertain: boolean;
  readonly context: Cursor["context"];
}

/** SQL that a script puts together and runs. */
export function parseDynamic(
  { text, locate }: MappedText,
  outer: ParsedScript,
  { isCertain, context }: Reading,
): ParsedScript {
  const { settings, path, runs } = outer;
  const parsed = parseStatements(text, settings.dialect, context);
  const secrets = outer.secrets.inBuilt(text, languageOf(settings.dialect));
  const problems = isCertain ? parsed.problems : parsed.problems.map(excused);
  const traits = { isPieced: true, variant: isCertain ? null : "assumed" } as const;
  const script = scriptOf({ text, locate, problems, hidden: [], whole: true }, settings, traits);
  return {
    ...script,
    path,
    runs,
    secrets,
    statements: parsed.statements.map((each) => withoutSecrets(each, secrets)),
  };
}

function excused(problem: Problem): Problem {
  if (problem.code !== "syntax-error") return problem;
  const message =
    "Part of this dynamic SQL is known only at run time, so it cannot be read and what it writes is unknown.";
  return { severity: "warning", code: "dynamic-sql", message, offset: problem.offset };
}
