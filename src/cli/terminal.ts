import { addNew } from "../collections/sets.js";
import { terminalSafe } from "../report/text/terminal.js";

/** 0: fine. 1: a finding at or above `fail_on`. 2: the command could not do its job. */
export type ExitStatus = 0 | 1 | 2;

/** Opening a stream takes a few milliseconds, so one that nothing was written to is left alone. */
const used = new Set<NodeJS.WriteStream>();

/** Writes a result to standard output. */
export function print(text: string): void {
  if (text !== "") write(process.stdout, text);
}

/** Waits until the text is written. False if the reader has gone. */
export function printNow(text: string): Promise<boolean> {
  return new Promise((resolve) => quietly(process.stdout).write(text, (error) => resolve(!error)));
}

/** Waits until a slow pipe has taken all that was printed or told, and any failure to write it has been reported. */
export async function allWritten(): Promise<void> {
  for (const stream of used) await new Promise((resolve) => stream.write("", resolve));
  await new Promise(setImmediate);
}

const PIECE_LENGTH = 1 << 16;

/** Writes a result as it is made, so that all of it is never in memory at once. */
export async function printPieces(pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  let gathered = "";
  for await (const piece of pieces) {
    if (gathered.length > PIECE_LENGTH) {
      await printNow(gathered);
      gathered = "";
    }
    gathered += piece;
  }
  print(gathered);
}

/** Writes anything else to standard error. */
export function tell(text: string): void {
  if (text !== "") write(process.stderr, text);
}

export function wantsColour(stream: NodeJS.WriteStream): boolean {
  // Off a terminal `isTTY` is undefined, which the colour library would take for "decide yourself".
  return Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** A message from the program itself, which may quote users' text. */
export function tellOf(message: string): void {
  tell(`lineage-delta: ${message.split("\n").map(terminalSafe).join("\n")}`);
}

/** Keeps one line on a terminal that says what the job is doing, and removes it when the job ends. */
export async function withProgress<Result>(
  job: (onProgress?: (activity: string) => void) => Promise<Result>,
): Promise<Result> {
  const show = progressLine();
  if (!show) return job();
  try {
    return await job((activity) => show(`${activity}…`));
  } finally {
    show("");
  }
}

/** Puts a text in place of the last one. Null off a terminal. */
export function progressLine(): ((line: string) => void) | null {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return null;
  return (line) => {
    stderr.cursorTo(0);
    stderr.write(line);
    stderr.clearLine(1);
  };
}

function write(stream: NodeJS.WriteStream, text: string): void {
  quietly(stream).write(text.endsWith("\n") ? text : `${text}\n`);
}

/** A reader such as `head` may close the pipe early. That is no fault, and the exit status stays what it would be. */
function quietly(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return addNew(used, stream) ? stream.on("error", onWriteError) : stream;
}

function onWriteError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  tellOf(`The output could not be written: ${error.message}.`);
  process.exit(2);
}
