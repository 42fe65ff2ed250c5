import { test } from "uvu";
import * as assert from "uvu/assert";
import { publishReportAsText } from "../../src/datahub/report.js";
import { startDataHub } from "../support/datahub.js";
import {
  configured,
  datasetsIn,
  edgesIn,
  fieldsIn,
  hubWith,
  nameIn,
  publishSql,
  publishTo,
  urn,
} from "../support/publishing.js";
import { createRepository } from "../support/repository.js";

const tables = "CREATE TABLE ods.src (a INT, b INT); CREATE TABLE dw.dst (x INT, y INT);";
const load = `${tables} INSERT INTO dw.dst SELECT a, 0 FROM ods.src;`;
const view = `${tables} CREATE VIEW dw.v AS SELECT a FROM ods.src;`;
const located = "CREATE EXTERNAL TABLE dw.t (a INT) LOCATION 's3a://b/t/';";

const edges = [
  ["table and column edges", load, {}, ["dw.dst < ods.src", "dw.dst.x < ods.src.a"]],
  ["no assumed column", "INSERT INTO dw.dst SELECT a FROM ods.src", {}, ["dw.dst < ods.src"]],
  [
    "the columns that an INSERT lists",
    "INSERT INTO dw.dst (x) SELECT a FROM ods.src",
    {},
    ["dw.dst < ods.src", "dw.dst.x < ods.src.a"],
  ],
  ["no edge from a templated name", "CREATE VIEW dw.v AS SELECT a FROM ${src}", {}, []],
  ["an edge from a directory", `${tables} LOAD DATA INPATH 'hdfs:///in/' INTO TABLE dw.dst`, {}, ["dw.dst < hdfs:/in"]],
  ["include_view_lineage", view, { include_view_lineage: false }, []],
  ["include_view_column_lineage", view, { include_view_column_lineage: false }, ["dw.v < ods.src"]],
  ["include_table_column_lineage", load, { include_table_column_lineage: false }, ["dw.dst < ods.src"]],
  [
    "include_column_lineage is about storage alone",
    load,
    { include_column_lineage: false },
    ["dw.dst < ods.src", "dw.dst.x < ods.src.a"],
  ],
  ["a denied column has no edge", load, { column_pattern: { deny: ["ods\\.src\\.a"] } }, ["dw.dst < ods.src"]],
  [
    "a denied table is still an upstream",
    view,
    { database_pattern: { deny: ["ods"] } },
    ["dw.v < ods.src", "dw.v.a < ods.src.a"],
  ],
  ["no storage lineage by default", located, {}, []],
  ["storage upstream", located, { emit_storage_lineage: true }, ["dw.t < s3:b/t", "dw.t.a < s3:b/t.a"]],
  [
    "storage downstream, of every table there",
    `${located} CREATE EXTERNAL TABLE dw.u (a INT) LOCATION 's3://b/t';`,
    {
      emit_storage_lineage: true,
      hive_storage_lineage_direction: "downstream",
      include_column_lineage: false,
      storage_platform_instance: "eu",
    },
    ["s3:eu.b/t < dw.t", "s3:eu.b/t < dw.u"],
  ],
] as const;
for (const [rule, sql, datahub, expected] of edges) {
  test(`edges: ${rule}`, async () => assert.equal(edgesIn(await hubWith(sql, { datahub })), expected));
}

