import { parseArgs } from "node:util";
import { remembered } from "../../../collections/keyed.js";
import { words } from "../../../sql/words.js";
import { Text } from "../../strings/text.js";

const namesIn = remembered(new Map<string, ReadonlySet<string>>(), words);

/** A command's arguments, sorted. Every list of names here is one string, with spaces between them. */
export class Options {
  readonly operands: Text[] = [];
  /** In order. A flag's value is empty. */
  readonly given: { readonly name: string; readonly value: Text }[] = [];

  /** `valued` names the options that take a value. A long one may have a single dash, as in `-hiveconf`. */
  constructor(args: readonly Text[], valued: string) {
    const names = namesIn(valued);
    const isLong = (value: string): boolean => /^-\w[\w-]/.test(value) && names.has(value.slice(1).split("=")[0] ?? "");
    const { tokens } = parseArgs({
      args: args.map(({ value }) => (isLong(value) ? `-${value}` : value)),
      options: Object.fromEntries([...names].map((name) => [name, { type: "string" }])),
      strict: false,
      tokens: true,
    });
    for (const token of tokens) {
      const word = args[token.index] ?? Text.EMPTY;
      if (token.kind === "positional") this.operands.push(word);
      if (token.kind !== "option") continue;
      const attached = word.slice(word.value.length - (token.value?.length ?? 0));
      this.given.push({
        name: token.name,
        value: token.inlineValue === false ? (args[token.index + 1] ?? Text.EMPTY) : attached,
      });
    }
  }

  all(names: string): Text[] {
    const wanted = namesIn(names);
    return this.given.filter(({ name }) => wanted.has(name)).map(({ value }) => value);
  }

  last(names: string): Text | undefined {
    return this.all(names).at(-1);
  }

  has(names: string): boolean {
    return this.all(names).length > 0;
  }

  hasOnly(names: string): boolean {
    return this.all(names).length === this.given.length;
  }
}

/** `name=value` */
export function pairsIn(settings: readonly Text[]): [string, Text][] {
  return settings.flatMap((setting): [string, Text][] => {
    const end = setting.value.indexOf("=");
    return end > 0 ? [[setting.value.slice(0, end), setting.slice(end + 1)]] : [];
  });
}
