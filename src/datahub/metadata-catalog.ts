import type { Options } from "../project/config/options.js";
import type { Project } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import type { MetadataCatalog } from "../review/catalog.js";
import { SHORT_RETRIES, type Server } from "../http/http.js";
import { openCatalog } from "./catalog/catalog.js";
import { ImpactSearch, type Ui } from "./catalog/impact.js";
import { columnsTagged } from "./catalog/stored-schema.js";
import { urnOf } from "./naming/urns.js";

export function openMetadataCatalog(server: Server, options: Options, project: Project): MetadataCatalog {
  const opening = openCatalog(server, SHORT_RETRIES, project, options);
  const gaps: string[] = [];
  let hasFailed = false;
  /** After one failure nothing more is asked, so a server that is down costs one wait. */
  const attempt = async (lack: string, work: () => Promise<void>): Promise<void> => {
    if (hasFailed && !gaps.some((gap) => gap.startsWith(lack))) gaps.push(lack);
    if (hasFailed) return;
    await work().catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      hasFailed = true;
      gaps.push(`${lack} ${error.message}`);
    });
  };
  return {
    gaps,
    schemaSource: {
      preloaded: new Map(),
      schemasOf: async (tables, analysis) => {
        const catalog = await opening;
        await attempt("The columns of tables that only DataHub knows are missing.", () =>
          catalog.lookUp(tables, analysis),
        );
        return catalog.schemasFound(tables);
      },
    },
    sensitiveColumns: async (analysis) => {
      const tags = new Set(options.sensitive_tags?.map((tag) => urnOf("tag", tag).toLowerCase()));
      if (tags.size === 0) return [];
      const [catalog, datasets] = [await opening, [...analysis.datasets.values()]];
      await attempt("Columns that are tagged as sensitive in DataHub were not followed.", () =>
        catalog.lookUp(datasets, analysis),
      );
      return datasets.flatMap((dataset) => {
        const urn = catalog.urnFor(dataset);
        const tagged = urn === null ? new Set() : columnsTagged(catalog.cache.get(urn), tags, catalog.author);
        return dataset.columns
          .filter(({ name }) => tagged.has(name.toLowerCase()))
          .map(({ name }) => ({ dataset: dataset.name, column: name }));
      });
    },
    outsideImpact: async (review) => {
      const catalog = await opening;
      const search = new ImpactSearch(catalog, review);
      await attempt("Dashboards and other assets outside the repository may be missing.", () => search.run());
      return {
        assets: search.assets(uiOf(catalog.cache.client.http.address, options)),
        gaps: [...gaps, ...search.gaps],
      };
    },
  };
}

/** The UI forwards `/api/gms` to the API, as DataHub Cloud does `/gms`. In a default installation it is on port 9002. */
function uiOf(api: string, { datahub }: Options): Ui {
  const site = (datahub?.ui_url ?? api).replace(/\/\/[^/]*@/, "//").replace(/\/+$/, "");
  const url = site.replace(/(\/api)?\/gms$/, "");
  return datahub?.ui_url !== undefined || url !== site
    ? { url, isGuess: false }
    : { url: url.replace(/:8080$/, ":9002"), isGuess: true };
}
