"""A game of tic-tac-toe as you might have written it. `test_board.py` tests it."""

import random
from collections.abc import Iterator

Board = list[list[int]]


def winner(board: Board) -> str | None:
    columns = [list(column) for column in zip(*board)]
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    lines = board + columns + diagonals
    if [1, 1, 1] in lines:
        return "x"
    if [2, 2, 2] in lines:
        return "o"
    return None


def random_game(seed: int) -> Iterator[Board]:
    """Yield the board after each move."""
    board = [[0] * 3 for _ in range(3)]
    for turn, cell in enumerate(random.Random(seed).sample(range(9), 9)):
        board[cell // 3][cell % 3] = 1 + turn % 2
        yield board
        if winner(board):
            return