const datasets = [
  ["what is only read is not created", "CREATE VIEW dw.v AS SELECT a FROM ods.src", {}, ["dw.v"]],
  ["Spark's tables are Hive's", "CREATE TABLE dw.t (a INT) USING parquet", { dialect: "spark" }, ["dw.t"]],
  [
    "PostgreSQL's have the database",
    "CREATE TABLE t (a int)",
    { dialect: "postgres", database: "dwh" },
    ["postgres:dwh.public.t"],
  ],
  [
    "a table on another platform",
    "CREATE TABLE dw.t (a INT)",
    { table_platforms: { "dw.*": "mysql" } },
    ["mysql:dw.t"],
  ],
  ["a stated default database", "CREATE TABLE t (a INT)", { default_database: "dw" }, ["dw.t"]],
  ["a bare query", "SELECT a FROM ods.src", { query_platform: "finebi" }, ["finebi:job"]],
  ["a directory that is written", "INSERT OVERWRITE DIRECTORY 'gs://b/out' SELECT a FROM ods.src", {}, ["gcs:b/out"]],
  ["platform_instance", "CREATE TABLE dw.t (a INT)", { datahub: { platform_instance: "East" } }, ["East.dw.t"]],
  [
    "platform_instance_map",
    "CREATE TABLE dw.t (a INT)",
    { datahub: { platform_instance: "a", platform_instance_map: { hive: null } } },
    ["dw.t"],
  ],
  [
    "convert_urns_to_lowercase",
    "CREATE TABLE dw.t (a INT)",
    { datahub: { platform_instance: "East", convert_urns_to_lowercase: true } },
    ["east.dw.t"],
  ],
  ["table_pattern, which views follow", view, { datahub: { table_pattern: { deny: ["dw\\."] } } }, ["ods.src"]],
  ["view_pattern", view, { datahub: { table_pattern: { allow: [] }, view_pattern: { allow: ["dw"] } } }, ["dw.v"]],
  ["schema_pattern, where there are no schemas", view, { datahub: { schema_pattern: { deny: ["dw"] } } }, ["ods.src"]],
  [
    "database_pattern, which then takes its place",
    view,
    { datahub: { schema_pattern: { deny: ["dw"] }, database_pattern: { deny: ["ods"] } } },
    ["dw.dst", "dw.v"],
  ],
  ["include_views", view, { datahub: { include_views: false } }, ["dw.dst", "ods.src"]],
] as const;
for (const [rule, sql, options, expected] of datasets) {
  test(`datasets: ${rule}`, async () => assert.equal(datasetsIn(await hubWith(sql, options)), expected));
}

const omissions = [
  ["a templated name", "CREATE TABLE ${db}.t (a INT)", {}, /variable without a value; set that under `vars`/],
  ["a guessed database", "CREATE TABLE t (a INT)", {}, /set `default_database`:\n {2}default\.t/],
  [
    "PostgreSQL without a database",
    "CREATE TABLE t (a int)",
    { dialect: "postgres" },
    /set `database`:\n {2}public\.t/,
  ],
  ["a URN that is too long", `CREATE TABLE dw.${"表".repeat(50)} (a INT)`, {}, /limit of 512/],
  ["a relative directory", "INSERT OVERWRITE DIRECTORY 'out' SELECT a FROM ods.src", {}, /relative path/],
] as const;
for (const [what, sql, options, advice] of omissions) {
  test(`${what} is left out, and the report says what to do`, async () => {
    const hub = await startDataHub();
    assert.match(publishReportAsText(await publishSql(hub, sql, options)), advice);
    assert.equal(hub.urns("dataset"), []);
  });
}

const schemas = [
  ["only written", "INSERT INTO dw.t (a) SELECT a FROM ods.src", undefined],
  ["made from an unknown *", "CREATE VIEW dw.t AS SELECT *, 1 AS one FROM ods.src", undefined],
  ["defined in two ways", { "a.sql": "CREATE TABLE dw.t (a INT)", "b.sql": "CREATE TABLE dw.t (b INT)" }, undefined],
  ["read for a column that it lacks", "CREATE TABLE dw.t (a INT); CREATE VIEW dw.v AS SELECT t.b FROM dw.t", ["a"]],
  ["made by a query", "CREATE TABLE dw.t AS SELECT a, 1 AS one FROM ods.src", ["a", "one"]],
] as const;
for (const [what, sql, expected] of schemas) {
  test(`the schema of a table that is ${what}`, async () =>
    assert.equal(fieldsIn(await hubWith(sql), urn("dw.t")), expected));
}

