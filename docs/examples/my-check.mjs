// @ts-check
// A win check as you might have written it. It reads one board a line, and answers each.
import { createInterface } from "node:readline";

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/** @param {number[]} cells @returns {string} */
function result(cells) {
  /** @param {number} mark @returns {boolean} */
  const hasLine = (mark) => LINES.some((line) => line.every((cell) => cells[cell] === mark));
  if (hasLine(1)) return "x";
  if (hasLine(2)) return "o";
  return cells.includes(0) ? "ongoing" : "draw";
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(result(JSON.parse(line).flat()));
}
