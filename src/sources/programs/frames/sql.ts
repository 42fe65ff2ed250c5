// Writing the SQL that a data frame stands for. Each piece keeps the place of the code that it comes from.
import { spark } from "../../../sql/dialects/spark.js";
import { type Spot, Text } from "../../strings/text.js";

/** A tagged template whose own words point at `spot`. */
export function sqlAt(spot: Spot): (words: TemplateStringsArray, ...parts: readonly (Text | string)[]) => Text {
  return (words, ...parts) => {
    const texts: Text[] = [];
    const add = (part: Text | string = ""): void => {
      if (part !== "") texts.push(typeof part === "string" ? Text.inserted(part, spot) : part);
    };
    words.forEach((word, index) => (add(word), add(parts[index])));
    return Text.join(texts);
  };
}

export function commaSeparated(texts: readonly Text[], spot: Spot): Text {
  return Text.join(texts, Text.inserted(", ", spot));
}

const MISTAKEN_WORDS = /^(?:true|false|interval|lateral|current_\w+|user|all|top|except|exists)$/i;

/** One name, in backticks if it needs them. */
export function quotedName(name: Text, spot: Spot): Text {
  const isPlain =
    /^[a-z_\uFFFC][\w\uFFFC]*$/i.test(name.value) &&
    !spark.reserved.has(name.value.toLowerCase()) &&
    !MISTAKEN_WORDS.test(name.value);
  return isPlain ? name : sqlAt(name.spot ?? spot)`\`${name.rewrite(/`/g, () => "``")}\``;
}

/** A name as `col` and `table` read it: dots part it, except in backticks. */
export function quotedPath(path: Text, spot: Spot): Text {
  const parts = path.slices(
    [...path.value.matchAll(/`(?:[^`]|``)*`|[^.]+/g)].map(({ index, 0: part }) => [index, index + part.length]),
  );
  return Text.join(
    parts.map((part) => (/^`|^\*$/.test(part.value) ? part : quotedName(part, spot))),
    Text.inserted(".", spot),
  );
}

export function quotedString(text: Text, spot: Spot): Text {
  return sqlAt(text.spot ?? spot)`'${text.rewrite(/['\\]/g, ([character]) => `\\${character}`)}'`;
}

/** SQL from a string, which may end in a comment. */
export function closed(text: Text, spot: Spot): Text {
  return text.value.includes("--") ? sqlAt(spot)`${text}\n` : text;
}
