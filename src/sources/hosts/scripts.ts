import { coded } from "../../sql/codes.js";
import { remembered } from "../../collections/keyed.js";
import { dialectNamed } from "../../sql/dialects/index.js";
import type { SourceFile } from "../file.js";
import { type MappedText, TextBuilder } from "../mapped-text.js";
import { type Script, scriptOf } from "../script.js";
import { forwardToRun } from "../migrations/forward.js";
import type { FileSettings } from "../settings.js";
import { expandInTurn } from "../sql/expand.js";
import { expandWithGuesses } from "../sql/guesses.js";
import { forEveryBranch } from "../sql/template.js";
import { type Alternatives, consistentRuns } from "../strings/alternatives.js";
import { placeOf, Text } from "../strings/text.js";
import { dialectOfCall } from "./dialects.js";
import type { Host } from "./host.js";
import { placesOf } from "./paths.js";
import type { Notice, Session, Submission } from "./sink.js";
import { unreadNotices } from "./unread.js";

/** Of a text that is not read, enough to tell what it is about. */
const SAMPLE_LENGTH = 1_000_000;

const MAX_LONG_WAYS = 16;
const MAX_WAYS_LENGTH = 500_000;

/** One script for each session, each way through its branches and each configured set of variables; then the warnings. */
export function scriptsOf(host: Host): Script[] {
  const scripts = new Map<string, Script>();
  for (const [session, submissions] of host.sink.sessions) {
    for (const run of affordableRuns(submissions, host)) {
      for (const script of scriptsOfRun(run, session, host)) {
        const { dialect, defaultDatabase } = script.settings;
        const { file, line, column } = script.locate(0);
        const start = `${dialect.name} ${defaultDatabase} ${file}:${line}:${column}`;
        const first = scripts.get(start) ?? script;
        // Branches often differ only in what does not reach the SQL. Hashing a long text is slow, so a key has it only if needed.
        scripts.set(first.text === script.text ? start : `${start} ${script.text}`, script);
      }
    }
  }
  const notices = [...host.sink.notices, ...unreadNotices(host)];
  return notices.length === 0 ? [...scripts.values()] : [...scripts.values(), scriptOfNotices(notices, host)];
}

/** Each way repeats the SQL that they share, so very many ways through a long job are cut short. */
function affordableRuns(submissions: Alternatives<Submission>, host: Host): Submission[][] {
  const runs = consistentRuns(submissions);
  let length = 0;
  const count = runs.findIndex((run, index) => {
    for (const each of run) length += each.kind === "text" ? each.sql.value.length : 0;
    return index >= MAX_LONG_WAYS && length > MAX_WAYS_LENGTH;
  });
  if (count < 0) return runs;
  const message = `Only ${count} of the ${runs.length} combinations of this file's branches are read, so what the others write is unknown. Split it, or exclude it.`;
  host.sink.giveUp("limit-exceeded", message, { origin: host.source, offset: 0 });
  return runs.slice(0, count);
}

function scriptsOfRun(run: readonly Submission[], session: Session, host: Host): Script[] {
  const parts = run.flatMap((each): (MappedText | SourceFile)[] =>
    each.kind === "text" ? [textToRun(each.sql, host)] : fileToRun(each.path, host),
  );
  if (parts.length === 0) return [];
  // A file keeps the settings that the configuration gives it, wherever it is run from.
  const file = parts.findLast((part) => "path" in part);
  const own = file ? host.files.settingsOf(file.path) : host.settings;
  const database = session.database?.written ?? "";
  const isPlainName = database === "" || /^[\p{L}\w-]+$/u.test(database);
  const spot = session.database?.spot;
  if (spot && !isPlainName) parts.unshift(Text.inserted(`USE ${database}`, spot).mapped(host.source));
  const settings = settingsFor(own, session, isPlainName ? database : "");
  const { dialect } = settings;
  const fileAt = (path: string): SourceFile | undefined => forwardToRun(path, host.files);
  const sets = own.variableSets.some((set) => set.size > 0) ? own.variableSets : host.settings.variableSets;
  return sets.flatMap((configured) => {
    const stated = [...valuesOf(session.defaults), ...configured, ...valuesOf(session.variables)];
    return forEveryBranch((assumptions) => {
      const guessed = expandWithGuesses(file ?? { path: host.path, text: "" }, settings, (guesses) => {
        const vars = new Map([...(guesses ?? []), ...stated]);
        return expandInTurn(parts, host, { dialect, vars, doubledQuotes: own.doubledQuotes, fileAt, assumptions });
      });
      return scriptOf(guessed.expansion, guessed.settings, { isPieced: true });
    });
  });
}

