import { append } from "../collections/keyed.js";
import { dbt } from "./dbt/kind.js";
import { extensionOf, type SourceFile } from "./file.js";
import type { SourceKind } from "./kind.js";
import { liquibaseRollback } from "./migrations/liquibase/kind.js";
import type { LineageOptions } from "./options.js";
import { notebook } from "./notebooks/kind.js";
import { oozie } from "./oozie/kind.js";
import { programs } from "./programs/kind.js";
import { shell } from "./shell/kind.js";
import { plainSql } from "./sql/kind.js";

/** The first one that takes a file reads it. */
const KINDS: readonly SourceKind[] = [notebook, shell, oozie, programs, liquibaseRollback, plainSql];

const PROJECT_KINDS: readonly SourceKind[] = [dbt];

function byExtension(kinds: readonly SourceKind[]): (path: string) => readonly SourceKind[] {
  const lists = new Map<string, SourceKind[]>();
  for (const kind of kinds) for (const extension of kind.extensions) append(lists, extension, kind);
  return (path) => lists.get(extensionOf(path)) ?? [];
}

export const kindsWithExtension = byExtension(KINDS);

/** Those that a file is of if it lies below their marker. */
export const projectKindsWithExtension = byExtension(PROJECT_KINDS);

/** Whether such a file, a seed or a property file for instance, means nothing outside a project. */
export function isOnlyOfProjects(path: string): boolean {
  return projectKindsWithExtension(path).length > 0 && kindsWithExtension(path).length === 0;
}

/** Whether a file is an input where the configuration has no `include`. */
export function isDefaultInput(path: string): boolean {
  return (
    kindsWithExtension(path).some(({ isLeftOut }) => !isLeftOut?.(path)) || projectKindsWithExtension(path).length > 0
  );
}

/**
 * The kinds that a file may be of, going by its name and its text. One that the user has `chosen` is plain SQL unless
 * its extension says otherwise.
 */
export function kindsOf(file: SourceFile, options: LineageOptions, origin: "chosen" | "found"): SourceKind[] {
  const possible = kindsWithExtension(file.path);
  const kinds = possible.filter(
    ({ isLeftOut, mayHoldSql }) =>
      (origin === "chosen" || !isLeftOut?.(file.path)) &&
      (mayHoldSql?.(file, Object.keys(options.runners ?? {})) ?? true),
  );
  if (origin === "found") return kinds;
  const isUnmarked =
    possible.length + projectKindsWithExtension(file.path).length === 0 ||
    (extensionOf(file.path) === "" && !file.text.startsWith("#!"));
  return isUnmarked ? [...kinds, plainSql] : kinds;
}
