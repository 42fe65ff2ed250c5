import fc from "fast-check";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { listCommit } from "../../src/project/git/listing.js";
import { openProject, scopeOf } from "../../src/project/project.js";
import { createRepository } from "../support/repository.js";

// Around `/` in the order of bytes, and on both sides of the surrogates, where that order is not JavaScript's.
const name = fc.string({ unit: fc.constantFrom("a", "-", "0", "\t", " ", "é", "\uff5e", "😀"), minLength: 1, maxLength: 2 });
const paths = fc.sample(fc.tuple(fc.array(name, { maxLength: 2 }), name), { seed: 1, numRuns: 400 });

test("each file of a commit is found without listing them all, and nothing else is", () => {
  const repository = createRepository();
  const all = [...new Set(paths.map(([folders, file]) => [...folders, `${file}.sql`].join("/")))];
  const committed = all.filter((_, index) => index % 3 > 0);
  symlinkSync("elsewhere", join(repository.folder, "link.sql"));
  const commit = repository.commit(Object.fromEntries(committed.map((path) => [path, path])));
  const scope = scopeOf(openProject({ cwd: repository.folder }));
  const [searched, listed] = [listCommit(scope, commit), listCommit(scope, commit)];
  assert.equal([...listed.keys()].sort(), committed.toSorted());
  for (const path of [...all, "link.sql", "a", ""]) assert.is(searched.get(path), listed.get(path), path);
});

test.run();
