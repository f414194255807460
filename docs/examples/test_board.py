import json
import subprocess

import pytest


@pytest.fixture(scope="session")
def referee():
    command = ["boardstate", "--lines", "--keep-going", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:

        def judge(board):
            print(json.dumps(board), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield judge


def test_diagonal(referee):
    assert referee([[1, 2, 0], [0, 1, 2], [0, 0, 1]])["winner"] == "x"


def test_two_winners(referee):
    verdict = referee([[1, 1, 1], [2, 2, 2], [0, 0, 0]])
    assert verdict["error"]["kind"] == "two-winners"


def test_a_short_board_gets_its_answer_too(referee):
    assert referee([1, 2, 0])["error"]["kind"] == "shape"
