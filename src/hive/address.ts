import { UserError } from "../project/user-error.js";

const FORMS = "hive2://user@host:10000, a JDBC URL, or thrift://host:9083 for the metastore";
const URL_PARTS = /^(?:jdbc:)?(hive2?|thrift):\/\/(?:([^;?#]*)@)?([^;?#]*)([^?#]*)(?:\?([^#]*))?/is;
const HOST = /^(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?$/i;
const MAX_PORT = 65535;

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** A live Hive. It is named by the environment or by a flag, never by a file in the repository. */
export interface HiveAddress {
  readonly service: "hiveserver2" | "metastore";
  /** They are tried in turn. */
  readonly endpoints: readonly Endpoint[];
  /** `plain` is a user and a password, which the server may check against LDAP, or not at all. */
  readonly authentication: "nosasl" | "plain" | "kerberos";
  readonly user: string;
  readonly password: string;
  /** The server's, such as `hive/_HOST@EXAMPLE.COM`. */
  readonly principal: string;
  /** Null for the binary transport. */
  readonly httpPath: string | null;
  readonly tls: { readonly verifies: boolean; readonly trustStore: string | undefined } | null;
  /** For the session, such as a queue's name. */
  readonly settings: ReadonlyMap<string, string>;
}

/** No message quotes the URL, which may hold a password. */
export function parseAddress(url: string, password: string | undefined): HiveAddress {
  const [, scheme, credentials = "", place = "", afterPlace = "", query = ""] =
    URL_PARTS.exec(url.trim().replace(/^(["'])(.*)\1$/s, "$2")) ?? [];
  if (scheme === undefined) throw new UserError(`The address of Hive must be ${FORMS}.`);
  const service = scheme.toLowerCase() === "thrift" ? "metastore" : "hiveserver2";
  const settings = pairsIn(query.split(/[;&]/));
  const given = new Map(
    [...settings, ...pairsIn(afterPlace.split(";"))].map(([key, text]) => [key.toLowerCase(), text]),
  );
  const says = (key: string): string | undefined => given.get(key)?.toLowerCase();
  if (says("servicediscoverymode")?.startsWith("zookeeper")) {
    throw new UserError(
      "The address of Hive names ZooKeeper, which is not supported; name the HiveServer2 hosts instead.",
    );
  }
  const isHttp = (says("transportmode") ?? says("hive.server2.transport.mode")) === "http";
  const path = given.get("httppath") ?? given.get("hive.server2.thrift.http.path") ?? "cliservice";
  const [user = "", ...secret] = credentials.split(":").map(decoded);
  const proxyUser = given.get("hive.server2.proxy.user");
  if (proxyUser !== undefined) settings.set("hive.server2.proxy.user", proxyUser);
  return {
    service,
    endpoints: endpointsIn(place, service === "metastore" ? 9083 : isHttp ? 10001 : 10000),
    authentication: authenticationOf(says("auth"), given.has("principal"), service),
    user: given.get("user") || user || "anonymous",
    password: password || given.get("password") || secret.join(":"),
    principal: given.get("principal") ?? "hive/_HOST",
    httpPath: isHttp ? `/${path.replace(/^\//, "")}` : null,
    tls:
      says("ssl") === "true"
        ? { verifies: says("sslverify") !== "false", trustStore: given.get("ssltruststore") }
        : null,
    // Hive's own settings all have a dot, which tells them from the address's.
    settings: new Map(
      [...settings].filter(([key]) => key.includes(".") && !/^hive\.server2\.(transport|thrift)\./.test(key)),
    ),
  };
}

export function nameOf({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

function pairsIn(assignments: readonly string[]): Map<string, string> {
  const pairs = assignments.map((assignment) => assignment.split(/=(.*)/s)).filter((pair) => pair.length > 1);
  return new Map(pairs.map(([key = "", value = ""]) => [key.trim(), value]));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A percent sign that was typed as it is.
    return text;
  }
}

/** A list of metastores repeats the scheme. A database after the hosts is passed over: every name is sent in full. */
function endpointsIn(place: string, defaultPort: number): Endpoint[] {
  const [hosts = ""] = place.replace(/,\s*thrift:\/\//gi, ",").split("/");
  return hosts.split(",").map((written) => {
    const [, host, port = defaultPort] = HOST.exec(written.trim()) ?? [];
    if (host === undefined || Number(port) > MAX_PORT) {
      throw new UserError(
        `The address of Hive has no valid host and port; write it as ${FORMS}, with any password in HIVE_PASSWORD.`,
      );
    }
    return { host: host.replace(/^\[|\]$/g, ""), port: Number(port) };
  });
}

function authenticationOf(
  written: string | undefined,
  hasPrincipal: boolean,
  service: HiveAddress["service"],
): HiveAddress["authentication"] {
  if (written === "nosasl") return "nosasl";
  if (written === "kerberos" || hasPrincipal) return "kerberos";
  if (written === undefined) return service === "metastore" ? "nosasl" : "plain";
  if (["none", "plain", "ldap", "custom", "pam"].includes(written)) return "plain";
  throw new UserError("In the address of Hive, auth must be noSasl, none, plain, ldap, custom, pam or kerberos.");
}
