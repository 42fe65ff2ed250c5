import { toDataset } from "../lineage/public.js";
import type { Lineage } from "../lineage/model.js";
import { unicodeEscape } from "./text/terminal.js";

/** What `JSON.stringify` leaves as it is, and a terminal or a workflow runner would obey. */
const OBEYED = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g;

/** Safe to print, and parses to the same value. */
export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(OBEYED, unicodeEscape)}\n`;
}

/** The same text as `asJson` gives, a dataset at a time: that of a large warehouse would double the memory. */
export function* lineageAsJson({ datasets, diagnostics }: Lineage): Generator<string> {
  const nested = (value: unknown, indent: string): string => asJson(value).trimEnd().replaceAll("\n", `\n${indent}`);
  yield '{\n  "datasets": [';
  for (const [index, dataset] of datasets.entries())
    yield `${index > 0 ? "," : ""}\n    ${nested(toDataset(dataset), "    ")}`;
  yield `${datasets.length > 0 ? "\n  " : ""}],\n  "diagnostics": ${nested(diagnostics, "  ")}\n}\n`;
}
