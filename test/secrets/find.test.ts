import { test } from "uvu";
import * as assert from "uvu/assert";
import { lineShowerOf } from "../../src/secrets/files.js";
import { inOtherFiles, inSql } from "./places.js";

/** A file as code frames would show it. */
function shown(file: string, text: string, others = {}): string {
  const lineAt = lineShowerOf(new Map(Object.entries({ [file]: text, ...others })));
  return text.split("\n").map((_, index) => lineAt({ file, line: index + 1, column: 1 }).text).join("\n");
}

const places = [["job.sql", Object.values(inSql).flat()], ...Object.entries(inOtherFiles)] as const;
for (const [file, texts] of places) {
  for (const text of texts) {
    // Too plain to be masked as a copy of another, so that each place must be known.
    const written = text.replaceAll("§", "hunter").replace(/[«»]/g, "");
    test(`masks the secret and nothing else: ${text}`, () => assert.is(shown(file, written), text.replace(/§|«.*?»/g, "****")));
  }
}

const values = [
  ["a value with a quote in it", "('password'='hun\\'ter2', 'a'='b')", "('password'='****', 'a'='b')"],
  ["a value with a quote that is not escaped", "('password'='hun'ter2', 'a'='b')", "('password'='****', 'a'='b')"],
  ["a value whose quote is never closed", "OPTIONS (password 'hunter2\n)", "OPTIONS (password '****\n)"],
  ["an address after a quote that is never closed", "(a 'x, url 'h?password=hunter2')", "(a 'x, url 'h?password=****')"],
  ["a key after a forgotten comma", "aes_encrypt(a 'hunter2')", "aes_encrypt(a '****')"],
  ["a password with / and @", "'s3a://id:hun/ter@2@bucket/p'", "'s3a://id:****@bucket/p'"],
  ["a password that starts like a port", "'mysql://etl:123/hunter@db/x'", "'mysql://etl:****@db/x'"],
  ["a value with an escaped quote and a comma", "('password'='hun\\', ter2', 'a'='b')", "('password'='****', 'a'='b')"],
  ["a value with an escaped quote and a bracket", '("password"="hun\\"), ter2")', '("password"="****")'],
  ["a key after a lone backslash", "encrypt(replace(a, '\\', ','), 'hunter2')", "encrypt(replace(a, '\\', ','), '****')"],
  ["a value in Oracle's quotes", "encrypt(a, q'[it's me]')", "encrypt(a, q'[****]')"],
  ["a password with ; and &", "'host=h password=hun;ter&2 user=x'", "'host=h password=**** user=x'"],
  ["a setting after comments, with CRLF", "-----\r\n/* a */ SET password=hunter;", "-----\n/* a */ SET password=****;"],
  ["ODBC's braces", "'Server=db;Pwd={hun;ter2};'", "'Server=db;Pwd=****;'"],
  ["a number among options", "OPTIONS (port 3306, password 123456)", "OPTIONS (port 3306, password ****)"],
  ["a key in hexadecimal", "aes_encrypt(a, 0xCAFE)", "aes_encrypt(a, ****)"],
  ["a key in dynamic SQL", "EXECUTE 'SELECT encrypt(a, ''hunter2'')'", "EXECUTE 'SELECT encrypt(a, ''****'')'"],
  ["a value over several lines", "(private_key 'ab\ncd\nef', a 'b')", "(private_key '****\n****\n****', a 'b')"],
  ["a telling value wherever it is repeated", "f('Hunter-2000'), aes_encrypt(a, 'Hunter-2000')", "f('****'), aes_encrypt(a, '****')"],
  ["a plain value only in its place", "OPTIONS (user 'warehouse', password 'warehouse')", "OPTIONS (user 'warehouse', password '****')"],
];
for (const [rule, sql, expected] of values) test(`masks ${rule}`, () => assert.is(shown("a.sql", sql), expected));

const kept = [
  ["a column called password", "SELECT password, md5(password) FROM t WHERE a.password = b.password AND token=b.x"],
  ["such a column in quotes", 'SELECT "token" FROM t JOIN u ON "t"."token" = "u"."token" AND `token` = `x`'],
  ["an update of such a column", "UPDATE t\nSET password = new_one, token=s.x\nWHERE pass = 1;"],
  ["a routine's SQL", "DO $$\nBEGIN UPDATE t SET token = s.x FROM s; END $$;"],
  ["a comment that ends in such a word", "(a STRING COMMENT 'the token ', b STRING COMMENT 'its password', c STRING COMMENT 'x')"],
  ["such a column's definition", "CREATE TABLE t (token STRING COMMENT 'of a session', password varchar(20) DEFAULT NULL)"],
  ["a name that only starts with one", "WHERE token_type = 'bearer' AND kind IN ('password', 'email')"],
  ["a flag", "WHERE is_secret = 'maybe' AND pass = 'Y' AND password <> '' AND bypass = 'east'"],
  ["a key of a table", "WHERE customer_key = 'c1' AND key = 'k' AND partition_key = 'p'"],
  ["a path into JSON", "SELECT get_json_object(j, '$.token') AS token, j['password'] AS password, j ->> 'secret' AS secret"],
  ["a column that holds keys, where it is compared", "SELECT aes_decrypt(a, k, 'GCM') FROM t WHERE k = 'x'"],
  ["the fallback of another column", "SELECT coalesce(a, 'none given'), password, if(token IS NULL, 'anonymous', 'known'), coalesce(password, '')"],
  ["the results of a CASE that only tests one", "SELECT CASE WHEN token IS NULL THEN 'anonymous' ELSE 'known' END"],
  ["other reflected calls", "SELECT reflect('java.net.URLDecoder', 'decode', a, 'x'), reflect('a.Describer', 'run', 'text')"],
  ["a character set", "SELECT decode(a, 'UTF-8'), encode(b, 'base64'), decode(c, 'x', 'y')"],
  ["an Azure container", "LOCATION 'abfss://data@account.dfs.core.windows.net/p'"],
  ["a partition's folder", "LOCATION 's3://b/token=abc/day=1'"],
  ["a port", "LOCATION 'hdfs://nn:8020/user/a@b'"],
  ["a port before a user's address", "url 'jdbc:mysql://db:3306/x?user=a@b'"],
  ["other uses of -p", "!mkdir -p out;\ndfs -put a b;\n-- psql -p $PORT\nSELECT a -p FROM t"],
];
for (const [rule, sql] of kept) test(`leaves ${rule}`, () => assert.is(shown("a.sql", sql), sql));

test("a variable is masked where one file gives it the value that another uses as a key", () => {
  assert.is(shown("vars.sql", "SET hivevar:k=hunter;", { "job.sql": "SELECT aes_encrypt(a, '${k}')" }), "SET hivevar:k=****;");
});

test("a mark stays under its word", () => {
  const text = "SELECT 1;\r\nSELECT aes_encrypt(a, 'a long, long key'), gone";
  const lineAt = lineShowerOf(new Map([["a.sql", text]]));
  const markedAt = (word: string) => {
    const line = lineAt({ file: "a.sql", line: 2, column: text.indexOf(word) - text.indexOf("\n") });
    return line.text.slice(line.column - 1);
  };
  assert.equal(["aes", "key", "gone"].map(markedAt), ["aes_encrypt(a, '****'), gone", "****'), gone", "gone"]);
});

test.run();