test("a table has its types, descriptions, partition keys and containers", async () => {
  const hub = await hubWith(
    `CREATE TABLE dw.订单 (id DECIMAL(10,2) COMMENT '编号', s STRUCT<a:BIGINT COMMENT 'inner'>) COMMENT 'Orders'
     PARTITIONED BY (dt DATE) TBLPROPERTIES ('owner'='ops')`,
    { datahub: { platform_instance: "east" } },
  );
  const aspects = hub.aspects(urn("east.dw.订单"));
  const fields = aspects.schemaMetadata.fields.map((field) => [
    field.fieldPath,
    Object.keys(field.type.type)[0].split(".").at(-1),
    field.nativeDataType,
    field.description,
    field.isPartitioningKey,
  ]);
  assert.equal(fields, [
    ["id", "NumberType", "decimal(10,2)", "编号", undefined],
    ["[version=2.0].[type=struct].[type=struct].s", "RecordType", "struct<a:bigint>", undefined, undefined],
    ["[version=2.0].[type=struct].[type=struct].s.[type=long].a", "NumberType", "bigint", "inner", undefined],
    ["dt", "DateType", "date", undefined, true],
  ]);
  const { name, description, customProperties } = aspects.datasetProperties;
  assert.equal(
    [name, description, customProperties.owner, aspects.subTypes.typeNames],
    ["订单", "Orders", "ops", ["Table"]],
  );
  const database = "urn:li:container:b1667746ec86c9dc5cd1b1d781943257";
  const instance = "urn:li:dataPlatformInstance:(urn:li:dataPlatform:hive,east)";
  assert.equal(
    aspects.browsePathsV2.path.map(({ id }) => id),
    [instance, database],
  );
  assert.equal([aspects.container.container, hub.aspect(database, "containerProperties").name], [database, "dw"]);
});

test("an edge has its expression, a confidence and its SQL", async () => {
  const sql =
    "INSERT INTO dw.dst WITH s AS (SELECT sum(b) AS total FROM ods.other) SELECT a, total + 1 FROM ods.src, s";
  const hub = await hubWith(`${tables} ${sql}`);
  const { upstreams, fineGrainedLineages } = hub.aspect(urn("dw.dst"), "upstreamLineage");
  const how = fineGrainedLineages.map(({ transformOperation, confidenceScore }) => [
    transformOperation,
    confidenceScore,
  ]);
  assert.equal(how, [
    ["COPY: a", 1],
    ["SQL: total + 1 ← sum(b)", 0.75],
  ]);
  assert.is(hub.aspect(upstreams[0].query, "queryProperties").statement.value, sql);
  assert.ok(
    hub.aspect(upstreams[0].query, "querySubjects").subjects.some(({ entity }) => nameIn(entity) === "dw.dst.y"),
  );
});

test("a view and a bare query have their SQL", async () => {
  const hub = await hubWith({ "v.sql": view, "bi/Sales.sql": "SELECT a FROM dw.v" });
  assert.is(hub.aspect(urn("dw.v"), "viewProperties").viewLogic, "CREATE VIEW dw.v AS SELECT a FROM ods.src");
  assert.is(hub.aspect(urn("dw.v"), "upstreamLineage").upstreams[0].type, "VIEW");
  const { schemaMetadata, datasetProperties, browsePathsV2 } = hub.aspects(urn("bi.sales", "sql"));
  assert.equal(schemaMetadata.platformSchema, {
    "com.linkedin.schema.OtherSchema": { rawSchema: "SELECT a FROM dw.v" },
  });
  assert.equal([datasetProperties.name, browsePathsV2.path], ["Sales", [{ id: "bi" }]]);
});

test("the remote gives the id and the links, without its credentials", async () => {
  const repository = createRepository({ "etl/a b.sql": tables, "etl/lineage-delta.yml": "{}" });
  repository.git("remote", "add", "origin", "http://ci:hunter2@127.0.0.1/Acme/shop.git");
  const hub = await startDataHub();
  await publishTo(hub, `${repository.folder}/etl`);
  const link = "http://127.0.0.1/Acme/shop/blob/main/etl/a%20b.sql";
  const { datasetProperties, institutionalMemory } = hub.aspects(urn("dw.dst"));
  assert.equal([datasetProperties.externalUrl, institutionalMemory.elements[0].url], [link, link]);
  assert.equal(hub.urns("platformResource"), ["urn:li:platformResource:lineage-delta_acme/shop/etl"]);
});

