import { isSameJson } from "../../collections/json.js";
import { append } from "../../collections/keyed.js";
import { combine, type Entity } from "../aspects/entity.js";

type ByUrn = Map<string, Entity[]>;

/**
 * The entities of a revision, by URN. All of them together take more memory than its analysis, so one that only a single
 * dataset speaks of is described again when it is asked for.
 */
export class EntityIndex {
  /** The name of that dataset, or else what each of several says. */
  private readonly speakers = new Map<string, string | Entity[]>();
  private last: { readonly name: string; readonly entities: ByUrn } | null = null;

  constructor(private readonly describe: (name: string) => readonly Entity[]) {}

  add(name: string, entities: readonly Entity[]): void {
    for (const entity of entities) {
      const earlier = this.speakers.get(entity.urn) ?? name;
      if (earlier === name) {
        this.speakers.set(entity.urn, name);
        continue;
      }
      const all = this.versionsOf(entity.urn);
      // Every table of a database says the same of its container.
      if (all.length < 2 || entity.edges || !isSameJson(all.at(-1), entity)) all.push(entity);
      this.speakers.set(entity.urn, all);
    }
  }

  urns(): string[] {
    return [...this.speakers.keys()];
  }

  all(): Entity[] {
    return [...this.at(this.urns())];
  }

  get(urn: string): Entity | undefined {
    return combine(this.versionsOf(urn))[0];
  }

  *at(urns: Iterable<string>): Generator<Entity> {
    for (const urn of urns) yield* combine(this.versionsOf(urn));
  }

  private versionsOf(urn: string): Entity[] {
    const speaker = this.speakers.get(urn) ?? [];
    if (typeof speaker !== "string") return speaker;
    if (this.last?.name !== speaker) {
      this.last = { name: speaker, entities: new Map() };
      for (const entity of this.describe(speaker)) append(this.last.entities, entity.urn, entity);
    }
    return this.last.entities.get(urn) ?? [];
  }
}
