import { test } from "uvu";
import { checkRows } from "../../support/lineage.js";

const schema = "create table ods.o (id int, customer int, total int); create table ods.c (id int, name string);";
const python = (code) => ({ "job.py": `from pyspark.sql import functions as F, Window\no = spark.table("ods.o")\nc = spark.read.table("ods.c")\n${code}` });
const saved = (frame) => python(`(${frame}).write.saveAsTable("dw.t")`);

checkRows(
  [
    ["withColumn replaces in place, or adds", saved(`o.withColumn("id", o.total + 1).withColumn("x", F.lit("id")).drop("customer", "absent")`), { columns: ["dw.t(id, total, x)"], edges: ["dw.t.id < ods.o.total", "dw.t.total < ods.o.total"] }],
    ["a rename of a column that is not there does nothing", saved(`c.withColumnRenamed("name", "n").withColumnRenamed("absent", "m")`), ["dw.t.id < ods.c.id", "dw.t.n < ods.c.name"]],
    ["each side of a join keeps its own columns", saved(`o.join(c, o.customer == c["id"], "left").withColumn("k", c.id).withColumn("j", o.id).select("k", "j")`), ["dw.t.k < ods.c.id", "dw.t.j < ods.o.id"]],
    ["dropping one side's key", saved(`o.join(c, [o.customer == c.id]).drop(c.id).select("id")`), ["dw.t.id < ods.o.id"]],
    ["aliases", saved(`o.alias("a").join(c.alias("b").filter("id > 0"), F.col("a.customer") == F.col("b.id")).select("b.*", F.expr("a.id as k"))`), ["dw.t.id < ods.c.id", "dw.t.name < ods.c.name", "dw.t.k < ods.o.id"]],
    ["the names in a query still qualify its frame's columns", saved(`spark.sql("select * from ods.o").join(spark.sql("select * from ods.c k").join(c, "id"), "id").select("ods.o.total", F.expr("k.id as n"))`), ["dw.t.total < ods.o.total", "dw.t.n < ods.c.id"]],
    ["a filter may use a column that a select has left out", saved(`o.select("id").where(F.col("total").isNotNull() & ~o.id.isin(1, 2))`), { uses: ["ods.o.id", "ods.o.total"] }],
    ["groups", saved(`o.groupBy("customer").agg(F.sum("total"), F.countDistinct("id").alias("n"))`), ["dw.t.customer < ods.o.customer", "dw.t.sum(total) < ods.o.total", "dw.t.n < ods.o.id"]],
    ["a union goes by position, or by name", saved(`o.select("id", "total").union(c.select("name", "id")).unionByName(o.select("total", F.col("customer").alias("id")))`), ["dw.t.id < ods.c.name ods.o.customer ods.o.id", "dw.t.total < ods.c.id ods.o.total"]],
    ["conditions, windows and functions of one's own", saved(`o.select(F.when(o.id > 0, "total").otherwise(0).alias("a"), F.rank().over(Window.partitionBy("customer").orderBy(F.desc("total"))).alias("b"), F.udf(len)("id").cast("int").alias("c"), F.date_format("id", "yyyy").alias("d"))`), ["dw.t.a < ods.o.id", "dw.t.b < ods.o.customer ods.o.total", "dw.t.c < ods.o.id", "dw.t.d < ods.o.id"]],
    ["a step that is not followed keeps the tables", saved(`o.join(c, "id").rdd.map(f).toDF()`), { upstreams: ["dw.t < ods.c ods.o"], edges: [], codes: ["dynamic-sql"] }],
    ["two tests of the same things go the same way", python(`if a > 1 and b: o = o.withColumn("x", o.id)\nif a > 1 and b: o.select("x").write.saveAsTable("dw.t")`), ["dw.t.x < ods.o.id"]],
    ["a value equals one thing at a time", python(`if kind == "o": d = o\nelif kind == "c": d = c\nif kind == "c": d.select("name").write.saveAsTable("dw.t")`), { upstreams: ["dw.t < ods.c"] }],
    ["a test of a frame's columns makes no false error", python(`if "x" not in o.columns: o = o.withColumn("x", F.lit(1))\no.select("x").write.saveAsTable("dw.t")`), { upstreams: ["dw.t < ods.o"], codes: ["dynamic-sql", "dynamic-sql"] }],
    ["unless it only throws", python(`if "id" not in o.columns: raise ValueError()\no.select("id").write.saveAsTable("dw.t")`), ["dw.t.id < ods.o.id"]],
    ["a Delta merge", python(`from delta.tables import DeltaTable\nDeltaTable.forName(spark, "ods.c").alias("t").merge(o.alias("s"), "t.id = s.id").whenMatchedUpdate(condition="s.total > 0", set={"name": "s.customer"}).whenNotMatchedInsert(values={"id": F.col("s.id")}).execute()`), ["ods.c.id < ods.o.id", "ods.c.name < ods.o.customer"]],
    ["a Delta merge in Scala", { "Job.scala": `DeltaTable.forName(spark, "ods.c").as("t").merge(spark.sql("select id, total as name from ods.o").as("s"), "t.id = s.id").whenMatched.updateAll().whenNotMatched().insertAll().execute()` }, ["ods.c.id < ods.o.id", "ods.c.name < ods.o.total"]],
    ["names given after such a step are the columns", saved(`o.rdd.map(f).toDF(["a", "b"])`), { columns: ["dw.t(a, b)"], edges: [], codes: ["dynamic-sql"] }],
    ["a missing column is an error", saved(`o.select("gone")`), { codes: ["missing-column"] }],
    ["a frame that is only shown is still a reader", python(`o.select("gone").show()`), { codes: ["missing-column"] }],
    ["a view may be replaced by a frame that reads it", python(`o.createOrReplaceTempView("v")\nspark.sql("select total as x from v").createOrReplaceTempView("v")\nspark.table("v").writeTo("dw.t").createOrReplace()`), { edges: ["dw.t.x < ods.o.total"], upstreams: ["dw.t < ods.o"] }],
    ["insertInto goes by position, and an append by name", python(`o.select("total", "id").toDF("name", "id").write.insertInto("ods.c")\no.select(o.customer.alias("name"), "id").write.mode("append").saveAsTable("ods.c")`), ["ods.c.id < ods.o.id ods.o.total", "ods.c.name < ods.o.customer ods.o.id"]],
    ["partition columns come last", python(`o.write.partitionBy("id").saveAsTable("dw.t")`), { columns: ["dw.t(customer, total, id)"] }],
    ["JDBC", python(`spark.read.jdbc("jdbc:mysql://h:3306/shop", "s").select("a").write.format("jdbc").options(url=u, dbtable="dw.t", driver="org.postgresql.Driver").save()`), ["postgres:dw.t.a < mysql:shop.s.a"]],
    ["folders", python(`spark.read.option("header", True).csv("s3://b/in").select("a").write.format("delta").save("s3://b/out")`), { upstreams: ["s3://b/out < s3://b/in"] }],
    ["a column added to an unknown table has a name but no position", python(`spark.table("ods.x").withColumn("k", F.col("a")).withColumnRenamed("b", "m").select("k", "m", "z").write.saveAsTable("dw.t")`), ["dw.t.k < ods.x.a", "dw.t.m < ods.x.b", "dw.t.z < ods.x.z"]],
    ["a pipeline's LIVE is no database", { "p.py": `import dlt\n@dlt.table(name="dw.t")\ndef t(): return spark.table("LIVE.s").select("a")\n@dlt.append_flow(target="dw.u")\ndef f(): return spark.readStream.table("live.s").select("a")` }, { upstreams: ["dw.t < s", "dw.u < s"] }],
    ["a pipeline's table", { "p.py": `import dlt\n@dlt.view\ndef v(): return spark.table("ods.c")\n@dlt.table(name="dw.t")\n@dlt.expect("a", "b")\ndef t(): return dlt.read("v").select("name")` }, ["dw.t.name < ods.c.name"]],
    ["Scala", { "Job.scala": `import org.apache.spark.sql.functions._\nobject Job extends App {\n val o = spark.table("ods.o").as("o")\n val c = spark.read.table("ods.c")\n val keys = Seq("name")\n o.join(c, $"o.customer" === c("id") && 'total > 1 + 1, "left_outer").groupBy(keys.map(col): _*).agg(sum($"total" * 2) as "t").distinct.write.mode(SaveMode.Overwrite).saveAsTable("dw.t") }` }, ["dw.t.name < ods.c.name", "dw.t.t < ods.o.total"]],
    ["Java", { "Job.java": `import static org.apache.spark.sql.functions.*;\nclass Job { void run(SparkSession s) { Dataset<Row> o = s.read().table("ods.o");\n o.filter(o.col("id").gt(1)).select(col("total").multiply(2).as("t"), upper(col("id")).alias("u")).write().mode("overwrite").saveAsTable("dw.t"); } }` }, ["dw.t.t < ods.o.total", "dw.t.u < ods.o.id"]],
  ],
  { schema, dialect: "spark" },
);

test.run();
