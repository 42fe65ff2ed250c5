// These change only time and memory. They hold for the whole process, so the library never makes them.
import { setFlagsFromString } from "node:v8";

/** A command ends within seconds, before most of what V8 compiles at great length has paid for itself. */
export function optimizeSooner(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
}

/** Once some syntax trees have lived long, V8 would put all later ones where only a full collection frees them. */
export function expectShortLivedTrees(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
