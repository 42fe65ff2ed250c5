// Delta Lake's `DeltaTable.forName(spark, name).merge(frame, condition).whenMatched…().execute()`.
import { Text } from "../../strings/text.js";
import { textOf } from "../evaluation/texts.js";
import { argument, type Call, type Native, NOTHING, type Value } from "../evaluation/values.js";
import { Frame, frameIn } from "./frame.js";
import { expressionIn } from "./functions.js";
import { commaSeparated, quotedName, quotedPath, sqlAt } from "./sql.js";

function deltaTable(name: Text, alias: Text | null = null): Native {
  return {
    kind: "native",
    method(method, call) {
      const sql = sqlAt(call.spot);
      if (method === "alias" || method === "as")
        return deltaTable(name, quotedName(textOf(call.args[0], call), call.spot));
      if (method === "toDF") return new Frame({ from: name, parents: [] }, call).alsoNamed(alias ? [alias] : [], call);
      if (method !== "merge") return undefined;
      const source = frameIn(argument(call, 0, "source"), call);
      const sourceAlias = source.aliases.at(-1)?.split(/\./g).at(-1) ?? "source";
      const condition = expressionIn(argument(call, 1, "condition"), call).in(source);
      return merge(
        sql`MERGE INTO ${name}${alias ? sql` AS ${alias}` : ""} USING (${source.query(call)}) AS ${sourceAlias} ON ${condition}`,
        source,
      );
    },
  };
}

export function deltaTableOf(method: string, call: Call): Native {
  const given = textOf(call.args.at(-1), call);
  return deltaTable(method === "forPath" ? sqlAt(call.spot)`delta.\`${given}\`` : quotedPath(given, call.spot));
}

/** Python names the case and the action in one method, as in `whenMatchedUpdate`. Scala and Java take two. */
function merge(statement: Text, source: Frame): Native {
  const builder: Native = {
    kind: "native",
    method(method, call) {
      const sql = sqlAt(call.spot);
      if (method === "execute") return (source.run(statement, call), NOTHING);
      const [whole, when, action = "", all] =
        /^(?:when(Matched|NotMatchedBySource|NotMatched))?(update|insert|delete)?(All)?(?:Expr)?$/i.exec(method) ?? [];
      if (whole === undefined) return builder;
      const values = [...call.args, ...call.named.values()];
      const condition = values.find(({ kind }) => kind === "text" || kind === "native");
      const words = when?.replace(/(?<=.)(?=[A-Z])/g, " ").toUpperCase();
      const opening = words
        ? sql` WHEN ${words}${condition ? sql` AND ${expressionIn(condition, call).in(source)}` : ""} THEN`
        : "";
      const assignments = all ? undefined : values.find(({ kind }) => kind === "dictionary" || kind === "unknown");
      return merge(sql`${statement}${opening}${actionOf(action.toUpperCase(), assignments, source, call)}`, source);
    },
  };
  return builder;
}

function actionOf(action: string, assignments: Value | undefined, source: Frame, call: Call): Text {
  const { spot } = call;
  const sql = sqlAt(spot);
  if (action === "" || action === "DELETE") return sql` ${action}`;
  if (!assignments) return action === "UPDATE" ? sql` UPDATE SET *` : sql` INSERT *`;
  if (assignments.kind !== "dictionary" || assignments.isOpen) return sql` ${action} ${Text.unknown("columns", spot)}`;
  const pairs = [...assignments.entries.values()].map(({ key, value }) => ({
    name: quotedPath(textOf(key, call), spot),
    value: expressionIn(value, call).in(source),
  }));
  if (action === "UPDATE")
    return sql` UPDATE SET ${commaSeparated(
      pairs.map(({ name, value }) => sql`${name} = ${value}`),
      spot,
    )}`;
  return sql` INSERT (${commaSeparated(
    pairs.map(({ name }) => name),
    spot,
  )}) VALUES (${commaSeparated(
    pairs.map(({ value }) => value),
    spot,
  )})`;
}
