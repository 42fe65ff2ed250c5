import { baseName, type SourceFile } from "../../file.js";
import { type Files, shared } from "../../files.js";
import type { SourceKind } from "../../kind.js";

/** Up to the outermost folder that is usual for changelogs. Elsewhere none is looked for, which spares reading all XML. */
const CHANGELOG_FOLDER = /^(?:[^/]*\/)*?(?:db|database|liquibase|change-?logs?|changesets?|migrations?)\//i;
const FORMATS = ["*.xml", "*.yaml", "*.yml", "*.json"];

const changelogsBelow = shared((files, folder): SourceFile[] =>
  FORMATS.flatMap((format) => files.below(folder, format)).filter(({ text }) => text.includes("databaseChangeLog")),
);

/** The changelogs near a file that have its name in their text. */
function changelogsMentioning(path: string, files: Files): SourceFile[] {
  const folder = CHANGELOG_FOLDER.exec(path)?.[0];
  return folder === undefined ? [] : changelogsBelow(files, folder).filter(({ text }) => text.includes(baseName(path)));
}

/** A file that Liquibase's changelogs run only to take a change back. It yields no script. */
export const liquibaseRollback: SourceKind = {
  extensions: [".sql"],
  claims: ({ path }, files) => changelogsMentioning(path, files).some(({ text }) => text.includes("rollback")),
  load: async () => {
    const { isOnlyRollback } = await import("./changelog.js");
    return ({ path }, _, files) => (isOnlyRollback(path, changelogsMentioning(path, files), files) ? [] : null);
  },
};
