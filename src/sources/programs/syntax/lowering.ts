import type { Node as Syntax } from "web-tree-sitter";
import { LimitPassed } from "../../hosts/budget.js";
import type { MappedText } from "../../mapped-text.js";
import { type Spot, Text } from "../../strings/text.js";
import { mentionsSql } from "../signs.js";
import type { Form, FunctionForm, Item, Jump, Node, Operand, Program } from "./tree.js";

export type { Syntax };

export const MAX_NESTING = 400;

/** How each type of a grammar's nodes is lowered. One without a rule is unknown, and its parts are still evaluated. */
export type Rules<Self> = Readonly<Record<string, (syntax: Syntax, lowering: Self) => Node>>;

/** Turns a grammar's tree into ours. It holds what the three front ends share. */
export class Lowering {
  readonly imports: string[] = [];
  readonly mentions = new Set<string>();
  packageName = "";
  /** The underscores in the Scala argument that is being lowered. */
  placeholders: string[] = [];
  private depth = 0;
  private readonly rules: ReadonlyMap<string, (syntax: Syntax, lowering: Lowering) => Node>;

  constructor(
    readonly origin: MappedText,
    rules: Rules<Lowering>,
  ) {
    this.rules = new Map(Object.entries(rules));
  }

  lower(syntax: Syntax | null | undefined): Node {
    if (!syntax) return { kind: "unknown", parts: [], origin: this.origin, offset: 0 };
    if (++this.depth > MAX_NESTING) throw new LimitPassed(`nests code more than ${MAX_NESTING} deep`);
    const rule = this.rules.get(syntax.type);
    const node = rule ? rule(syntax, this) : this.at(syntax, { kind: "unknown", parts: this.all(syntax) });
    this.depth--;
    return node;
  }

  field(syntax: Syntax, name: string): Node {
    return this.lower(syntax.childForFieldName(name));
  }

  optional(syntax: Syntax, name: string): Node | null {
    const child = syntax.childForFieldName(name);
    return child && this.lower(child);
  }

  all(syntax: Syntax | null): Node[] {
    return partsOf(syntax).map((part) => this.lower(part));
  }

  /** From the file as written, which the grammar may have been given with small changes. */
  source(syntax: Syntax | null | undefined): string {
    return syntax ? this.origin.text.slice(syntax.startIndex, syntax.endIndex) : "";
  }

  nameIn(syntax: Syntax, field = "name"): string {
    return this.source(syntax.childForFieldName(field));
  }

  spotOf(syntax: Syntax): Spot {
    return { origin: this.origin, offset: syntax.startIndex };
  }

  at<Kind extends Form>(syntax: Syntax, form: Kind): Spot & Kind {
    return Object.assign(form, this.spotOf(syntax));
  }

  name(syntax: Syntax, name = this.source(syntax)): Node {
    return { kind: "name", name, origin: this.origin, offset: syntax.startIndex };
  }

  /** A name that is read, rather than bound. */
  mention(syntax: Syntax, name = this.source(syntax)): Node {
    this.mentions.add(name);
    return this.name(syntax, name);
  }

  /** It stands where its name does, so that each step of a chain has its own line. */
  member(syntax: Syntax, object: Node, name = this.source(syntax)): Node {
    this.mentions.add(name);
    return this.at(syntax, { kind: "member", object, name });
  }

  call(callee: Node, items: readonly Item[]): Node {
    return { kind: "call", callee, items, origin: callee.origin, offset: callee.offset };
  }

  method(syntax: Syntax, object: Node, name: string, values: readonly Node[] = []): Node {
    return this.call(this.member(syntax, object, name), itemsOf(values));
  }

  text(syntax: Syntax, text: Text | string): Node {
    const placed = typeof text === "string" ? Text.inserted(text, this.spotOf(syntax)) : text;
    return { kind: "text", text: placed, origin: this.origin, offset: syntax.startIndex };
  }

  constant(syntax: Syntax, value: number | boolean | null): Node {
    return this.at(syntax, { kind: "constant", value });
  }

  /** Only whole numbers are worked with, since languages print the others differently. */
  number(syntax: Syntax): Node {
    const digits = this.source(syntax).replace(/_|l$/gi, "");
    if (/^(?:0|[1-9]\d{0,14})$/.test(digits)) return this.constant(syntax, Number(digits));
    return /^\d+\.\d*[1-9]$|^\d+\.0$/.test(digits)
      ? this.at(syntax, { kind: "decimal", digits })
      : this.unknown(syntax);
  }

  unknown(syntax: Syntax): Node {
    return this.at(syntax, { kind: "unknown", parts: [] });
  }

  operation(first: Node, rest: readonly Operand[]): Node {
    return { kind: "operation", first, rest, origin: first.origin, offset: first.offset };
  }

