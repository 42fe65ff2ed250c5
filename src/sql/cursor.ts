import { coded, type Code } from "./codes.js";
import type { Dialect } from "./dialect.js";
import { Lexer, type StartingPlace } from "./lexer.js";
import type { Token, TokenKind } from "./lexing/token.js";
import type { Problem } from "./script.js";
import type { Syntax } from "./traits/syntax.js";
import type { Expression, Star } from "./tree/expression.js";
import type { VariableTarget } from "./tree/procedural.js";
import type { Name, TableName } from "./tree/span.js";
import type { ColumnCheck, Directory, Statement } from "./tree/statement.js";
import type { SelectItem } from "./tree/query.js";

/** The deepest tree that a statement may have. A query counts twice, as walking one takes more stack. */
const MAX_NESTING = 400;

/** Ends the reading of one statement. */
export class Failure extends Error {
  constructor(
    readonly code: "syntax-error" | "limit-exceeded" | "unsupported",
    message: string,
    readonly token: Token,
    readonly previous: Token,
  ) {
    super(message);
  }
}

/** A position among the tokens, the primitives that the grammar's rules are made of, and what they note on the way. */
export class Cursor {
  token: Token;
  previous: Token;
  /** Variables that were passed over where the grammar has no place for one. */
  hidden: Name[] = [];
  /** The columns that clauses without lineage have named, until their statement takes them. */
  readonly namedColumns: { readonly table: TableName | null; readonly columns: readonly Expression[] }[] = [];
  /** The columns that `%TYPE` has named, until the next statement ends. */
  readonly anchors: ColumnCheck[] = [];
  /** The target of `SELECT … INTO`, until its statement takes it. */
  into:
    | { readonly name: TableName; readonly temporary: boolean }
    | Directory
    | { readonly variables: readonly VariableTarget[] }
    | null = null;
  /** The aliases inside the expressions of the `SELECT` that is being read, where a dialect has such. */
  namedExpressions: SelectItem[] | null = null;
  /** The name in Teradata's `(NAMED name)`, until its select item takes it. */
  givenName: string | null = null;
  /** DuckDB's `COLUMNS(…)`, until its select item takes it. */
  columnSet: Star | null = null;
  /** Steps that have to run before the statement, until it takes them. */
  preceding: readonly Statement[] | null = null;
  /** MySQL's name for the row that an `INSERT` proposes, while its update is read. */
  rowAlias: string | null = null;
  /** In `procedure`, `INTO` sets variables and there is control flow. An `sql-function` has neither. */
  context: "script" | "procedure" | "sql-function" = "script";
  private readonly lexer: Lexer;
  /** What `peek` has read: the next token, and those after it. */
  private following: Token | null = null;
  private readonly further: Token[] = [];
  private depth = 0;
  /** The depth of the deepest node under the one being read. */
  private deepest = 0;
  private alternative = "";
  private alternativeOffset = -1;

  constructor(
    readonly text: string,
    readonly dialect: Dialect,
    readonly problems: Problem[],
    start = 0,
    place: StartingPlace = "statement-start",
  ) {
    this.lexer = new Lexer(text, dialect, start, place);
    this.previous = { kind: "symbol", word: ";", start, end: start };
    this.token = this.lexer.next();
  }

  /** A cursor over other text that reports to the same list, and goes on counting the same nesting. */
  branch(text: string, dialect: Dialect, start: number): Cursor {
    const branch = new Cursor(text, dialect, this.problems, start);
    branch.depth = branch.deepest = this.depth;
    return branch;
  }

  /** Tries a rule from an offset, and stays where it is. Null if the rule fails. It reports no problems. */
  lookAhead<Result>(rule: (ahead: Cursor) => Result, start: number): Result | null {
    const ahead = new Cursor(this.text, this.dialect, [], start, "within-statement");
    ahead.depth = ahead.deepest = this.depth;
    ahead.context = this.context;
    const result = ahead.attempt(() => rule(ahead));
    return result instanceof Failure ? null : result;
  }

  get start(): number {
    return this.token.start;
  }

  get previousEnd(): number {
    return this.previous.end;
  }

  has(syntax: Syntax): boolean {
    return this.dialect.syntax.has(syntax);
  }

  advance(): Token {
    this.previous = this.token;
    this.token = this.following ?? this.lexer.next();
    this.following = this.further.length > 0 ? (this.further.shift() ?? null) : null;
    return this.previous;
  }

