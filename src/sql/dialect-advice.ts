import { type Dialect, dialectNames } from "./dialect.js";
import { dialectNamed } from "./dialects/index.js";
import { parseStatements } from "./parse.js";
import type { Problem } from "./script.js";
import type { Syntax } from "./traits/syntax.js";
import type { Statement } from "./tree/statement.js";
import { signsIn } from "./dialects/signs.js";

/** Longer files get no advice: it may take a parse for each dialect. */
const MAX_LENGTH = 500_000;
/** Enough of the failing statement to see whether another dialect gets past the error. */
const LOOKAHEAD = 10_000;
const MAX_SUGGESTIONS = 3;

/** Valid somewhere, but more often a slip than a sign of that engine. */
const FORGIVING: ReadonlySet<Syntax> = new Set(["trailing-commas", "empty-select", "optional-semicolons"]);

/** The problems, with a word on the first syntax error if the file looks written for another engine. */
export function withDialectAdvice(
  { statements, problems }: { readonly statements: readonly Statement[]; readonly problems: readonly Problem[] },
  text: string,
  dialect: Dialect,
): readonly Problem[] {
  const error = problems.find(({ code }) => code === "syntax-error");
  const failed = error && statements.findLast(({ start }) => start <= error.offset);
  if (!failed || text.length > MAX_LENGTH) return problems;
  const excerpt = text.slice(failed.start, error.offset + LOOKAHEAD);
  const others = dialectNames.filter((name) => name !== dialect.name).map(dialectNamed);
  const signs = signsIn(text.slice(failed.start, failed.end));
  const isForeign = signs.some((dialects) => !dialects.includes(dialect.name));
  const givenAway = isForeign ? others.filter(({ name }) => signs.every((dialects) => dialects.includes(name))) : [];
  const likely =
    givenAway.length > 0
      ? givenAway
      : others.filter((other) => knowsBetter(other, dialect, excerpt, error.offset - failed.start));
  const choice = likely
    .filter((other) => readsAll(text, other))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name)
    .join(", ")
    .replace(/, (?=\w+$)/, " or ");
  if (choice === "") return problems;
  const advice = `The whole file is valid as ${choice}. If that is its engine, set "dialect" in lineage-delta.yml, for all files or under "overrides".`;
  return problems.with(problems.indexOf(error), { ...error, message: `${error.message} ${advice}` });
}

/** Whether a dialect gets past the error because it knows the construct, not because it lets more through. */
function knowsBetter(other: Dialect, own: Dialect, excerpt: string, offset: number): boolean {
  // A grammar that is not whole passes over options that it does not know, and so over typos among them.
  const isAmongOptions =
    /^\s*(?:create|alter|insert)\b/i.test(excerpt) && !/\bselect\b/i.test(excerpt.slice(0, offset));
  if (isAmongOptions && other.syntax.has("unlisted-options")) return false;
  const syntax = new Set([...other.syntax].filter((construct) => !FORGIVING.has(construct)));
  const strict = { ...other, syntax, reserved: new Set([...other.reserved, ...own.reserved]) };
  return parseStatements(excerpt, strict).problems.every((problem) => problem.offset > offset);
}

/** Where the grammar is whole, a warning is about something else: dynamic SQL, a variable. */
function readsAll(text: string, dialect: Dialect): boolean {
  const { statements, problems } = parseStatements(text, dialect);
  return statements.length > 0 && problems.every(({ severity }) => severity === "warning" && dialect.wholeGrammar);
}
