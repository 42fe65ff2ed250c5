// A synthetic Hive warehouse: domains of 50 tables in five tiers, where every job also reads one shared table.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "./measure.mjs";

const TIERS = ["landing", "clean", "facts", "rollup", "serving"];
const WIDTH = 10;
const METRICS = Array.from({ length: 15 }, (_, index) => `metric_${index}`);

const FORMULAS = [
  (metric) => `base.${metric}`,
  (metric) => `round(base.${metric} * fx.rate, 2)`,
  (metric) => `IF(base.state IN ('paid', 'sent'), base.${metric} - nvl(peer.${metric}, 0), 0)`,
  (metric) => `sum(base.${metric}) OVER (PARTITION BY base.account ORDER BY base.entry_id)`,
];

function tableAt(index) {
  const domain = Math.floor(index / (WIDTH * TIERS.length));
  const tier = Math.floor(index / WIDTH) % TIERS.length;
  const name = (level, slot) => `${TIERS[level]}_d${domain}.part_${slot % WIDTH}`;
  return { tier, path: `d${domain}/${TIERS[tier]}/part_${index % WIDTH}.sql`, name, slot: index };
}

function sqlOf({ tier, name, slot }) {
  const ddl = `CREATE TABLE IF NOT EXISTS ${name(tier, slot)} (
  entry_id BIGINT,
  account STRING COMMENT 'who it is booked to',
  state STRING,
${METRICS.map((metric) => `  ${metric} DECIMAL(20, 4)`).join(",\n")}
) PARTITIONED BY (booked_on STRING) STORED AS PARQUET;
`;
  if (tier === 0) return ddl;
  return `${ddl}
INSERT OVERWRITE TABLE ${name(tier, slot)} PARTITION (booked_on)
SELECT base.entry_id, base.account, base.state,
${METRICS.map((metric, index) => `  ${FORMULAS[index % FORMULAS.length](metric)},`).join("\n")}
  base.booked_on
FROM ${name(tier - 1, slot)} base
JOIN reference.rates fx ON fx.valid_on = base.booked_on
LEFT JOIN (
  SELECT account, ${METRICS.map((metric) => `max(${metric}) AS ${metric}`).join(", ")}
  FROM ${name(tier - 1, slot + 3)}
  GROUP BY account
) peer ON peer.account = base.account
WHERE base.booked_on >= '\${since}';
`;
}

export function warehouseFiles(count) {
  const tables = Array.from({ length: count - 1 }, (_, index) => tableAt(index));
  return [
    { path: "reference/rates.sql", text: "CREATE TABLE reference.rates (valid_on STRING, rate DECIMAL(12, 6));\n" },
    ...tables.map((table) => ({ path: table.path, text: sqlOf(table) })),
  ];
}

export function git(folder, ...args) {
  return run("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
    cwd: folder,
  });
}

export function writeRepository(folder, files) {
  for (const { path, text } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message=Add the warehouse");
  git(folder, "repack", "-adq");
}
