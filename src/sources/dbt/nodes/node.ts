import { remembered } from "../../../collections/keyed.js";
import { baseName, extensionOf } from "../../file.js";
import { shared, type Tracked } from "../../files.js";
import { templateOf } from "../../jinja/render.js";
import type { Template } from "../../jinja/running/run.js";
import type { Dict } from "../../jinja/values/value.js";
import { asWritten, type MappedText } from "../../mapped-text.js";
import type { Problem } from "../../../sql/script.js";
import { placeIn } from "../workspace/project.js";
import type { Entry } from "../workspace/properties.js";
import type { Package, Workspace } from "../workspace/workspace.js";
import { mappingsAt, textAt } from "../workspace/data.js";
import { pythonTemplate, snapshotTemplate } from "./templates.js";

/** Something that dbt runs. */
export interface Node {
  readonly kind: "model" | "seed" | "snapshot" | "test" | "analysis" | "operation";
  readonly name: string;
  readonly owner: Package;
  readonly path: string;
  /** Its path from the folder for its kind. */
  readonly inner: string;
  readonly source: MappedText;
  /** One that prints nothing, where the node has no SQL. */
  readonly template: Template | Problem;
  /** Its properties, and for a version of a model those of that version. */
  readonly entry: Entry | null;
  readonly version: { readonly name: string; readonly isLatest: boolean; readonly data: Dict } | null;
}

const parsedOf = remembered(
  new WeakMap<Package, Map<string, Tracked<readonly Node[]>>>(),
  () => new Map<string, Tracked<readonly Node[]>>(),
);

/** Those that a file of a package defines. */
export function nodesIn(path: string, owner: Package, { files }: Workspace): readonly Node[] {
  const file = files.at(path);
  const place = placeIn(owner, path);
  if (!file || !place) return [];
  return files.once(parsedOf(owner), path, (): Node[] => {
    const { role, inner } = place;
    const extension = extensionOf(path);
    const name = baseName(path).slice(0, -extension.length);
    const source = asWritten(file);
    const nodeOf = (kind: Node["kind"], template: Node["template"], own: Partial<Node> = {}): Node => {
      const { entry = null, version = null } = own;
      return {
        kind,
        name: own.name ?? name,
        owner,
        path,
        inner,
        source: own.source ?? source,
        template,
        entry,
        version,
      };
    };
    const entryOf = (section: "seeds" | "snapshots", wanted: string): Entry | null =>
      owner.properties.about(section, wanted)[0] ?? null;
    if (extension === ".csv")
      return role === "seed"
        ? [nodeOf(role, { source, body: [], comments: [] }, { entry: entryOf("seeds", name) })]
        : [];
    if (extension === ".yml" || extension === ".yaml") {
      const yaml = owner.properties.at(path);
      return (yaml ? mappingsAt(yaml.data, "snapshots") : []).flatMap((data): Node | [] => {
        const template = yaml && snapshotTemplate(data, yaml);
        return template
          ? nodeOf("snapshot", template, {
              name: textAt(data, "name"),
              source: yaml.source,
              entry: { data, file: yaml },
            })
          : [];
      });
    }
    if (extension === ".md") return [];
    const template = file.problem ?? (extension === ".py" ? pythonTemplate(source) : templateOf(source, "template"));
    if (role === "model") return [nodeOf(role, template, modelProperties(name, owner))];
    if (extension === ".py") return [];
    if (role === "analysis" || (role === "test" && !inner.startsWith("generic/"))) return [nodeOf(role, template)];
    if (role !== "snapshot") return [];
    if ("message" in template)
      return [nodeOf(role, template, { name: /\{%-?\s*snapshot\s+(\w+)/.exec(source.text)?.[1] })];
    return template.body.flatMap((tag): Node | [] =>
      tag.kind === "section" && tag.word === "snapshot"
        ? nodeOf(role, { ...template, body: tag.body }, { name: tag.name, entry: entryOf("snapshots", tag.name) })
        : [],
    );
  });
}

/** A file is a version of a model if that model's properties say so. */
function modelProperties(stem: string, { properties }: Package): Pick<Node, "name" | "entry" | "version"> {
  const entries = [...new Set([stem, stem.replace(/_v[\w.]+?$/, "")])].flatMap((name) =>
    properties.about("models", name),
  );
  for (const entry of entries) {
    const name = textAt(entry.data, "name") ?? stem;
    const version = versionsOf(entry).find(({ stems }) => stems.includes(stem));
    if (version) return { name, entry, version };
  }
  return { name: stem, entry: entries.find(({ data }) => textAt(data, "name") === stem) ?? null, version: null };
}

/** With the names that each one's file may have. */
function versionsOf({ data: model }: Entry): (NonNullable<Node["version"]> & { stems: string[] })[] {
  const versions = mappingsAt(model, "versions").map((data) => ({ data, name: textAt(data, "v") ?? "" }));
  const highest = versions.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })).at(-1);
  const latest = textAt(model, "latest_version") ?? highest?.name;
  const stem = textAt(model, "name") ?? "";
  return versions.map(({ data, name }) => {
    const definedIn = textAt(data, "defined_in");
    const isLatest = name === latest;
    return { data, name, isLatest, stems: definedIn ? [definedIn] : [`${stem}_v${name}`, ...(isLatest ? [stem] : [])] };
  });
}

/** A snapshot's name is in its file, and need not be that of the file. */
const snapshotFiles = shared((files, folder) => files.below(folder, "*.sql"));

/** The models, seeds and snapshots of a package that have this name, of every version, enabled or not. */
export function nodesNamed(name: string, owner: Package, workspace: Workspace): Node[] {
  const { files } = workspace;
  const stems = new Set([
    name,
    ...owner.properties
      .about("models", name)
      .flatMap(versionsOf)
      .flatMap(({ stems }) => stems),
  ]);
  const inFolders = (role: "model" | "seed", fileName: string): string[] =>
    owner.foldersOf(role).flatMap((folder) => files.pathsBelow(folder, fileName));
  const among = (paths: readonly string[]): Node[] =>
    paths.flatMap((path) => nodesIn(path, owner, workspace)).filter((node) => node.name === name);
  const found = among([
    ...[...stems].flatMap((stem) => [...inFolders("model", `${stem}.sql`), ...inFolders("model", `${stem}.py`)]),
    ...inFolders("seed", `${name}.csv`),
  ]);
  if (found.length > 0) return found;
  const blocks = owner
    .foldersOf("snapshot")
    .flatMap((folder) => snapshotFiles(files, folder).filter(({ text }) => text.includes(name)));
  return among([
    ...blocks.map(({ path }) => path),
    ...owner.properties.about("snapshots", name).map(({ file }) => file.path),
  ]);
}
