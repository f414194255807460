import json
import subprocess

import my_game
import pytest


@pytest.fixture(scope="session")
def referee():
    command = ["boardstate", "--legal", "--lines", "--keep-going", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:

        def judge(board):
            print(json.dumps(board), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield judge


@pytest.mark.parametrize("seed", range(50))
def test_my_game_agrees_with_the_referee(referee, seed):
    for board in my_game.random_game(seed):
        verdict = referee(board)
        assert "error" not in verdict
        assert my_game.winner(board) == verdict["winner"]
