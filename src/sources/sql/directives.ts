const DIRECTIVE = /(?:--|\/\*|\/\/|#)[ \t]*lineage-delta[ \t]*:(.*)/gi;
const KEYWORD = /^\s*(?:(?:vars?|variables?|set|define|hivevar|hiveconf)\b\s*:?\s*(?![\s=]))?/i;
const PAIR =
  /[\s,;{]*(?:--?(?:d|var|define|hivevar|hiveconf)\s+)?(?:hive(?:var|conf):)?([\p{L}\w.:-]+?)\s*(?:=|:\s)\s*(?:"([^"]*)"|'([^']*)'|((?:\$\{[^}]*\}|[^\s,;}])*))/guy;

/** The values in comments such as `-- lineage-delta: var db=dw region="eu west"`, in order. */
export function valuesInComments(text: string): [name: string, value: string][] {
  if (!/lineage-delta/i.test(text)) return [];
  return [...text.matchAll(DIRECTIVE)].flatMap(([, directive = ""]) => {
    const pairs = directive.replace("*/", " ").replace(KEYWORD, "").matchAll(PAIR);
    return [...pairs].map((pair): [string, string] => [pair[1] ?? "", pair[2] ?? pair[3] ?? pair[4] ?? ""]);
  });
}
