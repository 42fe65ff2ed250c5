import { rejects } from "node:assert";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { save } from "../../src/publish/save.js";
import { createFolder } from "../support/repository.js";

test("the earlier file stays if the new one cannot be made to its end", async () => {
  const file = join(createFolder({ "out.json": "earlier" }), "out.json");
  function* pieces() {
    yield "x".repeat(200_000);
    throw new Error("midway");
  }
  await rejects(save(file, pieces()), /midway/);
  assert.is(readFileSync(file, "utf8"), "earlier");
});

test("a file that is replaced keeps its mode, and a link to it stays a link", async () => {
  const folder = createFolder({ "out.json": "a longer, earlier text" });
  const [file, link] = [join(folder, "out.json"), join(folder, "link.json")];
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  await save(link, ["né", "w"]);
  assert.equal([readFileSync(file, "utf8"), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()], ["néw", 0o600, true]);
});

test.run();
