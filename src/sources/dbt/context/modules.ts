import { checkLength } from "../../jinja/limits.js";
import { asInteger, asKnownText, itemsOf } from "../../jinja/values/conversions.js";
import { objectOf, tuple, Undecidable, Unknown, type Args, type Value } from "../../jinja/values/value.js";

const FLAGS = { I: 2n, IGNORECASE: 2n, M: 8n, MULTILINE: 8n, S: 16n, DOTALL: 16n };
const MAX_SUBJECT_LENGTH = 2000;
/** A repeated group that itself repeats or branches can take exponential time, and many repeats a high power. */
const MAY_TAKE_LONG = /[*+|}?].*\)[*+{]|(?:[*+}][^*+}]*){5}/s;

function patternOf(args: Args, subjectIndex: number, flagsIndex: number, anchors = ["", ""]): [RegExp, string] {
  const [written, subject] = [asKnownText(args.get(0, "pattern")), asKnownText(args.get(subjectIndex, "string"))];
  const bits = asInteger(args.get(flagsIndex, "flags") ?? 0n) | (written.startsWith("(?i)") ? 2 : 0);
  const source = written.replace(/^\(\?i\)/, "").replaceAll("(?P<", "(?<");
  const repeats = source.match(/[*+}]/g)?.length ?? 0;
  const unknown = new Undecidable(new Unknown(written, `the regular expression ${written} is not supported`));
  if (subject.length > MAX_SUBJECT_LENGTH || source.length > 500 || MAY_TAKE_LONG.test(source) || /\\[AZ]/.test(source))
    throw unknown;
  if (subject.length ** repeats > 1e8) throw unknown;
  args.budget.spend(subject.length ** repeats / 1000);
  try {
    return [
      new RegExp(
        `${anchors[0]}(?:${source})${anchors[1]}`,
        `g${bits & 2 ? "i" : ""}${bits & 8 ? "m" : ""}${bits & 16 ? "s" : ""}`,
      ),
      subject,
    ];
  } catch {
    throw unknown;
  }
}

function matcher(anchors: string[]): (args: Args) => Value {
  return (args) => {
    const [pattern, subject] = patternOf(args, 1, 2, anchors);
    const match = pattern.exec(subject);
    if (!match) return null;
    const group = (key: Value): Value =>
      (typeof key === "string" ? match.groups?.[key] : match[asInteger(key ?? 0n)]) ?? null;
    return objectOf(`<re.Match ${match[0]}>`, {
      group: (inner) => group(inner.get(0)),
      groups: () => tuple(match.slice(1).map((_, index) => group(BigInt(index + 1)))),
      start: () => BigInt(match.index),
      end: () => BigInt(match.index + match[0].length),
    });
  };
}

const START = String.raw`(?<![^])`;

const re = objectOf("<module 're'>", {
  ...FLAGS,
  search: matcher(["", ""]),
  match: matcher([START, ""]),
  fullmatch: matcher([START, String.raw`(?![^])`]),
  escape: (args) => asKnownText(args.get(0)).replace(/[^\w]/g, "\\$&"),
  findall: (args) => {
    const [pattern, subject] = patternOf(args, 1, 2);
    return Array.from(subject.matchAll(pattern), (match) =>
      match.length > 2 ? tuple(match.slice(1)) : (match.at(-1) ?? ""),
    );
  },
  split: (args) => {
    const [pattern, subject] = patternOf(args, 1, 3);
    return subject.split(pattern);
  },
  sub: (args) => {
    const [pattern, subject] = patternOf(args, 2, 4);
    const replacement = asKnownText(args.get(1, "repl"))
      .replaceAll("$", "$$$$")
      .replace(/\\(\d)|\\g<(\d+)>/g, "$$$1$2");
    checkLength(subject.length ** (replacement.includes("$") ? 2 : 1) * replacement.length);
    const isOnce = args.get(3, "count") === 1n;
    return subject.replace(isOnce ? new RegExp(pattern.source, pattern.flags.replace("g", "")) : pattern, replacement);
  },
});

function product({ positional, budget }: Args): Value {
  let rows: Value[][] = [[]];
  for (const items of positional.map(itemsOf)) {
    budget.spend(rows.length * items.length * positional.length);
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  return rows.map(tuple);
}

/** Dates are unknown: most are computed from the day of the run, and none names a column's source. */
export const MODULES = objectOf("modules", {
  re,
  itertools: objectOf("<module 'itertools'>", { product, chain: ({ positional }) => positional.flatMap(itemsOf) }),
  datetime: new Unknown("modules.datetime"),
  pytz: new Unknown("modules.pytz"),
});