test("no credential is sent or printed", async () => {
  const hub = await startDataHub();
  const report = await publishSql(
    hub,
    `
    CREATE TABLE dw.j (a STRING COMMENT 'password=hunter2') USING jdbc OPTIONS (url 'jdbc:mysql://db/x?password=hunter2', password 'hunter2');
    CREATE TABLE dw.t (a STRING) USING orc LOCATION 's3a://key:hunter2@b/t' TBLPROPERTIES ('api.token'='hunter2');
    INSERT INTO dw.t WITH s AS (SELECT aes_encrypt(a, 'hunter2') AS e FROM dw.j) SELECT upper(e) FROM s;
    INSERT OVERWRITE DIRECTORY 'https://host/out?sig=hunter2' USING csv SELECT a FROM dw.j;
    INSERT OVERWRITE DIRECTORY 'wasbs://c@host/out?sig=hunter2' USING csv SELECT a FROM dw.j;
    CREATE VIEW dw.v AS SELECT a FROM dw.t WHERE token = 'hunter2';`,
    { dialect: "spark", datahub: { emit_storage_lineage: true } },
  );
  assert.equal(datasetsIn(hub), ["adls:c/out", "dw.j", "dw.t", "dw.v", "s3:b/t"]);
  assert.not.match(JSON.stringify(hub.requests) + publishReportAsText(report), "hunter2");
});

test("tags and terms follow the lineage, and go when it does", async () => {
  const classification = [{ columns: ["email"], tags: ["pii"], terms: ["urn:li:glossaryTerm:contact"] }];
  const source = "CREATE TABLE ods.src (email STRING, a INT);";
  const repository = createRepository({
    "src.sql": source,
    "v.sql": "CREATE VIEW dw.v AS SELECT lower(email) AS login, a FROM ods.src",
    "w.sql": "CREATE VIEW dw.w AS SELECT * FROM dw.v",
    ...configured({ classification }),
  });
  const hub = await startDataHub();
  const labels = () =>
    hub
      .aspect(urn("dw.w"), "editableSchemaMetadata")
      .editableSchemaFieldInfo.map(({ fieldPath, globalTags, glossaryTerms }) => [
        fieldPath,
        globalTags.tags[0].tag,
        glossaryTerms.terms[0].urn,
      ]);
  await publishTo(hub, repository.folder);
  assert.equal(labels(), [["login", "urn:li:tag:pii", "urn:li:glossaryTerm:contact"]]);
  repository.commit({ "v.sql": "CREATE VIEW dw.v AS SELECT 'x' AS login, a FROM ods.src" });
  await publishTo(hub, repository.folder);
  assert.equal(labels(), []);
});

test("a domain is found by URN, id or name, and the last match wins", async () => {
  const hub = await startDataHub();
  hub.put("urn:li:domain:raw", "domainProperties", { name: "Raw data" });
  hub.put("urn:li:domain:42", "domainProperties", { name: "Sales" });
  const domain = { "urn:li:domain:all": {}, raw: { allow: ["ods"] }, Sales: { allow: ["dw\\.dst"] } };
  await publishSql(hub, view, { datahub: { domain } });
  const domainOf = (entity) => hub.aspect(entity, "domains").domains[0].split(":")[3];
  assert.equal(
    ["dw.v", "ods.src", "dw.dst"].map((name) => domainOf(urn(name))),
    ["all", "raw", "42"],
  );
  assert.is(domainOf(hub.aspect(urn("ods.src"), "container").container), "raw");
  assert.match(
    await publishSql(hub, view, { datahub: { domain: { Nowhere: {} } } }).catch(String),
    /no domain with the id or name "Nowhere"/,
  );
});

test("a domain that cannot be looked up is taken for an id", async () => {
  const hub = await startDataHub();
  hub.intercept = ({ type }) => (type === "domain" ? { status: 403 } : undefined);
  const { notes } = await publishSql(hub, view, { datahub: { domain: { sales: {} } } });
  assert.equal(hub.aspect(urn("dw.v"), "domains").domains, ["urn:li:domain:sales"]);
  assert.match(notes[0], "is used as a domain's id");
});

test.run();
