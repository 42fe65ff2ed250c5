import { Text } from "../../strings/text.js";
import { ended, FAILURE, type Outcomes, SUCCESS, UNCERTAIN, withEach } from "../language/outcomes.js";
import { argumentsOf } from "../state/look-up.js";
import { numberIn, numberText } from "../state/numbers.js";
import { assign } from "../state/shell.js";
import { unknownResult } from "../state/unknowns.js";
import { type Call, text } from "./call.js";

/** getopts letters name [arguments] */
export function getopts([letters, name, ...own]: readonly Text[], call: Call): Outcomes {
  const { shell, spot } = call;
  const state = (): { index: number | null; args: readonly Text[] } => ({
    index: numberIn(shell.variables.get("OPTIND")?.get("0") ?? text("1", call)),
    args: own.length > 0 ? own : argumentsOf(shell),
  });
  return withEach(shell, state, ({ index, args }) => {
    const [word, next = Text.EMPTY] = args.slice((index ?? 1) - 1);
    if (index !== null && (!word || (word.known !== null && !/^-[^-]/.test(word.value)))) return ended(FAILURE, shell);
    const letter = word?.slice(1, 2) ?? Text.EMPTY;
    const takesValue = letters?.value.includes(`${letter.value}:`);
    const isAttached = word !== undefined && word.value.length > 2;
    const isKnown =
      index !== null && word?.value.startsWith("-") && letter.known !== null && (takesValue || !isAttached);
    assign(name?.value ?? "", isKnown ? letter : unknownResult("getopts", spot), shell);
    assign("OPTIND", numberText(isKnown ? index + (takesValue && !isAttached ? 2 : 1) : null, spot), shell);
    // It keeps no name, so that it takes that of the variable which it is assigned to.
    const value = !isKnown ? Text.unknown("1", spot) : isAttached ? word.slice(2) : next;
    shell.variables.set("OPTARG", new Map([["0", value]]));
    return ended(isKnown ? SUCCESS : UNCERTAIN, shell);
  });
}
