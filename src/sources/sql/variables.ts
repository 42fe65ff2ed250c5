import type { Dialect } from "../../sql/dialect.js";
import { variableNamed } from "../jinja/as-sql.js";
import { formatLimit, MAX_DEPTH, MAX_EXPANSION } from "./limits.js";
import { matchAt } from "../../sql/lexing/match-at.js";
import { type Context, type Reference, referenceAt } from "./references.js";

const HIVE_PREFIX = /^(?:hivevar|hiveconf|sparkconf|spark|var):/;

/** The values in force at one point of a script. Those that it sets come first, then its comments, then the settings. */
export class Variables {
  /** The limit that was passed, in words. No variable has a value after that. */
  passedLimit: string | null = null;
  private readonly assigned = new Map<string, string>();
  private readonly commented = new Map<string, string>();
  private readonly expanding = new Set<string>();
  private spent = 0;

  constructor(
    private readonly configured: ReadonlyMap<string, string>,
    private readonly dialect: Dialect,
  ) {}

  /** As in Hive, `hivevar:x` and `hiveconf:x` are two variables, and the value is expanded at once. */
  assign(name: string, value: string): void {
    this.assigned.set(
      name.includes(":") ? name.replace(/^var:/i, "hivevar:") : `hiveconf:${name}`,
      this.substitute(value, "code"),
    );
  }

  forget(name: string): void {
    this.assigned.delete(`hivevar:${name}`);
    this.assigned.delete(`hiveconf:${name}`);
  }

  declare(name: string, value: string): void {
    this.commented.set(name, value);
  }

  /** For a template, which runs before the script can set anything. */
  givenValueOf(name: string): string | undefined {
    if (this.commented.size + this.configured.size === 0) return undefined;
    return this.given([name, `hivevar:${name}`, `hiveconf:${name}`, `params.${name}`, `@${name}@`]);
  }

  /** What takes the reference's place; null if it stays as written. */
  replacementFor(reference: Reference): string | null {
    const name = reference.name.includes("{") ? this.substitute(reference.name, "string") : reference.name;
    const value = this.expandedValueOf(name);
    const quote = reference.quote ?? "";
    if (value !== undefined) return quote === "" ? value : quote + value.replaceAll(quote, quote + quote) + quote;
    return reference.certain ? quote + plainName(name) + quote : null;
  }

  /** For text without statements: a value, a path, a name. */
  substitute(text: string, context: Context): string {
    let result = "";
    let copied = 0;
    for (let offset = 0, mark; (mark = matchAt(/[$@&:]/g, text, offset)); offset = Math.max(copied, mark.index + 1)) {
      const reference = referenceAt(text, mark.index, context, this.dialect);
      const replacement = reference && this.replacementFor(reference);
      if (!reference || replacement === null) continue;
      result += text.slice(copied, mark.index) + replacement;
      copied = reference.end;
    }
    return result + text.slice(copied);
  }

  /** A variable has no value inside its own: `SET day=${day}` only hands on one that comes from outside. */
  private expandedValueOf(name: string): string | undefined {
    const value = this.expanding.has(name) ? undefined : this.valueOf(name);
    if (value === undefined || !this.afford(name, value)) return undefined;
    this.expanding.add(name);
    const expanded = this.substitute(value, "string");
    this.expanding.delete(name);
    return this.passedLimit === null ? expanded : undefined;
  }

  private valueOf(written: string): string | undefined {
    if (this.assigned.size + this.commented.size + this.configured.size === 0) return undefined;
    const name = written.replace(/:-.*/, "");
    const bare = name.replace(/^\w+:/, "");
    const scripted = (): string | undefined =>
      this.assigned.get(`hivevar:${bare}`) ?? this.assigned.get(`hiveconf:${bare}`);
    if (name === bare) return scripted() ?? this.givenValueOf(name);
    return this.assigned.get(name) ?? this.given([name, bare]) ?? (HIVE_PREFIX.test(name) ? scripted() : undefined);
  }

  private given(spellings: readonly string[]): string | undefined {
    for (const values of [this.commented, this.configured]) {
      const spelling = spellings.find((name) => values.has(name));
      if (spelling !== undefined) return values.get(spelling);
    }
    return undefined;
  }

  private afford(name: string, value: string): boolean {
    this.spent += value.length;
    if (this.spent > MAX_EXPANSION) {
      this.passedLimit ??= `Variables add more than ${formatLimit(MAX_EXPANSION)} characters to this file`;
    } else if (this.expanding.size >= MAX_DEPTH) {
      this.passedLimit ??= `Variables refer to variables more than ${MAX_DEPTH} deep, at ${plainName(name).slice(2, -1)}`;
    }
    return this.passedLimit === null;
  }
}

function plainName(name: string): string {
  return variableNamed(name.replace(HIVE_PREFIX, ""));
}
