import {
  CST,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  parseDocument,
  Parser,
  visit,
  type Document,
} from "yaml";
import { Secrets } from "../../secrets/secrets.js";
import { UserError } from "../user-error.js";
import type { Options } from "./options.js";
import { validateOptions, type Mistake } from "./validate.js";

const MAX_CONFIG_LENGTH = 2 ** 20;
const MAX_ALIAS_COUNT = 1000;
const MAX_NESTING = 50;

type Refuse = (offset: number, message: string) => never;

/** A mistake throws a `UserError` that starts with `path:line:column:`. */
export function parseConfig(path: string, saved: string): Options {
  if (saved.length > MAX_CONFIG_LENGTH)
    throw new UserError(`${path} is over the limit of 1 MiB for a configuration file.`);
  // The library takes no lone CR for a line break, and YAML copied from a web page has non-breaking spaces.
  const text = saved
    .replace(/\r(?!\n)/g, "\n")
    .replace(/^[ \u00a0]+|(?<=[:,-])\u00a0/gm, (spaces) => " ".repeat(spaces.length));
  const excess = excessIn(text);
  if (excess) throw new UserError(`${path} ${excess}.`);
  const lineCounter = new LineCounter();
  const refuse: Refuse = (offset, message) => {
    const { line, col } = lineCounter.linePos(offset);
    throw new UserError(`${path}:${line}:${col}: ${Secrets.of(text, "text").shownMessage(message, offset)}`);
  };
  // The library's own check for repeated keys is quadratic.
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    logLevel: "error",
  });
  const [error] = document.errors;
  if (error)
    refuse(error.pos[0], error.code === "MULTIPLE_DOCS" ? "a second YAML document starts here." : `${error.message}.`);
  const result = validateOptions(valueOf(document, refuse) ?? {});
  return "options" in result ? result.options : refuse(offsetOf(document, result.mistake), result.mistake.message);
}

/** Before the library builds a tree, which costs it the stack when nested and quadratic time with many aliases. */
function excessIn(text: string): string | null {
  const parser = new Parser();
  let aliases = 0;
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING) return `is nested more than ${MAX_NESTING} deep`;
    if (CST.tokenType(lexeme) === "alias" && ++aliases > MAX_ALIAS_COUNT)
      return `has more than ${MAX_ALIAS_COUNT} aliases`;
  }
  return null;
}

function valueOf(document: Document, refuse: Refuse): unknown {
  try {
    refuseSlips(document, refuse);
    readAsMeant(document);
    return document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
  } catch (error) {
    if (error instanceof UserError || !(error instanceof Error)) throw error;
    return refuse(0, `${error.message}.`);
  }
}

function refuseSlips(document: Document, refuse: Refuse): void {
  const anchors = new Set<string | undefined>();
  visit(document, (_, node) => {
    if (isAlias(node) && !anchors.has(node.source)) {
      refuse(node.range?.[0] ?? 0, `a value that starts with * needs quotes: "*${node.source}".`);
    }
    if (isNode(node)) anchors.add(node.anchor);
    const seen = new Set<string>();
    for (const key of isMap(node) ? node.items.map((pair) => pair.key).filter(isScalar) : []) {
      if (seen.has(String(key))) refuse(key.range?.[0] ?? 0, `the key "${String(key)}" is there twice.`);
      seen.add(String(key));
    }
  });
}

/** A variable is the text that was typed (`01` is not 1), and a key whose entries are all commented out is absent. */
function readAsMeant(document: Document): void {
  visit(document, {
    Pair(_, { value }, ancestors) {
      if (!isScalar(value)) return undefined;
      if (
        ancestors.some((node) => isPair(node) && isScalar(node.key) && /^(guessed_)?vars$/.test(String(node.key.value)))
      )
        value.value = value.source;
      return value.value === null && !ancestors.some(isPair) ? visit.REMOVE : undefined;
    },
  });
}

function offsetOf(document: Document, mistake: Mistake): number {
  const owner = document.getIn(mistake.path.slice(0, -1), true);
  if (mistake.in === "key" && isMap(owner)) {
    const key = owner.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === mistake.path.at(-1))?.key;
    if (isNode(key) && key.range) return key.range[0];
  }
  for (let depth = mistake.path.length; depth >= 0; depth--) {
    const node = document.getIn(mistake.path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
