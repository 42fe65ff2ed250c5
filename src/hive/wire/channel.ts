import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";
import { UserError } from "../../project/user-error.js";
import { nameOf, type Endpoint, type HiveAddress } from "../address.js";
import { quoted } from "../errors.js";
import type { Message } from "./messages.js";

export const MAX_ANSWER_BYTES = 256 << 20;

/** Carries one request at a time to a server. */
export interface Channel {
  readonly exchange: (request: Buffer, timeoutMs: number) => Promise<Message>;
  readonly close: () => void;
}

/** One server of an address. */
export interface Peer extends Endpoint {
  readonly address: HiveAddress;
}

/** A fault of the connection, as a sentence that begins with the server. */
export function faultAt(peer: Peer, fault: string): UserError {
  return new UserError(
    `${peer.address.service === "metastore" ? "The metastore" : "Hive"} at ${nameOf(peer)} ${fault}.`,
  );
}

export function silence(timeoutMs: number): string {
  return `did not answer within ${timeoutMs / 1000} s`;
}

export function networkFault(peer: Peer, { code = "", message }: NodeJS.ErrnoException): UserError {
  const fault = (text: string): UserError => faultAt(peer, text);
  const said = quoted(message || code, peer.address);
  if (code === "ECONNREFUSED")
    return fault("refused the connection; check the host and the port, and that it is running");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return fault("could not be found; check the host's name");
  if (/CERT|SIGNATURE/.test(code)) {
    return fault(
      `has a certificate that is not trusted (${said}); add ;sslTrustStore=FILE to the address, with its CA's certificate in PEM format`,
    );
  }
  if (code.startsWith("ERR_SSL") || code === "EPROTO" || message.includes("before secure TLS")) {
    return fault("does not speak TLS; take ssl=true out of the address");
  }
  if (code.startsWith("HPE_")) return fault("does not speak plain HTTP; check transportMode and ssl in the address");
  return fault(code === "ECONNRESET" || code === "EPIPE" ? "closed the connection" : `could not be reached (${said})`);
}

export function tlsOptionsOf({ tls }: HiveAddress): ConnectionOptions {
  const rejectUnauthorized = tls?.verifies !== false;
  if (tls?.trustStore === undefined) return { rejectUnauthorized };
  const ca = readFileSync(tls.trustStore, "latin1");
  try {
    new X509Certificate(ca);
  } catch {
    throw new UserError(
      `${tls.trustStore} is not a PEM file. Export Java's trust store with "keytool -list -rfc -keystore ${tls.trustStore} > hive.pem", and name that as sslTrustStore.`,
    );
  }
  return { rejectUnauthorized, ca };
}
