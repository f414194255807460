import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { fileURLToPath } from "node:url";

const check = fileURLToPath(new URL("my-check.mjs", import.meta.url));

test("my win check is right on every position", () => {
  const audit = spawnSync("boardstate", ["audit", "--", "node", check], { encoding: "utf8" });
  assert.equal(audit.status, 0, audit.stdout);
});
