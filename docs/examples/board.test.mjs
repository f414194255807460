import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";

function judge(board) {
  const input = JSON.stringify(board);
  return JSON.parse(execFileSync("boardstate", ["--json"], { input }));
}

test("a full board with no line is a draw", () => {
  const verdict = judge([[1, 2, 1], [1, 2, 2], [2, 1, 1]]);
  assert.equal(verdict.state, "no-winner-no-empty-spaces");
});