/** A variable that only hands on an unknown one of its own name leaves room for a configured value. */
function valuesOf(variables: Session["variables"]): [string, string][] {
  if (!variables?.size) return [];
  const values = [...variables].map(([name, { written }]): [string, string] => [name, written]);
  return values.filter(([name, value]) => value !== `\${${name}}`);
}

/** Scripts with equal settings share one object, by which later stages keep their work. */
const variantsOf = remembered(
  new WeakMap<FileSettings, Map<string, FileSettings>>(),
  () => new Map<string, FileSettings>(),
);

function settingsFor(settings: FileSettings, { dialect: given, catalog }: Session, database: string): FileSettings {
  const isNamed = given === null || typeof given === "string";
  const calledDialect = isNamed ? given : given.name;
  const dialect = isNamed ? dialectNamed(dialectOfCall(given, settings.dialect.name)) : given;
  // The configured default is a database of the configured platform.
  const configured = dialect.platform === settings.dialect.platform ? settings.defaultDatabase : null;
  const defaultDatabase = (dialect.quotedNamesKeepCase ? database : database.toLowerCase()) || configured;
  const own = { calledDialect, defaultDatabase, database: settings.database ?? catalog?.known ?? null };
  const key = `${isNamed} ${calledDialect} ${defaultDatabase ?? ""}\0${own.database ?? "\0"}`;
  return remembered(variantsOf(settings), () => ({ ...settings, ...own, dialect }))(key);
}

function textToRun(sql: Text, host: Host): MappedText {
  for (const origin of host.filesRead.size > 0 ? sql.origins : []) {
    const path = host.filesRead.get(origin);
    if (path !== undefined) host.files.toRun(path);
  }
  return sql.mapped(host.source);
}

function fileToRun(path: Text, host: Host): SourceFile[] {
  const { spot } = path;
  if (!spot) return [];
  for (const place of new Set([placeOf(spot).file, host.path].flatMap((from) => placesOf(path, from)))) {
    const file = forwardToRun(place, host.files);
    if (file) return [file];
  }
  const message = `${path.written} is run here but was not found in the project, so what it reads and writes is unknown. Check its path.`;
  host.sink.warn("unread-source", message, spot);
  return [];
}

/** A script without SQL: a space for each warning, which carries its place. */
function scriptOfNotices(notices: readonly Notice[], host: Host): Script {
  const spaces = new TextBuilder();
  const problems = notices.map(({ code, message, spot }, offset) => {
    spaces.insert(" ", spot.origin, spot.offset);
    return { ...coded(code), message, offset };
  });
  const hidden = notices.flatMap(({ unread }, offset) =>
    unread === undefined ? [] : [{ text: wordsIn(unread), offset }],
  );
  return scriptOf({ ...spaces.finish(host.source), problems, hidden, whole: hidden.length === 0 }, host.settings);
}

/** They tell a review which tables the text may be about. As a mere list they name no target, since it may never run. */
function wordsIn(text: string): string {
  return [...new Set(text.slice(0, SAMPLE_LENGTH).match(/[\p{L}\w]+/gu))].join();
}
