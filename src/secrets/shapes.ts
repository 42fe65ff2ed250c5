// Secrets that one pattern finds: in addresses, in logins, and tokens whose issuers give them a prefix.
import type { Rule } from "./search.js";
import { hideBare, hideConstant } from "./values.js";

/** Hides the first group that matches, of a pattern that is tried after a cue. */
function shape(cues: readonly string[], secret: RegExp): Rule {
  const pattern = new RegExp(secret.source, `${secret.flags}dy`);
  return {
    cues,
    read(search, _, afterCue) {
      const [start, end] = search.at(pattern, afterCue)?.indices?.slice(1).find(Boolean) ?? [0, 0];
      search.hide({ start, end });
    },
  };
}

/** `IDENTIFIED [WITH plugin] BY new [REPLACE old]` */
const identifiedBy: Rule = {
  cues: ["identified"],
  read(search, _, end) {
    const value = search.skip(/\s+(?:(?:with|via)\s+\S+\s+)?(?:by|as|using)\s+(?:password\s+|values\s+)?/iy, end);
    const isLogin =
      search.isSql(end) || /\b(?:(?:create|alter) user|connect to|grant)\b[^;]*$/i.test(search.before(end));
    if (value === end || !isLogin) return;
    if (!hideConstant(search, value)) hideBare(search, value);
    const former = search.skip(/\S{1,400}\s+replace\s+/iy, value);
    if (former > value && !hideConstant(search, former)) hideBare(search, former);
  },
};

export const shapedSecrets: readonly Rule[] = [
  // A user may hold `@`, and a password `/` too. A port, which is all digits or a variable, is no password.
  shape(["://"], /(?:\$\{[^{}\s]{0,80}\}|[^\s:/'"([]){0,256}:(?!\d+[/?;,])(?![^\s{}]{0,80}\}[/?;,])([^\s'"]{1,256})@/),
  // Only a server of files or pages has both a port and `@` in its paths.
  shape(["://"], /(?<!(?:https?|fs|alluxio):\/\/)[^\s:/'"]{1,256}:(\d+\/[^\s'"?;]{0,256})@/),
  shape(["http://", "https://"], /([^\s:/@'"]{1,256})@/),
  shape(["?key=", "&key=", "?code=", "&code=", "?auth=", "&auth="], /(?<=:\/\/[^\s'"]{1,400})([^\s&'"]+)/),
  shape(["hooks.slack.com/services/", "/api/webhooks/", "/bot/v2/hook/"], /([\w/-]{1,256})/),
  shape(["@tcp(", "@unix("], /(?<=\w:([^\s:'"]{1,256})@\w+\()/),
  // Oracle's `user/password@database`.
  shape(["@//"], /(?<=\w\/([^\s/'"]{1,256})@..)/),
  shape(["jdbc:oracle:"], /\w+:[^\s/@'"]{1,128}\/(?:\\?"([^"\n]{1,256})\\?"|([^\s'"]{1,256}))@/),
  shape(
    ["sqlplus", "sqlldr", "expdp", "impdp", "userid="],
    /(?:[ \t]+-\w+)*(?:[ \t]+|(?<==))["']?[\w#${}]+\/([^\s@']+)/,
  ),
  shape(["conn ", "connect "], /(?<=(?:^|[\n;])[ \t]*\w+ )[\w#${}]+\/([^\s@';]+)/),
  shape(["!connect "], /\s*\S+[ \t]+\S+[ \t]+([^\s;]+)/),
  shape([".logon "], /[^\s,]+,\s*([^\s;]+)/),
  // `OPENROWSET('provider', 'server';'user';'password', …)`
  shape(["openrowset"], /\s*\([^;()]{1,400};\s*'[^']*'\s*;\s*N?'([^'\n]+)'/),
  shape(["sp_addlogin", "sp_password"], /\s*N?'[^'\n]*'\s*,\s*N?'([^'\n]+)'/),
  shape(["sp_addlinkedsrvlogin"], /(?:\s*(?:N?'[^'\n]*'|\w+)\s*,){4}\s*N?'([^'\n]+)'/),
  shape(["curl "], /(?:.|\\\r?\n){0,400}?(?<=\s)(?:-u|--user)[ =]?\\?['"]*[^\s:'"]*:([^\s'"]+)/),
  shape(["auth=("], /\s*[^,()\n]{1,256},\s*\\?['"]([^'"\\\n]+)/),
  shape(
    ["echo "],
    /(?:-[ne] +)*\\?['"]?([^\s'"|\\]+)\\?['"]? *\| *(?:[\w/]*kinit\b|sudo +-S|.{0,200}--(?:password-)?stdin)/,
  ),
  shape(["bearer "], /(?=[\w.~+/=-]*[\d_])([\w.~+/=-]{8,})/),
  shape(["private key"], /(?<=BEGIN [A-Z ]{0,40})(?: BLOCK)?-----([^]{1,16000}?)-----END/),
  shape(["akia", "asia"], /(?<=\b[A-Z]{4})([A-Z\d]{16})\b/),
  shape(
    [
      "aiza",
      "ghp_",
      "gho_",
      "ghs_",
      "github_pat_",
      "glpat-",
      "xoxb-",
      "xoxp-",
      "sk_live_",
      "sk-proj-",
      "sk-ant-",
      "eyjhbg",
    ],
    /(?=[\w.-]{0,200}[\dA-Z])([\w.-]{16,4000})/,
  ),
  identifiedBy,
];
