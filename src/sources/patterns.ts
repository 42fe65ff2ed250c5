import picomatch from "picomatch";
import type { LineageOptions } from "./options.js";

export type PathTest = (path: string) => boolean;

const PATH_MATCHING = { dot: true, nocase: true, flags: "is" };

export function matcherOf(patterns: string | readonly string[] = []): PathTest {
  const list = typeof patterns === "string" ? [patterns] : patterns;
  if (list.length === 0) return () => false;
  // A pattern that names a folder means everything in it.
  const withContents = list.flatMap((pattern) => [pattern, `${pattern.replace(/\/$/, "")}/**`]);
  return exactMatcherOf(withContents);
}

export function exactMatcherOf(patterns: readonly string[]): PathTest {
  return picomatch([...patterns], PATH_MATCHING);
}

export function excludedBy({ exclude, alsoRead }: LineageOptions): PathTest {
  const [isExcluded, exceptions] = [matcherOf(exclude), new Set(alsoRead)];
  return (path) => isExcluded(path) && !exceptions.has(path);
}
