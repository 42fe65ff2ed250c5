import { qualified } from "../../delta/revision.js";
import { type Column, type ColumnRef, type Dataset, type Lineage } from "../../lineage/model.js";
import { appended } from "../../sql/lists.js";
import { excerpt } from "../excerpt.js";
import { count } from "../wording.js";
import { abridged, indented, padded, paragraphs } from "./layout.js";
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
  let columns = 0;
  for (const dataset of made) {
    columns += dataset.columns.length;
    yield await drawn(style, (screen) => `${paragraphs([datasetLines(dataset, screen)])}\n`);
  }
  const onlyRead = external.length > 0 ? `, and ${external.length} only read` : "";
  const total = `${count(made.length, "dataset")} with ${count(columns, "column")}${onlyRead}`;
  yield await drawn(style, (screen) => paragraphs([externalLines(external, screen), [total]]));
}

function datasetLines(dataset: Dataset, screen: Screen): string[] {
  const { name, kind, files, upstreams, columns, complete, uses } = dataset;
  const labelled = (label: string, names: string): string[] =>
    names === "" ? [] : [`  ${screen.dim(label)} ${terminalSafe(names)}`];
  const notes = [
    ...(columns.some(({ assumed }) => assumed)
      ? ["? this name is assumed from the query, because the table's columns are unknown"]
      : []),
    ...(complete ? [] : ["… it may have other columns"]),
  ];
  return [
    `${screen.bold(terminalSafe(name))}  ${screen.dim(terminalSafe(`${kind}, ${abridged(files, MOST_FILES)}`))}`,
    ...labelled("reads", upstreams.join(", ")),
    ...labelled("rows depend on", listed(uses)),
    ...columnLines(columns, screen),
    ...notes.map((note) => `    ${screen.dim(note)}`),
  ];
}

function columnLines(columns: readonly Column[], screen: Screen): string[] {
  const labels = padded(
    columns.map(({ name, assumed }) => terminalSafe(name) + (assumed ? "?" : "")),
    screen,
  );
  const types = padded(
    columns.map(({ type }) => terminalSafe(type ?? "")),
    screen,
  );
  return columns.map((column, row) => {
    const type = types[row] ? `  ${screen.cyan(types[row])}` : "";
    const sources = column.sources.length > 0 ? `  ← ${terminalSafe(listed(column.sources))}` : "";
    const expressions = expressionsOf(column);
    return `    ${labels[row]}${type}${sources}${expressions && `  ${screen.dim(`= ${expressions}`)}`}`;
  });
}

function listed(columns: readonly ColumnRef[]): string {
  let list = "";
  for (const column of columns) list += list === "" ? qualified(column) : `, ${qualified(column)}`;
  return list;
}

function expressionsOf({ derivations }: Column): string {
  let computed: string[] = [];
  for (const { sources, expression } of derivations)
    if (sources.length === 0 || !PLAIN_COLUMN.test(expression)) computed = appended(computed, expression);
  const all = computed.length < 2 ? computed[0] : [...new Set(computed)].join("; ");
  return all ? terminalSafe(excerpt(all, LONGEST_EXPRESSION)) : "";
}

function externalLines(datasets: readonly Dataset[], screen: Screen): string[] {
  if (datasets.length === 0) return [];
  const names = padded(
    datasets.map(({ name }) => terminalSafe(name)),
    screen,
  );
  const lines = datasets.map(
    ({ columns }, row) => `${names[row]}  ${screen.dim(terminalSafe(columns.map(({ name }) => name).join(", ")))}`,
  );
  return [screen.bold("Read here, made elsewhere"), ...indented(lines)];
}
