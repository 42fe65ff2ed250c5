// Prints syntax trees in one line, without positions and without what is empty, so that a test row can spell one out.
import { dialectNamed } from "../../src/sql/dialects/index.js";
import { parseStatements } from "../../src/sql/parse.js";

const list = (nodes) => nodes.map(print).join(", ");
const isEmpty = (value) => value === null || value === undefined || value === false || value === "" || value.length === 0 || value.size === 0;

function fields(node, ...hidden) {
  return Object.entries(node)
    .filter(([key, value]) => !["kind", "start", "end", "tail", ...hidden].includes(key) && !isEmpty(value))
    .map(([key, value]) => (value === true ? key : `${key}: ${print(value)}`))
    .join(", ");
}

const braced = (text) => (text === "" ? "" : `{${text}}`);

const printers = {
  literal: ({ form, text }) => ({ string: `'${text}'`, keyword: text.toUpperCase() })[form] ?? text,
  variable: ({ name }) => `<${name}>`,
  column: (node) => node.path?.join(".") ?? [node.name, node.type && print(node.type), node.comment && `'${node.comment}'`].filter(Boolean).join(" "),
  star: (node) => [...node.qualifier, "*"].join(".") + braced(fields(node, "qualifier")),
  pattern: ({ qualifier, text }) => [...qualifier, `/${text}/`].join("."),
  field: ({ base, name }) => `(${print(base)}).${name}`,
  subscript: ({ base, index }) => `${print(base)}[${print(index)}]`,
  chain: ({ operators, operands }) => `(${operands.map((operand, index) => `${operators[index - 1] ?? ""} ${print(operand)}`).join(" ").trim()})`,
  operation: ({ operator, operands }) => `${operator}[${list(operands)}]`,
  call: (node) => `${node.name}(${list(node.operands)})${braced(fields(node, "name", "operands"))}`,
  cast: ({ form, operand, type }) => `${form}(${print(operand)} as ${print(type)})`,
  subquery: ({ role, query }) => `${role}(${print(query)})`,
  lambda: ({ parameters, body }) => `(${parameters.join(", ")}) -> ${print(body)}`,
  scalar: ({ name, parameters }) => name + (parameters.length > 0 ? `(${parameters.join(",")})` : ""),
  array: ({ element }) => `array<${print(element)}>`,
  select: (node) => `select ${list(node.items)}${node.from ? ` from ${print(node.from)}` : ""}${braced(fields(node, "items", "from"))}`,
  table: (node) => print(node.name) + braced(fields(node, "name")),
  query: ({ query, into }) => (into ? `${into.map(({ path }) => path.join(".")).join(", ")} := ` : "") + print(query),
  control: ({ action, mark, name, text }) => mark ?? `${action} ${print(name ?? text)}`,
  create: (node) => `create ${node.object} ${print(node.name)}${braced(fields(node, "object", "name"))}`,
  "column-check": ({ table, columns }) => `check ${print(table)}(${list(columns)})`,
  routine: ({ statements }) => `routine{${statements.map(print).join("; ")}}`,
};

export function print(node) {
  if (typeof node !== "object" || node === null) return String(node);
  if (Array.isArray(node)) return `[${list(node)}]`;
  if (node instanceof Map) return `{${[...node].map((entry) => entry.join("=")).join(", ")}}`;
  if (node.kind !== undefined) return printers[node.kind]?.(node) ?? node.kind + braced(fields(node));
  if (node.parts) return node.parts.join("·");
  if (node.aliases) return print(node.expression) + (node.aliases.length > 0 ? ` as ${node.aliases.join("+")}` : "");
  if (node.steps) return [node.first, ...node.steps].map(print).join(" ");
  if ("descending" in node) return `${print(node.expression)}${node.descending ? " desc" : ""}${node.nulls ? ` nulls ${node.nulls}` : ""}`;
  if (Object.keys(node).join() === "name,columns") return node.name + (node.columns.length > 0 ? `(${list(node.columns)})` : "");
  return node.text ?? node.uri ?? `{${fields(node)}}`;
}

export function parse(dialect, sql) {
  return parseStatements(sql, dialectNamed(dialect));
}

/** The statements, and after them the code of each problem. */
export function treeOf(dialect, sql) {
  const { statements, problems } = parse(dialect, sql);
  return [...statements.map(print), ...problems.map(({ severity, code }) => `${severity} ${code}`)].join("; ");
}
