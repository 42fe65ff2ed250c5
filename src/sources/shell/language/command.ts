import type { Assignment, Command, CommandArgument } from "unbash";
import type { Text } from "../../strings/text.js";
import { invoke } from "../commands/invoke.js";
import { type Shell, spotOf } from "../state/shell.js";
import { arrayOf } from "../state/variables.js";
import { assignedValue } from "./assignments.js";
import { ended, inTurn, type Outcomes, SUCCESS, UNCERTAIN, withEach } from "./outcomes.js";
import { withRedirections } from "./redirections.js";
import { fieldsOf } from "./words.js";

const DECLARATIONS = new Set(["declare", "export", "local", "readonly", "typeset"]);

/** Assignments, then a name with its arguments, and redirections anywhere among them. */
export function runCommand(node: Command, shell: Shell): Outcomes {
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  const { name, args, redirects } = node;
  if (!name) return withRedirections(redirects, shell, () => runAssignments(assignments, "shared", shell));
  if (DECLARATIONS.has(name.value)) return declare(name.value, args, shell);
  const words = [name, ...args.filter((argument) => argument.type === "Word")];
  if (isOnlyShown(node, shell)) return ended(SUCCESS, shell);
  const run = (fields: readonly Text[]): Outcomes => {
    const own = assignments.length === 0 ? shell : { ...shell, variables: shell.variables.inner("function") };
    runAssignments(assignments, "local", own);
    for (const assignment of assignments) own.variables.export(assignment.name);
    return withRedirections(redirects, own, (redirected) =>
      invoke(fields, { shell: redirected, spot: spotOf(node, shell), position: node.pos }),
    );
  };
  return withEach(shell, () => fieldsOf(words, shell), run);
}

/** A command, a calculation or an assignment inside a word. */
const HAS_EFFECT = /[$<>]\(|`|\$\[|\$\{[^}]*[=[:]/;

/** Most lines of many scripts are messages that nothing reads. */
function isOnlyShown({ name, prefix, args, redirects }: Command, { output, functions }: Shell): boolean {
  const isPlainEcho = name?.text === "echo" && !functions.has("echo") && prefix.length + redirects.length === 0;
  return isPlainEcho && !output && !args.some(({ text }) => HAS_EFFECT.test(text));
}

function runAssignments(assignments: readonly Assignment[], scope: "local" | "shared", shell: Shell): Outcomes {
  return inTurn(assignments, shell, (node) =>
    withEach(
      shell,
      () => assignedValue(node, shell),
      (value) => {
        if (scope === "local") shell.variables.setLocal(node.name, value);
        else shell.variables.set(node.name, value);
        // The status is that of a command in the value.
        return ended(/\$\(|`/.test(node.text) ? UNCERTAIN : SUCCESS, shell);
      },
    ),
  );
}

function declare(command: string, args: readonly CommandArgument[], shell: Shell): Outcomes {
  const flags = args.flatMap(({ text }) => (text.startsWith("-") ? [text] : [])).join("");
  const isLocal = command !== "export" && command !== "readonly" && !flags.includes("g");
  for (const argument of flags.includes("A") ? args : [])
    shell.dictionaries.add(argument.type === "Word" ? argument.value : argument.name);
  const exported = (name: string): Outcomes => {
    if (command === "export" || flags.includes("x")) shell.variables.export(name);
    return ended(SUCCESS, shell);
  };
  // `local name`, and `export $(cat .env)`
  const declareField = (field: Text): Outcomes => {
    const [name = "", value] = field.value.split("=");
    const items = arrayOf(value === undefined ? [] : [field.slice(name.length + 1)]);
    if (command === "local" || (isLocal && (value !== undefined || /a/i.test(flags))))
      shell.variables.setLocal(name, items);
    else if (value !== undefined) shell.variables.set(name, items);
    return exported(name);
  };
  return inTurn(args, shell, (argument) => {
    if (argument.type === "Word")
      return withEach(
        shell,
        () => fieldsOf([argument], shell),
        (fields) => inTurn(fields, shell, declareField),
      );
    runAssignments([argument], isLocal ? "local" : "shared", shell);
    return exported(argument.name);
  });
}
