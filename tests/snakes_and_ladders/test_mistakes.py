import io
import runpy
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given

from generators.strategies import boards
from snakes_and_ladders.board import MAX_PER_KIND, Board
from snakes_and_ladders.courses import courses
from snakes_and_ladders.mistakes import MISREADINGS, MISTAKES
from snakes_and_ladders.oracle import answer, fewest_rolls
from snakes_and_ladders.validator import validate
from snakes_and_ladders.variations import play

BY_ID = {mistake.id: mistake for mistake in MISTAKES}
each_mistake = pytest.mark.parametrize("mistake", MISREADINGS, ids=lambda mistake: mistake.id)


def names(program):
    """The ids of the mistakes whose every probe `program` answers as they do."""
    return [
        mistake.id
        for mistake in MISREADINGS
        if all(program(text) == mistake.solve(text) for text in mistake.probes())
    ]


def as_program(solve):
    return lambda text: f"{solve(Board.parse(text))}\n"


@given(boards())
def test_play_without_house_rules_is_the_real_game(board):
    assert play(board.jumps) == fewest_rolls(board.jumps)


def test_courses_are_valid_and_replayable():
    first = list(islice(courses(seed=5), 300))
    assert first == list(islice(courses(seed=5), 300))
    for board in first:
        validate(str(board))


@pytest.mark.parametrize(
    ("name", "board", "printed"),
    [
        ("optional-ladders", "2 1 7 20 13 99 3 2", 3),
        ("optional-ladders", "2 2 31 52 43 97 40 18 46 42", 8),
        ("optional-jumps", "1 1 5 46 88 43", 10),
        ("stays-if-end-visited", "1 1 43 46 13 11", 16),
        ("snakes-ignored", "2 1 2 60 35 98 65 30", 7),
        ("greedy", "2 1 7 20 13 99 3 2", 15),
        ("single-pass-from-0", "1 1 7 94 3 2", 3),
        ("starts-at-0", "1 1 7 94 3 2", 3),
        ("jump-costs-a-roll", "2 1 2 60 35 98 65 30", 7),
    ],
)
def test_variations_give_the_answers_of_real_programs(name, board, printed):
    assert BY_ID[name].solve(board) == f"{printed}\n" != answer(board)


def test_a_variation_that_never_arrives_has_no_answer():
    assert BY_ID["only-sixes"].solve("1 1 2 99 7 3") is not None
    assert BY_ID["only-sixes"].solve("1 1 2 99 13 7") is None


def test_ids_are_distinct():
    assert len(BY_ID) == len(MISTAKES)


@each_mistake
def test_probes_are_valid_and_varied(mistake):
    probes = mistake.probes()
    assert 40 <= len(probes) <= 62
    for text in probes:
        validate(text)
        assert mistake.solve(text) is not None
    showing = [Board.parse(text) for text in probes if mistake.solve(text) != answer(text)]
    assert len(showing) >= 30
    assert str(showing[0]) == probes[0]
    assert max(len(board.ladders) for board in showing) == MAX_PER_KIND
    assert max(len(board.snakes) for board in showing) == MAX_PER_KIND
    assert min(len(board.jumps) for board in showing) <= 3


@each_mistake
def test_a_mistake_matches_itself_alone(mistake):
    # Where the variation is undefined, a real program might print what the rival does.
    for rival in MISREADINGS:
        agrees = all(mistake.solve(text) in (rival.solve(text), None) for text in rival.probes())
        assert agrees == (rival is mistake), rival.id


def test_a_right_program_matches_nothing():
    assert names(answer) == []


NARROWINGS = {
    "long": lambda jump, _: abs(jump[0] - jump[1]) > 10,
    "short": lambda jump, _: abs(jump[0] - jump[1]) < 30,
    "early": lambda jump, _: jump[0] < 50,
    "late": lambda jump, _: jump[0] > 20,
    "odd": lambda jump, _: jump[0] % 2,
    "last": lambda jump, board: jump in (board.ladders[-1], board.snakes[-1]),
    "not last": lambda jump, board: jump not in (board.ladders[-1], board.snakes[-1]),
    "not first": lambda jump, board: jump not in (board.ladders[0], board.snakes[0]),
    "first ten": lambda jump, board: jump in board.ladders[:10] + board.snakes[:10],
    "few ladders": lambda _, board: len(board.ladders) < MAX_PER_KIND,
}


