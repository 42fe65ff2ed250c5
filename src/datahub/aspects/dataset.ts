import { posix } from "node:path";
import type { DatasetFacts } from "../../lineage/analysis.js";
import { unlessGarbled, PublishPlan, type Link, type PlanInput } from "../../publish/plan.js";
import { statementText } from "../../publish/sql-text.js";
import type { Omission } from "../../publish/warnings.js";
import type { Author } from "../naming/author.js";
import { containersOf, placement } from "./containers.js";
import { edgesOf, statementsOf } from "./edges.js";
import type { Entity, Properties } from "./entity.js";
import { Locator, type CatalogView } from "./locator.js";
import { labelsOf, schemaOf } from "./schema.js";
import { linkStorage, storageEntity } from "./storage.js";
import type { Target } from "./target.js";

/** All that is published because of one dataset. */
export interface Description {
  readonly entities: readonly Entity[];
  readonly omissions: readonly Omission[];
}

const LEFT_TO_DBT =
  "DataHub already has it from its dbt connector; set `datahub.lineage_beside_dbt` to add direct edges";

const SUBTYPES = { table: "Table", external: "Table", view: "View", query: "Query" };

/** Turns the plan for a dataset, which it takes by name, into DataHub's entities. */
export function describer(input: PlanInput, author: Author, catalog: CatalogView): (name: string) => Description {
  const locator = new Locator(input.options.datahub ?? {}, catalog);
  const plan = new PublishPlan(input, (dataset) => locator.has(dataset));
  return (name) => {
    const planned = plan.of(name);
    if (planned === null || "reason" in planned) return { entities: [], omissions: planned ? [planned] : [] };
    const leftOut = (reason: string): Description => ({ entities: [], omissions: [{ what: name, reason }] });
    const located = locator.locate(planned.dataset);
    if ("reason" in located) return leftOut(located.reason);
    const option = locator.exclusionOf(planned.dataset, located);
    if (option !== null) return leftOut(`\`${option}\` excludes it`);
    const omissions = [{ what: `the lineage of ${name}`, reason: LEFT_TO_DBT }];
    const own = locator.leavesLineageToDbt(located) ? { ...planned, statements: [], omissions } : planned;
    return describe({ planned: own, located, locator, author, input });
  };
}

function describe(target: Target): Description {
  const { planned, located, locator } = target;
  const schema = schemaOf(target);
  const storage = linkStorage(target, schema);
  const statements = [...statementsOf(target), ...storage.intoTable];
  // Whoever spells a table otherwise has a container for it, beside which ours would stand empty.
  const containers = located.isRespelt ? [] : containersOf(located, locator);
  const own: Entity = {
    ...(located.kind === "storage" ? storageEntity(located) : catalogued(target, containers)),
    treatment: planned.isHeld ? "add" : "replace",
    schema,
    edges: edgesOf(statements),
    links: planned.links,
    labels: labelsOf(target),
  };
  const upstreams = planned.statements
    .flatMap((statement) => statement.upstreams)
    .map((upstream) => ({ what: upstream.name, ...locator.locate(upstream) }));
  const directories = upstreams.flatMap((upstream) =>
    "urn" in upstream && upstream.kind === "storage" ? [storageEntity(upstream)] : [],
  );
  return {
    entities: [own, ...containers, ...statements.map(({ query }) => query), ...storage.entities, ...directories],
    omissions: [...upstreams.filter((upstream) => "reason" in upstream), ...storage.omissions, ...planned.omissions],
  };
}

function catalogued({ planned: { dataset, isHeld, links }, located, locator }: Target, containers: Entity[]): Entity {
  const { kind, definition } = dataset;
  const file = kind === "query" && definition ? posix.parse(definition.place.file) : null;
  const viewProperties =
    definition && (kind === "view" || kind === "query")
      ? {
          materialized: definition.materialized,
          viewLogic: statementText(definition.sql),
          viewLanguage: "SQL",
        }
      : undefined;
  // The file that defines it may be the one that cannot be read.
  const link = definition === null && isHeld ? undefined : links[0];
  return {
    urn: located.urn,
    treatment: "replace",
    whole: {
      subTypes: { typeNames: [SUBTYPES[kind]] },
      viewProperties,
      domains: locator.domainsOf(located.name),
      ...placement(located, containers, file?.dir.split("/").filter(Boolean)),
    },
    properties: propertiesOf(dataset, file?.name ?? dataset.path.at(-1), link),
  };
}

function propertiesOf(
  { comment, properties, location }: DatasetFacts,
  name: string | undefined,
  link: Link | undefined,
): Properties {
  const custom = [...properties, ...(location === null ? [] : [["location", location] as const])];
  return {
    fields: { name, description: unlessGarbled(comment) || undefined, externalUrl: link?.url },
    custom: custom.filter(([name, value]) => unlessGarbled(name + value) !== null),
  };
}