  /** Walks down the left of `a + b + c` in a loop. */
  chain(syntax: Syntax): { first: Node; rest: Operand[] } {
    const links: Syntax[] = [];
    let left: Syntax | null = syntax;
    for (const { type } = syntax; left?.type === type; left = left.childForFieldName("left")) links.push(left);
    const first = this.lower(left);
    const rest = links
      .reverse()
      .map((link) => ({ operator: this.nameIn(link, "operator"), operand: this.field(link, "right") }));
    return { first, rest };
  }

  bind(mode: "declare" | "defer" | "update", target: Node, value: Node): Node {
    return { kind: "assign", mode, target, value, origin: target.origin, offset: target.offset };
  }

  block(syntax: Syntax, steps: readonly Node[], scope: "own scope" | "same scope"): Node {
    return this.at(syntax, { kind: "block", steps, hasScope: scope === "own scope" });
  }

  branch(test: Node, then: Node, otherwise: Node | null): Node {
    return { kind: "if", test, then, otherwise, origin: test.origin, offset: test.offset };
  }

  /** The first arm whose test holds is taken. One without a test always is. */
  arms(syntax: Syntax, arms: readonly { test: Node | null; body: Node }[]): Node {
    const chain = arms.reduceRight<Node | null>(
      (rest, { test, body }) => (test ? this.branch(test, body, rest) : body),
      null,
    );
    return chain ?? this.unknown(syntax);
  }

  /** Whether `subject` equals one of the values. */
  isAmong(subject: Node, values: readonly Node[]): Node {
    const [first = subject, ...others] = values.map((operand) =>
      this.operation(subject, [{ operator: "==", operand }]),
    );
    return this.operation(
      first,
      others.map((operand) => ({ operator: "||", operand })),
    );
  }

  jump(syntax: Syntax, way: Jump): Node {
    const [value] = way === "return" || way === "throw" ? partsOf(syntax) : [];
    return this.at(syntax, { kind: "jump", way, value: value ? this.lower(value) : null });
  }

  /** `!x`, `-x` and `~x` */
  signed(syntax: Syntax, sign: string, operand: Node): Node {
    if (sign === "!") return this.at(syntax, { kind: "not", operand });
    if (sign === "-" && operand.kind === "constant" && typeof operand.value === "number")
      return this.constant(syntax, -operand.value);
    if (sign === "-" && operand.kind === "decimal") return { ...operand, digits: `-${operand.digits}` };
    return this.method(syntax, operand, `unary_${sign}`);
  }

  /** Without its arguments: `Dataset` for `Dataset<Row>`. */
  typeName(syntax: Syntax | null | undefined): string | undefined {
    return /^[\w.]+/.exec(this.source(syntax))?.[0];
  }

  typeReference(syntax: Syntax): Node {
    const [first = "", ...names] = this.typeName(syntax)?.split(".") ?? [];
    return names.reduce((object, name) => this.member(syntax, object, name), this.mention(syntax, first));
  }

  /** Of Scala and Java. The last name may be `*`. */
  jvmImport(syntax: Syntax, names: readonly string[], alias = names.at(-1) ?? ""): Node {
    this.imports.push(names.join("."));
    const [first = "", ...others] = names.filter((name) => name !== "*");
    // Scala also imports from an object that is in scope.
    const start =
      /^[A-Z]/.test(first) && others.length + Number(alias === "*") > 0
        ? this.name(syntax, first)
        : this.at(syntax, { kind: "import", path: first });
    const from = others.reduce<Node>(
      (object, name) => this.at(syntax, { kind: "import-member", from: object, name }),
      start,
    );
    return alias === "*"
      ? this.at(syntax, { kind: "import-all", from })
      : this.bind("defer", this.name(syntax, alias), from);
  }

  function(syntax: Syntax, form: Omit<FunctionForm, "kind" | "mentionsSql">): Node {
    return this.at(syntax, { kind: "function", mentionsSql: mentionsSql(this.source(syntax)), ...form });
  }

  /** The body of a function, unless the function does not parse. */
  body(definition: Syntax, lower: () => Node): Node {
    return definition.hasError ? this.unknown(definition) : lower();
  }
}

export function partsOf(syntax: Syntax | null | undefined): Syntax[] {
  return syntax?.namedChildren.filter(({ type }) => !type.endsWith("comment") && type !== "line_continuation") ?? [];
}

export function itemsOf(values: readonly Node[]): Item[] {
  return values.map((value) => ({ value }));
}

/** What a language gives to be read. */
export interface FrontEnd {
  readonly language: Program["language"];
  readonly rules: Rules<Lowering>;
  /** The types of the definitions that a fault spoils alone. */
  readonly functionTypes: readonly string[];
  /** Works round a gap in the grammar, keeping every offset. */
  readonly prepare?: (text: string) => string;
  /** The same, for a second attempt at a text that does not parse. */
  readonly retry?: (text: string) => string;
}
