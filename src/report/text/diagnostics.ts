import { fileAndLine } from "../../delta/findings/context.js";
import { isLimitation } from "../../delta/findings/index.js";
import type { Finding } from "../../delta/model.js";
import type { Place } from "../../sql/tree/span.js";
import { append } from "../../collections/keyed.js";
import type { LineShower } from "../../secrets/files.js";
import { type Group, groupWarnings } from "../groups.js";
import { capRepeats } from "../repeats.js";
import { count } from "../wording.js";
import { codeFrame } from "./frame.js";
import { abridged, indented, paragraphs, remainder } from "./layout.js";
import { drawn, type Screen } from "./screen.js";
import { terminalSafe, type TextStyle } from "./terminal.js";

const MOST_WARNINGS_OF_A_CODE = 5;
const MOST_PLACES = 3;
/** A review stays short, while `show` names every variable and table. */
const MOST_TOPICS = { change: 4, migration: Infinity };
const MOST_FRAMES = 200;

/** Where nothing is compared, only a migration is ever named as a cause. */
type Cause = "change" | "migration";

/** Every one of them but repeats, as a compiler prints them, with the warnings in groups. */
export function diagnosticsAsText(
  diagnostics: readonly Finding[],
  lineAt: LineShower,
  style: TextStyle,
): Promise<string> {
  return drawn(style, (screen) => paragraphs(allOf(groupWarnings(diagnostics), "migration", lineAt, screen)));
}

/** Every error but repeats, and the first few groups of warnings of each code: those about gaps in what is known get no frame. */
export function findingParagraphs(findings: readonly Finding[], lineAt: LineShower, screen: Screen): string[][] {
  const groups = groupWarnings(findings);
  const warningsByCode = new Map<string, Group[]>();
  for (const group of groups) if (group.severity === "warning") append(warningsByCode, group.code, group);
  const errorFindings = groups.filter(({ severity }) => severity === "error");
  const errors = allOf(errorFindings, "change", lineAt, screen);
  const warnings = [...warningsByCode].flatMap(([code, all]) => {
    const first = all.slice(0, MOST_WARNINGS_OF_A_CODE);
    const rest = remainder(all, MOST_WARNINGS_OF_A_CODE, `${code} warning`).map((line) => screen.dim(line));
    if (first.every(isLimitation))
      return [[...first.flatMap((warning) => unframed(warning, "change", screen)), ...rest]];
    return [...first.map((warning) => framed(warning, "change", lineAt, screen)), rest];
  });
  return [...errors, ...warnings];
}

/** "1 error" and "2 warnings", for those that there are. */
export function tallyOf(diagnostics: readonly Finding[], screen: Screen): string[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  return [
    ...(errors > 0 ? [screen.red(count(errors, "error"))] : []),
    ...(warnings > 0 ? [screen.yellow(count(warnings, "warning"))] : []),
  ];
}

/** Nobody reads thousands of code frames, so those past the first few hundred take one line each. */
function allOf(all: readonly Group[], causedBy: Cause, lineAt: LineShower, screen: Screen): string[][] {
  const findings = capRepeats(all);
  const first = findings.slice(0, MOST_FRAMES).map((finding) => framed(finding, causedBy, lineAt, screen));
  return [...first, findings.slice(MOST_FRAMES).flatMap((finding) => unframed(finding, causedBy, screen))];
}

function framed(finding: Group, causedBy: Cause, lineAt: LineShower, screen: Screen): string[] {
  const frameAt = (place: Place, paint: (mark: string) => string): string[] => {
    const shown = lineAt(place);
    return shown ? codeFrame(shown.text, { line: place.line, column: shown.column }, screen, paint) : [];
  };
  const { cause } = finding;
  const note = cause && `${location(cause, screen)} ${screen.cyan("note:")} the ${causedBy} is here`;
  return [
    headline(finding, screen),
    ...frameAt(finding, paintOf(finding, screen)),
    ...otherPlaces(finding, MOST_TOPICS[causedBy], screen),
    ...(cause && note ? [note, ...frameAt(cause, screen.cyan)] : []),
  ];
}

function unframed(group: Group, causedBy: Cause, screen: Screen): string[] {
  return [headline(group, screen), ...otherPlaces(group, MOST_TOPICS[causedBy], screen)];
}

function otherPlaces({ others }: Group, most: number, screen: Screen): string[] {
  const lines = others.slice(0, most).map(({ topic, places }) => {
    const lead = topic === null ? "also" : `the same for ${topic}`;
    return terminalSafe(`${lead} at ${abridged(places.map(fileAndLine), MOST_PLACES)}`);
  });
  return indented([...lines, ...remainder(others, most, "such warning")].map((line) => screen.dim(line)));
}

function headline(finding: Finding, screen: Screen): string {
  const severity = paintOf(finding, screen)(`${finding.severity}:`);
  return `${location(finding, screen)} ${severity} ${terminalSafe(finding.message)} ${screen.dim(`[${finding.code}]`)}`;
}

function location({ file, line, column }: Place, screen: Screen): string {
  return screen.bold(terminalSafe(`${file}:${line}:${column}:`));
}

function paintOf({ severity }: Finding, screen: Screen): (text: string) => string {
  return severity === "error" ? screen.red : screen.yellow;
}
