import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // A command ends within seconds, before most of what V8 compiles at great length has paid for itself.
  "--max-inlined-bytecode-size-cumulative=300",
  "--no-turbo-loop-peeling",
  // An inlined `map` makes another kind of array than the plain one, so the code that reads both is compiled again.
  "--no-turbo-inline-array-builtins",
  // Each collection copies what is still in use, so the room for new objects should reach its full size at once.
  "--semi-space-growth-factor=16",
  // Once some syntax trees have lived long, V8 would put all later ones where only a full collection frees them.
  "--no-allocation-site-pretenuring",
];

/**
 * These change only time and memory. They hold for the whole process, so the library never sets them. V8 refuses
 * compiled code that was kept under other flags, so they are set before the program is loaded, and never again.
 */
export function tuneV8(): void {
  setFlagsFromString(FLAGS.join(" "));
}
