import { coded } from "../sql/codes.js";
import { withDialectAdvice } from "../sql/dialect-advice.js";
import type { Dialect } from "../sql/dialect.js";
import type { SecondReader } from "../sql/foreign/second-reader.js";
import { parseStatements, type Parsed } from "../sql/parse.js";
import { HIDDEN_MARK } from "../sql/script.js";
import { hiddenTargetsOf } from "../sql/recovery/targets.js";
import { coveredBy } from "../sql/tree/span.js";
import type { Statement } from "../sql/tree/statement.js";
import { withBuilds } from "./builds.js";
import type { Extraction } from "./extractor.js";
import { MISREAD, withMisreadBytes } from "./misread-bytes.js";
import type { HiddenText, ParsedScript, Script } from "./script.js";
import { secretsOf, withoutSecrets } from "./secrets.js";
import { shelveQueries } from "./spared-trees.js";
import { excuseUnknownPieces } from "./unknown-pieces.js";

/** A shelved query is parsed again when it is needed. */
export type Queries = "kept" | "shelved";

export async function parseAll(extractions: readonly Extraction[], queries: Queries = "kept"): Promise<ParsedScript[]> {
  for (const extraction of extractions) {
    if (extraction.parsed) continue;
    const scripts: ParsedScript[] = [];
    for (const script of extraction.scripts) {
      const { text, settings } = script;
      const first = parseStatements(text, settings.dialect);
      const secondReader = first.statements.some(isUnreadable) && (await secondReaderOf(settings.dialect));
      const parsed = finished(script, secondReader ? reread(first, text, secondReader) : first, extraction);
      if (queries === "shelved" && parsed.statements === first.statements) shelveQueries(parsed);
      scripts.push(parsed);
    }
    extraction.parsed = scripts;
  }
  return extractions.flatMap(({ parsed }) => parsed ?? []);
}

function isUnreadable({ kind }: Statement): boolean {
  return kind === "unreadable";
}

async function secondReaderOf(dialect: Dialect): Promise<SecondReader | null> {
  return dialect.wholeGrammar ? null : (await import("../sql/foreign/second-reader.js")).loadSecondReader(dialect);
}

function finished(script: Script, first: Parsed, { path, runs, origins }: Extraction): ParsedScript {
  const {
    text,
    locate,
    hidden,
    whole,
    suppressions,
    settings,
    isPieced,
    mayBeQuery,
    builds,
    variant,
    inquiry,
    consumer,
  } = script;
  const { dialect } = settings;
  let parsed = text.includes(MISREAD) ? withMisreadBytes(first, text, dialect) : first;
  if (builds.length > 0) parsed = { ...parsed, statements: withBuilds(parsed.statements, script) };
  if (text.includes(HIDDEN_MARK)) parsed = excuseTemplates(parsed, text);
  if (hidden.length > 0) parsed = withHidden(parsed, hidden, dialect);
  if (isPieced && parsed.problems.length > 0) parsed = excuseUnknownPieces(parsed, text, dialect);
  const secrets = secretsOf(script, origins);
  const statements = secrets.isEmpty
    ? parsed.statements
    : parsed.statements.map((each) => withoutSecrets(each, secrets));
  const problems =
    parsed.problems.length === 0 ? script.problems : [...script.problems, ...withDialectAdvice(parsed, text, dialect)];
  return {
    text,
    locate,
    problems,
    hidden,
    whole,
    suppressions,
    settings,
    isPieced,
    mayBeQuery,
    builds,
    variant,
    inquiry,
    consumer,
    path,
    runs,
    statements,
    secrets,
  };
}

function reread(parsed: Parsed, text: string, secondReader: SecondReader): Parsed {
  const statements = parsed.statements.map(
    (statement) => (statement.kind === "unreadable" ? secondReader(text, statement) : null) ?? statement,
  );
  const isRead = coveredBy(statements.filter((statement, index) => statement !== parsed.statements[index]));
  return { statements, problems: parsed.problems.filter((problem) => !isRead(problem.offset)) };
}

/** A statement that lacks some of what its template would print may be sound, so its failure is no error. */
function excuseTemplates({ statements, problems }: Parsed, text: string): Parsed {
  const isTemplated = coveredBy(
    statements.filter(({ start, end }) => text.slice(start, end).includes(`\${${HIDDEN_MARK}`)),
  );
  const message =
    "Part of this statement comes from a template tag whose output is unknown, so it cannot be read and what it writes is unknown.";
  return {
    statements,
    problems: problems.map((problem) =>
      problem.code === "syntax-error" && isTemplated(problem.offset)
        ? { ...coded("unsupported"), message, offset: problem.offset }
        : problem,
    ),
  };
}

/** What hidden statements may write is unknown, not removed. */
function withHidden({ statements, problems }: Parsed, hidden: readonly HiddenText[], dialect: Dialect): Parsed {
  const unread = hidden
    .map((part): Statement & { kind: "unreadable" } => ({
      kind: "unreadable",
      start: part.offset,
      end: part.offset,
      ...hiddenTargetsOf(part.text, part.offset, dialect),
    }))
    .filter(({ mayDefine, mayWrite }) => mayDefine.length + mayWrite.length > 0);
  return { statements: [...statements, ...unread].sort((a, b) => a.start - b.start), problems };
}
