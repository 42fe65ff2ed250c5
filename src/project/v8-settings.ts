import { setFlagsFromString } from "node:v8";

/**
 * These change only time and memory. They hold for the whole process, so the library never makes them. V8 refuses
 * compiled code that was kept under other flags, so they are set before the program is loaded, and never again.
 */
export function tuneV8(): void {
  // A command ends within seconds, before most of what V8 compiles at great length has paid for itself.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  // Once some syntax trees have lived long, V8 would put all later ones where only a full collection frees them.
  setFlagsFromString("--no-allocation-site-pretenuring");
}
