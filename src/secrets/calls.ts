// Secrets that are known by their position among the arguments of a cipher or a connector.
import { argumentsAt, hideArgument, isConstant, type Argument } from "./arguments.js";
import { isSecretName } from "./names.js";
import type { Rule, Search } from "./search.js";

type Choice = (all: readonly Argument[]) => readonly Argument[];

const from: (first: number, end?: number) => Choice = (first, end) => (all) => all.slice(first, end);
/** A connector may take `name = value` too, and those go by their names. */
const plain: (first: number, end?: number) => Choice = (first, end) => (all) =>
  all.slice(first, end).filter(({ hasSetting }) => !hasSetting);

/** Functions, and the arguments of theirs that hold secrets. A `*` starts or ends a name. The first row that fits counts. */
const FUNCTIONS: readonly (readonly [names: string, Choice])[] = [
  // The key comes first.
  ["*bypassphrase aead.* safe.aead.* deterministic_* dlp_deterministic_* enhanced_sym_*", from(0, 1)],
  ["crypt pwdencrypt pwdcompare hmac.new", from(0, 1)],
  // All is secret.
  ["keys.* safe.keys.* dlp_key_chain add_key_to_keyset keyset_from_json rotate_keyset keyset_to_json", from(0)],
  ["password old_password access_key fernet secretkeyspec", from(0)],
  // The key follows the data.
  ["*encrypt* *decrypt* *hmac* *.mac signby* certprivatekey add_parquet_key", from(1)],
  // MySQL's. Oracle's DECODE has more arguments, and the others' name a character set.
  ["encode decode", (all) => (all.length === 2 ? all.slice(1) : [])],
  // ClickHouse's table functions and engines
  ["mysql postgresql materializedpostgresql mongodb redis azurequeue externaldistributed", plain(4, 6)],
  ["azureblobstorage* icebergazure* deltalakeazure*", plain(4, 6)],
  ["remote remotesecure", plain(3, 5)],
  ["s3cluster icebergcluster icebergs3cluster deltalakecluster hudicluster", plain(2, 5)],
  ["s3 s3queue gcs oss cosn iceberg icebergs3 deltalake deltalakes3 hudi", plain(1, 4)],
  ["materializedmysql", plain(3, 4)],
  // A user's password follows the name.
  ["*.getconnection *.create_credential *.update_credential", plain(2, 3)],
  ["pymysql.connect mysqldb.connect pymssql.connect", plain(2, 3)],
  ["*oracle.connect *basicauth *digestauth", plain(1, 2)],
];
const PATTERNS = FUNCTIONS.flatMap(([names, choose]) => names.split(" ").map((pattern) => ({ pattern, choose })));

function fits(pattern: string, name: string): boolean {
  const word = pattern.replaceAll("*", "");
  if (pattern.startsWith("*")) return pattern.endsWith("*") ? name.includes(word) : name.endsWith(word);
  return pattern.endsWith("*") ? name.startsWith(word) : name === word;
}

/** A very short name would be found within many words. */
function cueOf(pattern: string): string {
  const word = pattern.replaceAll("*", "");
  return word.length > 3 ? word : `${word}(`;
}

/** The name around a cue, up to the bracket of its call. */
const CALLEE = /(?<=(?<![\w.])([\w.]{0,80}))([\w.]{0,80})["`\]]?(?:\s|\/\*[^*]{0,200}\*\/){0,20}\(/y;
const ENGINE = /\bengine\s*=?\s*$/i;
const OF_DATABASE = /\b(?:create|attach)\s+database\b[^;(]*$/i;
const NAMED_ARGUMENT = /\s*\w+\s*=>/y;

/** Some of ClickHouse's engines take fewer arguments than the function of their name. */
function choiceFor(search: Search, name: string, start: number): Choice | undefined {
  const choose = PATTERNS.find(({ pattern }) => fits(pattern, name))?.choose;
  if (!choose || !ENGINE.test(search.before(start))) return choose;
  if (name === "redis") return plain(2, 3);
  return name.endsWith("sql") && OF_DATABASE.test(search.before(start)) ? plain(3, 4) : choose;
}

export const secretArguments: Rule = {
  cues: PATTERNS.map(({ pattern }) => cueOf(pattern)),
  read(search, cue) {
    const [call, head = "", tail = ""] = search.at(CALLEE, cue) ?? [];
    if (call === undefined) return;
    const [name, end] = [(head + tail).toLowerCase(), cue + call.length];
    const choose = choiceFor(search, name, cue - head.length);
    if (!choose) return;
    const { all } = argumentsAt(search, end);
    // Named arguments come in any order.
    const isNamed = name.includes("crypt") && search.at(NAMED_ARGUMENT, end);
    for (const argument of isNamed ? all : choose(all)) hideArgument(search, argument);
  },
};

const REFLECTED = /\s*\(\s*['"]([\w.$]+)['"]\s*,\s*['"](\w+)['"]\s*,/y;
const CRYPTOGRAPHIC =
  /crypt|cipher|hmac|secret|passw|keyspec|keystore|jwt|(?:^|\.)(?:aes|3?des(?:ede|util|\b)|sm4|rsa)/i;

/** `reflect('javax.crypto.Mac', 'init', key)`, `reflect('com.shop.Util', 'decrypt', value, key)` */
export const reflectedCiphers: Rule = {
  cues: ["reflect", "java_method"],
  read(search, _, afterCue) {
    const [call, owner = "", method = ""] = search.at(REFLECTED, afterCue) ?? [];
    if (call === undefined || !(CRYPTOGRAPHIC.test(`${owner}.${method}`) || isSecretName(method))) return;
    const { all } = argumentsAt(search, afterCue + call.length);
    // A first argument that names a column is the data.
    for (const [position, argument] of all.entries())
      if (position > 0 || isConstant(argument)) hideArgument(search, argument);
  },
};
