import * as v from "valibot";
import { UserError } from "../../project/user-error.js";
import { isObject, objectIn, textIn, type JsonObject } from "../../collections/json.js";
import { DATAHUB } from "./service.js";
import { HttpError, SHORT_RETRIES, Http, type RetryPolicy, type Server } from "../../http/http.js";

/** The version that a conditional write gives for an aspect that must not exist yet. */
export const ABSENT = "-1";

export interface StoredAspect {
  readonly value: JsonObject;
  readonly version: string;
  readonly runId: string;
}

/** By the aspect's name. Empty for an entity that DataHub does not have. */
export type StoredEntity = ReadonlyMap<string, StoredAspect>;

export interface AspectWrite {
  readonly aspect: string;
  readonly value: JsonObject;
  /** The write happens only if the aspect still has this version. */
  readonly version?: string;
}

const entities = v.array(v.custom<JsonObject>(isObject));
const answer = v.object({
  data: v.nullish(v.unknown()),
  errors: v.nullish(v.array(v.object({ message: v.string() })), []),
});

/** One element of the body of a write. */
export function encodeWrites(urn: string, writes: readonly AspectWrite[], runId: string): string {
  const aspects = writes.map(
    ({ aspect, value, version }) =>
      [aspect, { value, headers: version && { "If-Version-Match": version }, systemMetadata: { runId } }] as const,
  );
  return JSON.stringify({ urn, ...Object.fromEntries(aspects) });
}

export function isConflict(error: unknown): boolean {
  return error instanceof HttpError && error.status === 412;
}

export function isForbidden(error: unknown): boolean {
  return error instanceof HttpError && error.status === 403;
}

/** The calls of DataHub's OpenAPI v3 and GraphQL that this project uses. */
export class Client {
  readonly http: Http;

  constructor(server: Server, retryPolicy: RetryPolicy) {
    this.http = new Http(server, DATAHUB, retryPolicy);
  }

  /** Throws unless the address is that of DataHub's API, in a version that reports conflicts. */
  async checkServer(): Promise<void> {
    const { address } = this.http;
    const config = await this.http.request("/config").catch((error: unknown) => {
      if (error instanceof HttpError && error.status === 404) return null;
      throw error;
    });
    if (!isObject(config) || config.noCode === undefined) {
      const found = JSON.stringify(config).includes("datahub-frontend")
        ? "is DataHub's UI, not its API"
        : "is not DataHub's API";
      throw new UserError(
        `${address} ${found}; give the address of GMS (often port 8080), or that of the UI followed by /api/gms.`,
      );
    }
    const version = textIn(objectIn(objectIn(config.versions)["acryldata/datahub"]).version);
    // DataHub Cloud numbers its own releases from 0.3.
    const isCloud = !["", "core"].includes(textIn(objectIn(config.datahub).serverEnv));
    if (/^v?0\./.test(version) && !isCloud) {
      throw new UserError(
        `DataHub ${this.http.quote(version)} is too old to report conflicting writes; upgrade it to 1.0.0 or later, or use publish --output.`,
      );
    }
  }

  /** Entities of one type. One that has none of these aspects is left out. */
  async read(type: string, urns: readonly string[], aspects: readonly string[]): Promise<Map<string, StoredEntity>> {
    const wanted = Object.fromEntries(aspects.map((aspect) => [aspect, {}]));
    const body = JSON.stringify(urns.map((urn) => ({ urn, ...wanted })));
    const found = this.#parse(
      entities,
      await this.http.request(`/openapi/v3/entity/${type}/batchGet?systemMetadata=true`, body),
    );
    return new Map(found.map((entity) => [textIn(entity.urn), storedIn(entity)]));
  }

  /** One transaction, of entities of one type as `encodeWrites` gives them. */
  async write(type: string, encoded: readonly string[], onServerError?: () => void): Promise<void> {
    await this.http.request(`/openapi/v3/entity/${type}?async=false`, `[${encoded.join(",")}]`, { onServerError });
  }

  /** Has the search index and the graph built anew for these entities, from what is stored. */
  async restoreIndices(urns: readonly string[]): Promise<void> {
    await this.http.request("/openapi/operations/elasticSearch/restoreIndices", JSON.stringify(urns));
  }

  /** It asks the search index, a service of its own that may be down while the rest works, and so does not insist. */
  async graphql<Data>(query: string, variables: JsonObject, shape: v.GenericSchema<unknown, Data>): Promise<Data> {
    const { data, errors } = this.#parse(
      answer,
      await this.http.request("/api/graphql", JSON.stringify({ query, variables }), { retryPolicy: SHORT_RETRIES }),
    );
    if (errors[0]) {
      throw new HttpError(`DataHub could not answer a search (${this.http.quote(errors[0].message)}).`, 200);
    }
    return this.#parse(shape, data);
  }

  #parse<Data>(shape: v.GenericSchema<unknown, Data>, data: unknown): Data {
    const result = v.safeParse(shape, data);
    if (result.success) return result.output;
    throw new HttpError(`The answer of ${this.http.address} does not look like DataHub's API; check the address.`, 200);
  }
}

function storedIn(entity: JsonObject): StoredEntity {
  return new Map(
    Object.entries(entity).flatMap(([name, aspect]) => {
      const { value, systemMetadata } = objectIn(aspect);
      const { version, runId } = objectIn(systemMetadata);
      // An aspect from before versions were recorded counts as version 1.
      return isObject(value) ? [[name, { value, version: textIn(version) || "1", runId: textIn(runId) }] as const] : [];
    }),
  );
}