@pytest.mark.parametrize("narrowing", NARROWINGS)
@pytest.mark.parametrize(
    ("kind", "treatment"),
    [
        ("ladders", "optional"),
        ("snakes", "optional"),
        ("jumps", "optional"),
        ("snakes", "walls"),
        ("snakes", "ignored"),
    ],
)
def test_a_mistake_made_with_only_some_jumps_gets_no_name(kind, treatment, narrowing):
    def solve(board):
        affected = [jump for jump in getattr(board, kind) if NARROWINGS[narrowing](jump, board)]
        house_rule = {} if treatment == "ignored" else {treatment: affected}
        return play(set(board.jumps) - set(affected), **house_rule)

    assert names(as_program(solve)) == []


@pytest.mark.parametrize("is_followed", [lambda a, b: a - b == 6, lambda a, b: a > 90])
def test_snakes_are_not_called_walls_if_a_rare_kind_is_followed(is_followed):
    def solve(board):
        walls = [snake for snake in board.snakes if not is_followed(*snake)]
        return play(set(board.jumps) - set(walls), walls=walls)

    assert names(as_program(solve)) == []


SECOND_BUGS = {
    "foot on 2": lambda jump, _: jump[0] == 2,
    "top on 99": lambda jump, _: jump[1] == 99,
    "length 1": lambda jump, _: abs(jump[0] - jump[1]) == 1,
    "last snake": lambda jump, board: jump == board.snakes[-1],
    "15th ladder": lambda jump, board: jump in board.ladders[14:],
    "15th snake": lambda jump, board: jump in board.snakes[14:],
}


@pytest.mark.parametrize("second", SECOND_BUGS)
@pytest.mark.parametrize(
    "first", ["optional-ladders", "optional-jumps", "starts-at-0", "one-too-many"]
)
def test_a_known_mistake_with_an_overlooked_jump_gets_no_name(first, second):
    def program(text):
        board = Board.parse(text)
        read = [jump for jump in board.jumps if not SECOND_BUGS[second](jump, board)]
        return BY_ID[first].solve(str(Board.of(read)))

    assert names(program) == []


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("optional_ladders.py", ["optional-ladders"]),
        ("optional_jumps.py", ["optional-jumps"]),
        ("stays_if_end_visited.py", ["stays-if-end-visited"]),
        ("stops_reading_early.py", ["snakes-ignored"]),
        ("snakes_never_help.py", ["snakes-as-walls"]),
        ("starts_at_zero.py", ["starts-at-0"]),
        ("single_pass.py", ["single-pass-from-0"]),
        ("greedy.py", ["greedy"]),
        ("jump_waits_in_queue.py", ["jump-waits-in-queue"]),
        ("assumes_sorted_pairs.py", []),
        ("fifteenth_snake_lost.py", []),
        ("first_ladder_in_reach.py", []),
        ("five_passes.py", []),
        ("sixes_or_jumps.py", []),
        ("twenty_steps.py", []),
    ],
)
def test_a_known_wrong_program_gets_its_own_name_or_none(
    file, expected, pytestconfig, monkeypatch, capsys
):
    def program(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        runpy.run_path(pytestconfig.rootpath / "solutions" / "wrong" / file, run_name="__main__")
        return capsys.readouterr().out

    assert names(program) == expected


def test_importing_the_catalogue_builds_no_probes(pytestconfig):
    script = (
        "from snakes_and_ladders import probes\n"
        "probes.probes_for = None\n"
        "import snakes_and_ladders.mistakes\n"
    )
    subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, check=True)


def test_the_manual_lists_every_mistake(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "diagnosis.md").read_text(encoding="utf-8")
    listed = [line.split("`")[1] for line in manual.splitlines() if line.startswith("| `")]
    assert listed == list(BY_ID)
