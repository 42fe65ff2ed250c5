import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGzip } from "node:zlib";
import type { MapData } from "./data.js";

/** A browser unpacks data much faster than it reads HTML. A smaller page stays text, which can be searched and compared. */
const COMPRESS_FROM = 4_000_000;
const TABLES_PER_PIECE = 10;
const EDGES_PER_PIECE = 5000;

/** Users' text is only ever in here, and without a `<` it cannot end the element. */
export async function dataElement(data: MapData): Promise<string> {
  let json = "";
  for (const piece of jsonOf(data)) {
    json += piece;
    if (json.length <= COMPRESS_FROM) continue;
    const packed = await buffer(Readable.from(jsonOf(data)).pipe(createGzip()));
    return `<script id="data" type="application/gzip">${packed.toString("base64")}</script>`;
  }
  return `<script id="data" type="application/json">${json.replaceAll("<", "\\u003c")}</script>`;
}

/** In pieces, since the text of a large warehouse, and its bytes, would each take a tenth of all the memory. */
function* jsonOf({ tables, edges, files, ...rest }: MapData): Generator<string> {
  yield '{"tables":[';
  yield* itemsOf(tables, TABLES_PER_PIECE);
  yield '],"edges":[';
  yield* itemsOf(edges, EDGES_PER_PIECE);
  yield '],"files":[';
  yield* itemsOf(files, TABLES_PER_PIECE);
  yield `],${JSON.stringify(rest).slice(1)}`;
}

function* itemsOf(items: readonly unknown[], perPiece: number): Generator<string> {
  for (let start = 0; start < items.length; start += perPiece)
    yield (start > 0 ? "," : "") + JSON.stringify(items.slice(start, start + perPiece)).slice(1, -1);
}
