import { extensionOf, perFile, type SourceFile } from "../file.js";
import { asWritten } from "../mapped-text.js";
import { java } from "./java/front-end.js";
import { python } from "./python/front-end.js";
import { scala } from "./scala/front-end.js";
import type { Parse } from "./syntax/grammars.js";
import { programOf } from "./syntax/program.js";
import type { Language, Program } from "./syntax/tree.js";

export const FRONT_ENDS = { python, scala, java };

/** The program in a file. Several others may import it, and in both revisions. */
export type Programs = (file: SourceFile) => Program;

export function languageOf(path: string): Language {
  const extension = extensionOf(path);
  return extension === ".java" ? "java" : extension === ".scala" || extension === ".sc" ? "scala" : "python";
}

export function programsWith(parse: Parse): Programs {
  return perFile((file) => programOf(asWritten(file), FRONT_ENDS[languageOf(file.path)], parse));
}
