import { Text } from "../../strings/text.js";
import { withEscapes } from "../language/escapes.js";
import { ended, type Outcomes, SUCCESS } from "../language/outcomes.js";
import { assign } from "../state/shell.js";
import { unknownResult } from "../state/unknowns.js";
import { type Call, text } from "./call.js";

const CONVERSION = /%([-+ #0]*)(\d{0,3})(\.\d+|\([^)]*\))?([a-zA-Z%])/g;

/** printf [-v name] format argument… */
export function printf(args: readonly Text[], call: Call): Outcomes {
  const { shell } = call;
  const name = args[0]?.value === "-v" ? args[1]?.value : undefined;
  const [written = Text.EMPTY, ...values] = args
    .slice(name === undefined ? 0 : 2)
    .filter(({ value }, index) => index > 0 || value !== "--");
  const format = withEscapes(written);
  const rounds: Text[] = [];
  let used = 0;
  // The format is used again for as long as there are arguments.
  do {
    const round = format.replace(CONVERSION, (match) =>
      match[4] === "%" ? text("%", call) : converted(values[used++] ?? Text.EMPTY, match, call),
    );
    shell.host.budget.allowLength(round.value.length * rounds.push(round));
  } while (used > 0 && used < values.length);
  const printed = shell.host.budget.built(Text.join(rounds));
  if (name === undefined) shell.output?.write(printed);
  else assign(name, printed, shell);
  return ended(SUCCESS, shell);
}

function converted(value: Text, [, flags = "", width, precision, letter = ""]: RegExpExecArray, call: Call): Text {
  if (precision !== undefined || !"sbdi".includes(letter)) return unknownResult("printf", call.spot);
  const shown = letter === "b" ? withEscapes(value, "\\") : value;
  const missing = shown.known === null ? 0 : Math.max(0, Number(width) - shown.value.length);
  if (flags.includes("-")) return shown.concat(text(" ".repeat(missing), call));
  return text((flags.includes("0") ? "0" : " ").repeat(missing), call).concat(shown);
}
