"""As many boards as a short run sees, in the families' proportions, cover the space of shapes."""

import pytest

from generators.families import FAMILIES
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, GOAL, Board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.route import best_route


@pytest.fixture(scope="module")
def boards():
    turns = [family for family in FAMILIES for _ in range(family.weight)]
    return [Board.parse(turns[seed % len(turns)].generate(Rng(seed))) for seed in range(5000)]


@pytest.fixture(scope="module")
def decisive(boards):
    """Each jump without which its board has another answer, with that board."""
    return [
        (jump, board)
        for board in boards
        for answer in [fewest_rolls(board.jumps)]
        for jump in board.jumps
        if fewest_rolls(other for other in board.jumps if other != jump) != answer
    ]


def test_every_answer_from_2_to_25_occurs(boards):
    assert {fewest_rolls(board.jumps) for board in boards} >= set(range(2, 26))


def test_best_routes_need_every_count_of_ladders_and_of_snakes(boards, needed):
    some = boards[:1500]
    assert {needed(board, lambda _, on, to: to > on) for board in some} >= set(range(14))
    assert {needed(board, lambda _, on, to: to < on) for board in some} >= set(range(11))


def kind_of(cell, landing, rest):
    onto = "ladder" if rest > landing else "snake" if rest < landing else "plain"
    return landing - cell, "goal" if landing == GOAL else onto


def test_best_routes_need_every_die_value_onto_every_kind_of_cell(boards, needed):
    missing = {(roll, onto) for roll in DIE for onto in ("plain", "ladder", "snake", "goal")}
    for board in boards[:2000]:
        used = {kind_of(move.origin, move.landing, move.rest) for move in best_route(board)}
        for kind in used & missing:
            if needed(board, lambda *move, kind=kind: kind_of(*move) == kind):
                missing.remove(kind)
    assert not missing


def test_jumps_of_every_length_decide(decisive):
    lengths = {end - start for (start, end), _ in decisive}
    assert lengths == {*range(-96, 0), *range(1, 98)}


def test_the_outermost_cells_decide(decisive):
    """A head on 99 cannot: whoever could land there can also land on any of 94 to 98."""
    jumps = {jump for (jump, _) in decisive}
    assert (2, 99) in jumps
    assert {end for start, end in jumps if start > end} >= {2, 3}
    assert {start for start, end in jumps if start > end} >= {7, 94, 98}


@pytest.mark.parametrize("kind", ["ladders", "snakes"])
def test_every_place_in_a_full_list_decides(decisive, kind):
    lists = [(jump, getattr(board, kind)) for jump, board in decisive]
    places = {jumps.index(jump) for jump, jumps in lists if len(jumps) == 15 and jump in jumps}
    assert places == set(range(15))


def test_the_counts_reach_all_four_corners(boards):
    counts = {(len(board.ladders), len(board.snakes)) for board in boards}
    assert counts >= {(1, 1), (1, 15), (15, 1), (15, 15)}


def test_pairs_come_rising_falling_and_shuffled(boards):
    long_lists = [list(board.ladders) for board in boards if len(board.ladders) >= 8]
    orders = {(jumps == sorted(jumps), jumps[::-1] == sorted(jumps)) for jumps in long_lists}
    assert orders == {(True, False), (False, True), (False, False)}
