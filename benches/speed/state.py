"""The state of each 3x3 matrix on standard input, in Python."""

import json
import sys

WINS = {(1, 1, 1), (2, 2, 2)}


def state(grid: list[list[int]]) -> str:
    (a, b, c), (d, e, f), (g, h, i) = grid
    rows = ((a, b, c), (d, e, f), (g, h, i))
    others = ((a, d, g), (b, e, h), (c, f, i), (a, e, i), (c, e, g))
    is_full = 0 not in (a, b, c, d, e, f, g, h, i)
    if WINS.isdisjoint(rows + others):
        return "no-winner-no-empty-spaces" if is_full else "no-winner-yet"
    return "winner-no-empty-spaces" if is_full else "winner-with-empty-spaces"


sys.stdout.writelines(state(json.loads(line)) + "\n" for line in sys.stdin)
