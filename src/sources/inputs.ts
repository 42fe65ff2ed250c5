import { isDefaultInput, kindsWithExtension } from "./kinds.js";
import type { LineageOptions } from "./options.js";
import { exactMatcherOf, excludedBy, type PathTest } from "./patterns.js";

/** Says which files scripts are extracted from. Installed packages are never inputs, even where they are committed. */
export function inputsUnder(options: LineageOptions): PathTest {
  const isSelected = selectedBy(options, isDefaultInput);
  return (path) => isSelected(path) && !`/${path}`.includes("/node_modules/");
}

/** The same among files that a caller has handed over, which count whatever their extension. */
export function givenInputsUnder(options: LineageOptions): PathTest {
  return selectedBy(options, (path) => isDefaultInput(path) || kindsWithExtension(path).length === 0);
}

function selectedBy(options: LineageOptions, byDefault: PathTest): PathTest {
  const isIncluded = options.include ? exactMatcherOf(options.include) : byDefault;
  const [isExcluded, alsoRead] = [excludedBy(options), new Set(options.alsoRead)];
  return (path) => (isIncluded(path) || alsoRead.has(path)) && !isExcluded(path);
}
