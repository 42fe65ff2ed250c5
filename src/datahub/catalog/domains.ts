import type { DataHubOptions } from "../../project/config/datahub-options.js";
import { UserError } from "../../project/user-error.js";
import { HttpError } from "../../http/http.js";
import { search } from "../api/search.js";
import type { EntityCache } from "../api/entity-cache.js";
import { urnOf } from "../naming/urns.js";

const UNREADABLE = new Set<number | null>([400, 403, 404]);

/** The keys of `domain` that may be an id or a name. Like the connectors, this takes one with four hyphens for a UUID. */
export function ambiguousDomains({ domain = {} }: DataHubOptions): string[] {
  return Object.keys(domain).filter((key) => !key.startsWith("urn:li:domain:") && key.split("-").length !== 5);
}

export function takenForId(key: string): string {
  return `The domain "${key}" could not be looked up, so it is used as a domain's id.`;
}

export interface Domains {
  /** For a key of `domain`. */
  readonly urnFor: (key: string) => string;
  readonly notes: readonly string[];
}

export async function resolveDomains(options: DataHubOptions, cache: EntityCache): Promise<Domains> {
  const keys = ambiguousDomains(options);
  const named = new Map<string, string>();
  const urnFor = (key: string): string => named.get(key) ?? urnOf("domain", key);
  try {
    await cache.load(keys.map(urnFor));
  } catch (error) {
    // The privileges that publishing asks for do not include reading domains.
    if (error instanceof HttpError && UNREADABLE.has(error.status)) return { urnFor, notes: keys.map(takenForId) };
    throw error;
  }
  for (const key of keys.filter((id) => cache.get(urnFor(id)).size === 0)) {
    named.set(key, await domainNamed(key, cache));
  }
  return { urnFor, notes: [] };
}

async function domainNamed(name: string, { client }: EntityCache): Promise<string> {
  const refusal = (fault: string): UserError =>
    new UserError(`DataHub has ${fault}; under datahub.domain, give the URN of one that it has.`);
  const filter = { type: "DOMAIN", field: "name", condition: "EQUAL", values: [name] } as const;
  const [urn, other] = await search(client, filter).catch((error: unknown) => {
    throw error instanceof HttpError ? refusal(`no domain with the id "${name}", and cannot search by name`) : error;
  });
  if (urn === undefined) throw refusal(`no domain with the id or name "${name}"`);
  if (other !== undefined) throw refusal(`several domains named "${name}"`);
  return urn;
}
