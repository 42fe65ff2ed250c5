import type { Extraction } from "../sources/extractor.js";
import type { Inquiry, KnownColumn } from "../sources/script.js";
import type { Resolver } from "./catalog/resolve-runs.js";

/** Of inputs that each ask for the columns of a table that the one before builds. Past that, columns stay unknown. */
const MAX_ROUNDS = 100;

/** An input as it comes out for each set of answers, since it may be analysed several times. */
const versionsOf = new WeakMap<Extraction, Map<string, Extraction>>();

/**
 * A template that asks for a table's columns is first rendered without them. This renders it again with what the
 * others' lineage says, round after round, until no answer changes.
 */
export async function answerInquiries(
  inputs: readonly Extraction[],
  resolverFor: (inputs: readonly Extraction[]) => Promise<Resolver>,
): Promise<{ resolver: Resolver; answered: readonly Extraction[] }> {
  for (let round = 0, current = inputs; ; round++) {
    const resolver = await resolverFor(current);
    const next = inputs.map((input, index) => answer(input, current[index] ?? input, resolver.columnsOf));
    if (round === MAX_ROUNDS || next.every((input, index) => input === current[index]))
      return { resolver, answered: current };
    current = next;
  }
}

function inquiryOf({ scripts }: Extraction): Inquiry | null {
  return scripts[0]?.inquiry ?? null;
}

function answer(input: Extraction, latest: Extraction, find: Resolver["columnsOf"]): Extraction {
  const [inquiry, settings] = [inquiryOf(input), input.scripts[0]?.settings];
  if (!inquiry || !settings) return input;
  // With some answers, a template may go on to ask for more.
  const tables = [...inquiry.tables, ...(inquiryOf(latest)?.tables ?? [])];
  const answers = new Map<string, readonly KnownColumn[]>();
  for (const table of tables) {
    const columns = find(table, settings);
    if (columns) answers.set(JSON.stringify(table), columns);
  }
  if (answers.size === 0) return input;
  const versions = versionsOf.get(input) ?? new Map<string, Extraction>();
  const key = JSON.stringify([...answers]);
  const version = versions.get(key) ?? {
    ...input,
    scripts: inquiry.answer((table) => answers.get(JSON.stringify(table)) ?? null),
    parsed: null,
  };
  versionsOf.set(input, versions.set(key, version));
  return version;
}
