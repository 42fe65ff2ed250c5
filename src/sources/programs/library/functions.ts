// The functions of the standard libraries that build strings and collections, by the last one or two names of their paths.
import { Text } from "../../strings/text.js";
import { callValue } from "../evaluation/calls.js";
import { each, FRAME_COLUMNS } from "../evaluation/choices.js";
import { addItem, copyOf, dictionaryOf, putAll } from "../evaluation/containers.js";
import { MAX_COUNTED_TURNS } from "../evaluation/loops.js";
import { memberOf } from "../evaluation/members.js";
import type { Scope } from "../evaluation/scope.js";
import { around, representationOf, textOf } from "../evaluation/texts.js";
import {
  type Call,
  constant,
  listOf,
  NOTHING,
  numberIn,
  stringIn,
  stringValue,
  tableOf,
  textValue,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { read } from "../evaluation/variables.js";
import { filled, formatted } from "./formatting.js";
import { asMethod, first, type LibraryFunction, settled } from "./function-forms.js";
import { exact, folded, joinedWith, mapped, zipped } from "./list-methods.js";
import { patternOf, replaced } from "./text-methods.js";

const ofArguments: LibraryFunction = ({ args, run, form }) => ({ ...listOf(args, run), isOpen: form === "open" });

function copied(flavour: "list" | "tuple"): LibraryFunction {
  return ({ args: [items], run }) => {
    if (items?.kind === "unknown" && items.identity.includes(FRAME_COLUMNS)) return items;
    return items && items.kind !== "constant" ? copyOf(items, run, flavour) : listOf([], run, flavour);
  };
}

export function range(from: number | null, until: number | null, step: number | null, { run }: Call): Value {
  const length = from === null || until === null || !step ? Infinity : Math.ceil((until - from) / step);
  if (length > MAX_COUNTED_TURNS) return run.unknown("range");
  return listOf(
    Array.from({ length }, (_, index) => constant((from ?? 0) + index * (step ?? 1))),
    run,
  );
}

function variablesOf(scope: Scope, { run, spot }: Call): Value {
  const variables = [...scope.variables].filter(([, { value }]) => typeof value !== "function");
  return dictionaryOf(variables.map(([name, variable]) => [stringValue(name, spot), read(variable, run)]));
}

function namedTuple(fields: Value | undefined, { args, named, run }: Call): Value {
  const names = fields?.kind === "list" ? valuesIn(fields).map(stringIn) : (stringIn(fields)?.split(/[\s,]+/) ?? []);
  const values = names.map((name, index) => args[index] ?? named.get(name ?? "") ?? run.unknown(name ?? "value"));
  return { kind: "native", method: (name) => values[names.indexOf(name)], items: () => listOf(values, run) };
}

export const FUNCTIONS = tableOf<LibraryFunction>({
  "str unicode String.valueOf Integer.toString": settled((call) =>
    call.args[0]?.kind === "unknown" ? call.args[0] : textOf(call.args[0], call),
  ),
  repr: settled((call) => representationOf(call.args[0] ?? NOTHING, call)),
  format: settled((call) =>
    formatted(call.args[0] ?? NOTHING, stringIn(call.args[1]) ?? (call.args[1] ? "?" : ""), call),
  ),
  "String.format": (call) =>
    asMethod("format")(
      call.args[0]?.kind === "unknown" && call.args[0].path.includes("Locale")
        ? { ...call, args: call.args.slice(1) }
        : call,
    ),
  "MessageFormat.format": settled((call) => {
    const values = new Map(call.args.slice(1).map((value, index) => [String(index), value]));
    return filled(
      textOf(call.args[0], call).rewrite(/''/g, () => "'"),
      /\{(\d+)\}/g,
      values,
      call,
    );
  }),
  "String.join": (call) => {
    const items =
      call.args.length === 2 && call.args[1]?.kind !== "text" ? call.args[1] : listOf(call.args.slice(1), call.run);
    return joinedWith(items, textOf(call.args[0], call), call);
  },
  "StringUtils.join": (call) => joinedWith(call.args[0], textOf(call.args[1], call), call),
  "Collectors.joining": (call) =>
    call.args.length > 1 ? call.run.unknown("value") : (call.args[0] ?? textValue(Text.EMPTY)),
  "System.lineSeparator": ({ spot }) => stringValue("\n", spot),
  "textwrap.dedent inspect.cleandoc": asMethod("dedent"),
  "re.sub": settled((call) =>
    replaced(textOf(call.args[2], call), patternOf(stringIn(call.args[0])), call.args[1], call),
  ),
  "string.Template jinja2.Template sqlalchemy.text sql.text expression.text sql.SQL sqlalchemy.DDL": first,
  "Some Option Optional.of String Objects.requireNonNull copy.copy path.abspath path.realpath path.normpath": first,
  "sql.Identifier": settled((call) =>
    Text.join(
      call.args.map((name) => around('"', textOf(name, call), '"', call.spot)),
      Text.inserted(".", call.spot),
    ),
  ),
  "sql.Literal": settled((call) => representationOf(call.args[0] ?? NOTHING, call)),
  "shlex.quote pipes.quote": settled((call) =>
    around(
      "'",
      textOf(call.args[0], call).rewrite(/'/g, () => `'"'"'`),
      "'",
      call.spot,
    ),
  ),
  "StringBuilder StringBuffer": ({ args, run }) =>
    listOf(
      args.filter(({ kind }) => kind !== "constant"),
      run,
      "builder",
    ),

  "Seq List Array Vector Set ListBuffer ArrayBuffer Seq.empty List.empty List.of Set.of Stream.of Lists.newArrayList ImmutableList.of Collections.singletonList":
    ofArguments,
  "Arrays.asList": (call) =>
    call.args.length === 1 && call.args[0]?.kind === "list" ? call.args[0] : ofArguments(call),
  "list iter set frozenset ArrayList LinkedList HashSet LinkedHashSet Arrays.stream": copied("list"),
  tuple: copied("tuple"),
  "dict collections.OrderedDict HashMap LinkedHashMap": ({ args: [source], named, run, spot, scope, args }) => {
    const dictionary = dictionaryOf([...named].map(([name, value]) => [stringValue(name, spot), value]));
    const given = scope.module.language === "scala" ? listOf(args, run) : source;
    return given && given.kind !== "constant"
      ? putAll(putAll(dictionaryOf([]), given, run), dictionary, run)
      : dictionary;
  },
  "Map ListMap Map.empty": ({ args, run }) => putAll(dictionaryOf([]), listOf(args, run), run),
  "Map.of ImmutableMap.of": ({ args }) =>
    dictionaryOf(args.flatMap((key, index) => (index % 2 === 0 ? [[key, args[index + 1] ?? NOTHING] as const] : []))),
  len: asMethod("length"),
  "range xrange": settled((call) => {
    const [a = null, b = null, step = 1] = call.args.map(numberIn);
    return call.args.length === 1 ? range(0, a, 1, call) : range(a, b, step, call);
  }),
  enumerate: (call) => {
    const start = numberIn(call.args[1] ?? call.named.get("start")) ?? 0;
    const pairs = exact((values, { run }) =>
      listOf(
        values.map((value, index) => listOf([constant(start + index), value], run, "tuple")),
        run,
      ),
    );
    return pairs(copyOf(first(call), call.run), call) ?? NOTHING;
  },
  sorted: (call) => {
    const ordered = exact((values, { run, named }) =>
      named.size > 0 || values.some((value) => stringIn(value) === null)
        ? undefined
        : listOf(
            values.toSorted((a, b) => ((stringIn(a) ?? "") < (stringIn(b) ?? "") ? -1 : 1)),
            run,
          ),
    );
    return ordered(copyOf(first(call), call.run), call) ?? NOTHING;
  },
  reversed: (call) =>
    exact((values, { run }) => listOf(values.toReversed(), run))(copyOf(first(call), call.run), call) ?? NOTHING,
  "collections.namedtuple": ({ args: [, fields] }) => ({
    kind: "native",
    method: (_, call) => namedTuple(fields, call),
  }),
  // The shell's reader splits the line in the same way.
  "shlex.split": first,
  zip: (call) => zipped(call.args, call),
  map: (call) =>
    mapped(call.args[1] ?? NOTHING, first(call), call, (result, _, into) => addItem(into, result, call.run)),
  "reduce functools.reduce": (call) => folded(call.args[1] ?? NOTHING, call.args[2], first(call), call),
  "functools.partial": ({ args: [callee = NOTHING, ...given], named }) => ({
    kind: "native",
    method: (_, call) =>
      callValue(callee, withArguments(call, [...given, ...call.args], new Map([...named, ...call.named]))),
  }),
  getattr: (call) => {
    const name = stringIn(call.args[1]);
    return name === null
      ? call.run.unknown("value")
      : each(first(call), call.run, (object) => memberOf(object, name, call));
  },
  locals: (call) => variablesOf(call.scope, call),
  globals: (call) => variablesOf(call.scope.module.scope, call),
  vars: (call) =>
    call.args.length === 0
      ? variablesOf(call.scope, call)
      : call.args[0]?.kind === "object"
        ? variablesOf(call.args[0].fields, call)
        : call.run.unknown("value"),
});
