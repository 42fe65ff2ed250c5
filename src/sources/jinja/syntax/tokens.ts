import { MAX_NESTING } from "../limits.js";

export class TemplateSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly code: "syntax-error" | "limit-exceeded" = "syntax-error",
  ) {
    super(message);
  }
}

export interface Token {
  /** `close` ends a tag. */
  readonly kind: "name" | "number" | "string" | "symbol" | "close" | "end";
  readonly text: string;
  readonly start: number;
}

const BLANK = /\s*/y;
const CLOSE = /-?\}\}|[-+]?%\}/y;
const NAME = /[A-Za-z_\u00aa-\uffff][\w\u00aa-\uffff]*/y;
const NUMBER = /0[xob][\da-f_]+|(?<=\.)\d+|\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?(?:e[-+]?\d+)?/iy;
const SYMBOL = /\*\*|\/\/|[=!<>]=|[^]/y;

/** The tokens inside tags, read one at a time. */
export class Tokens {
  token: Token = { kind: "end", text: "", start: 0 };
  /** In `{{ {'a': {'b': 1}} }}`, the first `}}` closes no tag. */
  private openBraces = 0;
  private depth = 0;

  constructor(readonly text: string) {}

  moveTo(offset: number): void {
    this.openBraces = 0;
    this.token = this.tokenAt(offset);
  }

  advance(): Token {
    const { token } = this;
    if (token.text === "{") this.openBraces++;
    else if (token.text === "}") this.openBraces--;
    this.token = this.peek();
    return token;
  }

  peek(): Token {
    return this.tokenAt(this.token.start + this.token.text.length);
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  acceptAny<Text extends string>(texts: readonly Text[]): Text | undefined {
    if (this.token.kind !== "close") for (const text of texts) if (this.accept(text)) return text;
    return undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(`"${text}"`);
  }

  name(): string {
    if (this.token.kind !== "name") this.fail("a name");
    return this.advance().text;
  }

  fail(expected: string): never {
    const { kind, text, start } = this.token;
    const found = kind === "end" ? "the end of the file" : JSON.stringify(text.slice(0, 30));
    throw new TemplateSyntaxError(`Expected ${expected} in this Jinja tag, but found ${found}`, start);
  }

  nested<Node>(parse: () => Node): Node {
    if (this.depth >= MAX_NESTING)
      throw new TemplateSyntaxError(
        `This template nests more than ${MAX_NESTING} deep`,
        this.token.start,
        "limit-exceeded",
      );
    this.depth++;
    try {
      return parse();
    } finally {
      this.depth--;
    }
  }

  private tokenAt(offset: number): Token {
    const { text } = this;
    const start = this.endOf(BLANK, offset);
    const token = (kind: Token["kind"], end: number): Token | null =>
      end > start ? { kind, text: text.slice(start, end), start } : null;
    return (
      token("name", this.endOf(NAME, start)) ??
      token("string", stringEnd(text, start)) ??
      token("close", this.openBraces > 0 ? start : this.endOf(CLOSE, start)) ??
      token("number", this.endOf(NUMBER, start)) ??
      token("symbol", this.endOf(SYMBOL, start)) ?? { kind: "end", text: "", start }
    );
  }

  private endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? pattern.lastIndex : start;
  }
}

function stringEnd(text: string, start: number): number {
  const quote = text[start];
  if (quote !== "'" && quote !== '"') return start;
  for (let at = start + 1; at < text.length; at += text[at] === "\\" ? 2 : 1) if (text[at] === quote) return at + 1;
  throw new TemplateSyntaxError("This string in a Jinja tag is never closed", start);
}

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([0-7]{1,3})|([^]))/g;
const ESCAPED = new Map(
  Object.entries({
    n: "\n",
    t: "\t",
    r: "\r",
    a: "\x07",
    b: "\b",
    f: "\f",
    v: "\v",
    "\n": "",
    "\\": "\\",
    "'": "'",
    '"': '"',
  }),
);

/** As in Python, a backslash that starts no escape stays. */
export function stringValue({ text }: Token): string {
  return text
    .slice(1, -1)
    .replace(ESCAPE, (written, byte?: string, short?: string, long?: string, octal?: string, letter?: string) => {
      if (letter !== undefined) return ESCAPED.get(letter) ?? written;
      return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt(byte ?? short ?? long ?? "", 16));
    });
}

export function numberValue({ text }: Token): bigint | number {
  const digits = text.replaceAll("_", "");
  return /^(?:\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.test(digits) ? BigInt(digits) : Number(digits);
}
