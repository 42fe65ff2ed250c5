/** A project with every kind of event and facet that is published. */
export const WAREHOUSE = {
  "lineage-delta.yml": `default_database: dw
classification: [{ columns: [email], tags: [pii] }]
overrides: [{ files: ["pg/**"], dialect: postgres, database: app, default_database: public }]
openlineage:
  namespace: hive://metastore:9083
  namespaces: { postgres: "postgres://db:5432" }
  job_namespace: shop
`,
  "ddl/tables.sql": `CREATE TABLE orders (id BIGINT, buyer BIGINT, total DOUBLE COMMENT 'with tax', state STRING) COMMENT 'One row an order';
CREATE TABLE buyers (id BIGINT, email STRING, address STRUCT<city: STRING, zip: INT>);
CREATE TABLE spend (email STRING, total DOUBLE);
CREATE TABLE ids (id BIGINT);`,
  "jobs/spend.sql": `INSERT OVERWRITE TABLE spend
SELECT b.email, sum(o.total) FROM orders o JOIN buyers b ON b.id = o.buyer
WHERE o.state = 'paid' GROUP BY b.email ORDER BY 2;`,
  "jobs/two tables 表.sql": `INSERT INTO ids SELECT id FROM orders;
INSERT OVERWRITE DIRECTORY 's3a://exports/buyers/' SELECT id FROM buyers;`,
  "jobs/more_ids.sql": "INSERT INTO ids SELECT id + 1 FROM buyers;",
  "pg/users.sql": "CREATE MATERIALIZED VIEW names AS SELECT name FROM users;",
  "reports/top.sql": "SELECT email FROM spend;",
};
