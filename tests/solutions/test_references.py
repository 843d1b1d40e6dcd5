"""The three references, run from their files as the judge would run them, against the oracle."""

import io
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.families import FAMILIES
from generators.strategies import boards
from harness.hooks import Rng
from snakes_and_ladders import oracle
from snakes_and_ladders.board import Board

FOLDER = Path(__file__).parents[2] / "solutions"
PATHS = [FOLDER / f"{name}.py" for name in ("naive_bfs", "step_bfs", "relaxation")]
PROGRAMS = [compile(path.read_text(), path, "exec") for path in PATHS]

KNOWN = {
    "3 7/32 62/42 68/12 98/95 13/97 25/93 37/79 27/75 19/49 47/67 17/": 3,
    "4 9/8 52/6 80/26 42/2 72/51 19/39 11/37 29/81 3/59 5/79 23/53 7/43 33/77 21/": 5,
    "2 1/2 60/35 98/65 30/": 4,
    "2 1/7 20/13 99/3 2/": 4,
    "2 2/31 52/43 97/40 18/46 42/": 9,
}


def answers(text):
    """What each reference prints, and the oracle."""
    printed = [oracle.answer(text)]
    for program in PROGRAMS:
        with patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as output:
            exec(program, {"__name__": "__main__"})
        printed.append(output.getvalue())
    return set(printed)


@pytest.mark.parametrize(("board", "answer"), KNOWN.items())
def test_known_boards_get_their_known_answers(board, answer):
    assert answers(board.replace("/", "\n")) == {f"{answer}\n"}


@given(boards())
def test_all_agree_on_any_board(board):
    assert len(answers(str(board))) == 1


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_all_agree_on_every_family(family):
    for seed in range(20):
        assert len(answers(family.generate(Rng(seed)))) == 1, seed


@given(boards(), st.data())
def test_the_order_of_pairs_does_not_matter(board, data):
    shuffled = Board.of(data.draw(st.permutations(board.jumps)))
    assert answers(str(shuffled)) == {oracle.answer(str(board))}


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_a_reference_needs_nothing_but_its_own_file(path):
    command = [sys.executable, "-I", "-S", path]
    assert subprocess.check_output(command, input="2 1\n2 60\n35 98\n65 30\n", text=True) == "4\n"
