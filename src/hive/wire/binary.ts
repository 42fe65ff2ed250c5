import { quoted } from "../errors.js";
import { faultAt, type Channel, type Peer } from "./channel.js";
import { openKerberos } from "./kerberos.js";
import { decodeMessage, type Message } from "./messages.js";
import { AnswerSocket } from "./socket.js";

/** The first byte of a step of Thrift's SASL negotiation. */
const SASL = { start: 1, ok: 2, bad: 3, error: 4, complete: 5 };
const TLS_ALERT = 0x15;
const NOTHING = Buffer.alloc(0);
/** The choice of no protection beyond the login, and no buffer for it. */
const NO_SECURITY_LAYER = Buffer.from([1, 0, 0, 0]);

/** Thrift over TCP. After a SASL login every message has a frame, and without one none has. */
export async function openBinary(peer: Peer, loginTimeoutMs: number): Promise<Channel> {
  const isFramed = peer.address.authentication !== "nosasl";
  const socket = new AnswerSocket(peer);
  try {
    if (isFramed) await logIn(socket, peer, loginTimeoutMs);
  } catch (error) {
    socket.close();
    throw error;
  }
  const parse = (bytes: Buffer): Message | null => {
    const content = isFramed ? unframed(bytes) : bytes;
    try {
      return content && decodeMessage(content);
    } catch {
      throw foreignAnswer(bytes, peer);
    }
  };
  return {
    exchange: (request, timeoutMs) => socket.ask(isFramed ? framed(request) : request, parse, timeoutMs),
    close: () => socket.close(),
  };
}

async function logIn(socket: AnswerSocket, peer: Peer, timeoutMs: number): Promise<void> {
  const { authentication, user, password } = peer.address;
  const ask = (...steps: Buffer[]): Promise<Buffer> =>
    socket.ask(Buffer.concat(steps), (bytes) => challengeIn(bytes, peer), timeoutMs);
  if (authentication === "plain") {
    // Java refuses an empty password, even where it checks none.
    await ask(
      step(SASL.start, Buffer.from("PLAIN")),
      step(SASL.ok, Buffer.from(`\0${user}\0${password || "anonymous"}`)),
    );
    return;
  }
  const kerberos = await openKerberos(peer);
  let challenge = await ask(step(SASL.start, Buffer.from("GSSAPI")), step(SASL.ok, await kerberos.step(NOTHING)));
  while (!kerberos.isComplete()) challenge = await ask(step(SASL.ok, await kerberos.step(challenge)));
  const [offered = 0] = await kerberos.unwrap(challenge);
  if ((offered & 1) === 0)
    throw faultAt(peer, "wants Kerberos to protect the traffic (saslQop), which is not supported; use TLS instead");
  await ask(step(SASL.complete, await kerberos.wrap(NO_SECURITY_LAYER)));
}

function step(status: number, payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from([status]), framed(payload)]);
}

function challengeIn(bytes: Buffer, peer: Peer): Buffer | null {
  const [status = 0] = bytes;
  if (status < SASL.ok || status > SASL.complete) throw foreignAnswer(bytes, peer);
  const payload = unframed(bytes.subarray(1));
  if (payload === null || status === SASL.ok || status === SASL.complete) return payload;
  const said = quoted(payload.toString(), peer.address);
  const advice = said.includes("mechanism")
    ? "it wants another kind of login: add ;principal=… to the address for Kerberos, or remove it to use a password"
    : "check the user, and HIVE_PASSWORD";
  throw faultAt(peer, `refused the login (${said}); ${advice}`);
}

function foreignAnswer(bytes: Buffer, peer: Peer): Error {
  if (bytes.toString("latin1", 0, 4) === "HTTP")
    return faultAt(peer, "speaks HTTP; add ;transportMode=http to the address");
  if (bytes[0] === TLS_ALERT) return faultAt(peer, "speaks TLS; add ;ssl=true to the address");
  if (bytes[0] !== SASL.error) return faultAt(peer, "does not speak Thrift; check the port");
  return faultAt(peer, "wants a login; give ;auth=plain or, for Kerberos, ;principal=… in place of auth=noSasl");
}

function framed(payload: Buffer): Buffer {
  const header = Buffer.alloc(4);
  header.writeUInt32BE(payload.length);
  return Buffer.concat([header, payload]);
}

function unframed(bytes: Buffer): Buffer | null {
  return bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32BE() ? bytes.subarray(4) : null;
}
