import { qualified } from "../../delta/revision.js";
import type { Column, Dataset, Lineage } from "../../lineage/model.js";
import { excerpt } from "../excerpt.js";
import { count } from "../wording.js";
import { abridged, indented, padderOf, paragraphs } from "./layout.js";
import { drawn, type Screen } from "./screen.js";
import { terminalSafe, type TextStyle } from "./terminal.js";

const LONGEST_EXPRESSION = 100;
const MOST_FILES = 3;
/** An expression that is only a column's name says no more than its source does. */
const PLAIN_COLUMN = /^[\w.*`"\u00a1-\uffff]+$/;

/** The datasets that the SQL makes, each with its columns and their sources; then those that it only reads. */
export async function* lineageAsText({ datasets }: Lineage, style: TextStyle): AsyncGenerator<string> {
  const made = datasets.filter(({ kind }) => kind !== "external");
  const external = datasets.filter(({ kind }) => kind === "external");
  const columns = made.reduce((sum, dataset) => sum + dataset.columns.length, 0);
  const onlyRead = external.length > 0 ? `, and ${external.length} only read` : "";
  const total = `${count(made.length, "dataset")} with ${count(columns, "column")}${onlyRead}`;
  for (const dataset of made) yield await drawn(style, (screen) => `${paragraphs([datasetLines(dataset, screen)])}\n`);
  yield await drawn(style, (screen) => paragraphs([externalLines(external, screen), [total]]));
}

function datasetLines(dataset: Dataset, screen: Screen): string[] {
  const { name, kind, files, upstreams, columns, complete, uses } = dataset;
  const labelled = (label: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${screen.dim(label)} ${terminalSafe(names.join(", "))}`] : [];
  const notes = [
    ...(columns.some(({ assumed }) => assumed)
      ? ["? this name is assumed from the query, because the table's columns are unknown"]
      : []),
    ...(complete ? [] : ["… it may have other columns"]),
  ];
  return [
    `${screen.bold(terminalSafe(name))}  ${screen.dim(terminalSafe(`${kind}, ${abridged(files, MOST_FILES)}`))}`,
    ...indented([
      ...labelled("reads", upstreams),
      ...labelled("rows depend on", uses.map(qualified)),
      ...indented([...columnLines(columns, screen), ...notes.map((note) => screen.dim(note))]),
    ]),
  ];
}

function columnLines(columns: readonly Column[], screen: Screen): string[] {
  const labelOf = ({ name, assumed }: Column): string => terminalSafe(name) + (assumed ? "?" : "");
  const typeOf = ({ type }: Column): string => terminalSafe(type ?? "");
  const [padLabel, padType] = [padderOf(columns.map(labelOf), screen), padderOf(columns.map(typeOf), screen)];
  return columns.map((column) => {
    const cells = [padLabel(labelOf(column)), screen.cyan(padType(typeOf(column)))];
    return [...cells, ...originOf(column, screen)].filter((cell) => cell !== "").join("  ");
  });
}

function originOf({ sources, derivations }: Column, screen: Screen): string[] {
  const computed = derivations.filter((each) => each.sources.length === 0 || !PLAIN_COLUMN.test(each.expression));
  const expressions = [...new Set(computed.map(({ expression }) => expression))].join("; ");
  return [
    sources.length > 0 ? `← ${terminalSafe(sources.map(qualified).join(", "))}` : "",
    expressions === "" ? "" : screen.dim(`= ${terminalSafe(excerpt(expressions, LONGEST_EXPRESSION))}`),
  ];
}

function externalLines(datasets: readonly Dataset[], screen: Screen): string[] {
  if (datasets.length === 0) return [];
  const names = datasets.map(({ name }) => terminalSafe(name));
  const pad = padderOf(names, screen);
  const lines = datasets.map(({ name, columns }) => {
    const names = columns.map((column) => column.name).join(", ");
    return `${pad(terminalSafe(name))}  ${screen.dim(terminalSafe(names))}`;
  });
  return [screen.bold("Read here, made elsewhere"), ...indented(lines)];
}