  /** Passes over tokens that `peek` has shown. */
  skip(count: number): void {
    for (let index = 0; index < count; index++) this.advance();
  }

  peek(distance = 1): Token {
    this.following ??= this.lexer.next();
    return distance === 1 ? this.following : this.peekFurther(distance);
  }

  private peekFurther(distance: number): Token {
    while (this.further.length < distance - 1) this.further.push(this.lexer.next());
    return this.further[distance - 2] ?? this.token;
  }

  at(word: string): boolean {
    return this.token.word === word;
  }

  atKind(kind: TokenKind): boolean {
    return this.token.kind === kind;
  }

  atAny(words: ReadonlySet<string>): boolean {
    return words.has(this.token.word);
  }

  atWords(first: string, second: string, third?: string): boolean {
    return this.at(first) && this.peek().word === second && (third === undefined || this.peek(2).word === third);
  }

  atStatementEnd(): boolean {
    return this.at(";") || this.atKind("end");
  }

  opensLine(): boolean {
    return this.text.slice(this.previous.end, this.token.start).includes("\n");
  }

  accept(word: string): boolean {
    if (this.token.word !== word) return false;
    this.advance();
    return true;
  }

  /** Takes a word that only some dialects have. */
  acceptIf(syntax: Syntax, word: string): boolean {
    return this.token.word === word && this.has(syntax) && this.accept(word);
  }

  acceptAny(words: ReadonlySet<string>): boolean {
    if (!this.atAny(words)) return false;
    this.advance();
    return true;
  }

  /** Takes all of the words or none. */
  acceptWords(first: string, second: string, third?: string): boolean {
    if (!this.atWords(first, second, third)) return false;
    this.skip(third === undefined ? 2 : 3);
    return true;
  }

  expect(word: string): void {
    if (this.accept(word)) return;
    this.skipHidden();
    if (!this.accept(word)) this.fail(/^[a-z]/.test(word) ? word.toUpperCase() : `"${word}"`);
  }

  /** Passes over variables without a value, and tells whether there were any. */
  skipHidden(): boolean {
    if (!this.atKind("variable")) return false;
    while (this.atKind("variable")) {
      const { word, start, end } = this.advance();
      this.hidden.push({ text: word, start, end });
    }
    return true;
  }

  /** Names what else could come next, for the message if nothing fits. */
  couldBe(alternative: string): void {
    this.alternative = alternative;
    this.alternativeOffset = this.token.start;
  }

  fail(expected: string): never {
    const others = this.alternativeOffset === this.token.start ? `${this.alternative} or ` : "";
    throw new Failure("syntax-error", `Expected ${others}${expected}`, this.token, this.previous);
  }

  exceed(message: string): never {
    throw new Failure("limit-exceeded", message, this.token, this.previous);
  }

  /** For valid SQL that the tree has no way to hold. */
  decline(construct: string): never {
    const message = `${construct} is not supported, so what this statement writes is unknown.`;
    throw new Failure("unsupported", message, this.token, this.previous);
  }

  warn(code: Code, message: string, offset: number): void {
    this.problems.push({ ...coded(code), message, offset });
  }

  /** Goes down into a node. Its result is for `leave`. */
  enter(): number {
    const outer = this.deepest;
    this.deepest = this.depth++;
    this.wrap();
    return outer;
  }

  leave(outer: number): void {
    this.depth--;
    if (outer > this.deepest) this.deepest = outer;
  }

  /** Counts a node that is put around what has been read, as in `a[0][0]`: the tree deepens without recursion. */
  wrap(): void {
    if (++this.deepest > MAX_NESTING) this.exceed(`This statement nests more than ${MAX_NESTING} levels deep.`);
  }

  /** Runs a rule that starts a statement. If it fails, the nesting is as it was. */
  attempt<Result>(rule: () => Result): Result | Failure {
    const { depth, deepest } = this;
    if (this.namedColumns.length > 0) this.namedColumns.length = 0;
    try {
      this.enter();
      return rule();
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    } finally {
      this.depth = depth;
      this.deepest = deepest;
      this.into = null;
      this.preceding = null;
      this.namedExpressions = this.givenName = this.columnSet = null;
      if (this.hidden.length > 0) this.hidden = [];
    }
  }

  /** Goes on from an offset at which a statement starts or ends. */
  restartAt(offset: number): void {
    this.lexer.restartAt(offset);
    this.following = null;
    this.further.length = 0;
    this.previous = { kind: "symbol", word: ";", start: offset, end: offset };
    this.token = this.lexer.next();
  }
}
