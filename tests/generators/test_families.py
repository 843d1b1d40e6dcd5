"""Each family makes valid, varied, replayable boards, and every one of them has its shape."""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import groupby

import pytest

from generators.families import FAMILIES
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, GOAL, START, Board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.validator import validate

BY_NAME = {family.name: family for family in FAMILIES}
SEEDS = range(int(os.environ.get("FAMILY_SEEDS", 150)))


@cache
def boards_of(name):
    return [Board.parse(BY_NAME[name].generate(Rng(seed))) for seed in SEEDS]


def answer(board, without=()):
    return fewest_rolls(jump for jump in board.jumps if jump not in without)


def decisive(board, jumps):
    return [jump for jump in jumps if answer(board, without=[jump]) != answer(board)]


def climbs(cell, landing, rest):
    return rest > landing


def slides(cell, landing, rest):
    return rest < landing


def longest_row(jumps):
    starts = {start for start, _ in jumps}
    return max(len(list(row)) for hit, row in groupby(range(GOAL), starts.__contains__) if hit)


@pytest.mark.parametrize("name", BY_NAME)
def test_a_family_makes_valid_and_varied_boards(name):
    for board in boards_of(name):
        validate(str(board))
    assert len(set(boards_of(name))) > 0.9 * len(SEEDS)


def test_a_seed_gives_the_same_board_in_any_process():
    script = (
        "from generators.families import FAMILIES, Rng\n"
        "for f in FAMILIES: print(*(f.generate(Rng(s)) for s in range(9)), sep='', end='')"
    )
    env = {**os.environ, "PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed == "".join(str(board) for name in BY_NAME for board in boards_of(name)[:9])


def test_uniform_boards_have_every_count():
    boards = boards_of("uniform")
    assert {len(board.ladders) for board in boards} == set(range(1, 16))
    assert {len(board.snakes) for board in boards} == set(range(1, 16))


@pytest.mark.parametrize(("name", "count"), [("smallest", 1), ("largest", 15)])
def test_the_extreme_sizes_are_exact(name, count):
    assert {(len(board.ladders), len(board.snakes)) for board in boards_of(name)} == {
        (count, count)
    }


def test_short_jumps_are_short():
    for board in boards_of("short_jumps"):
        assert max(abs(end - start) for start, end in board.jumps) <= 18


@pytest.mark.parametrize(
    ("name", "windows"),
    [
        ("crowded_start", [range(2, 2 + width) for width in range(7, 25)]),
        ("crowded_finish", [range(100 - width, 100) for width in range(7, 25)]),
        (
            "crowded_middle",
            [range(first, first + n) for n in range(7, 25) for first in range(9, 88)],
        ),
    ],
)
def test_a_crowded_stretch_is_at_least_half_endpoints(name, windows):
    for board in boards_of(name):
        cells = {cell for jump in board.jumps for cell in jump}
        assert any(2 * len(cells.intersection(window)) >= len(window) for window in windows)


def test_a_ladder_chain_needs_from_1_to_13_ladders(needed):
    counts = {needed(board, climbs) for board in boards_of("ladder_chain")}
    assert counts == set(range(1, 14))


def test_ladder_hops_need_a_ladder_on_every_roll_but_the_last(needed):
    for board in boards_of("ladder_hops"):
        assert needed(board, climbs) == answer(board) - 1


def test_a_decisive_ladder_is_on_every_best_route(needed):
    for board in boards_of("decisive_ladder"):
        assert any(needed(board, lambda _, *jump, it=it: jump == it) for it in board.ladders)


def test_an_edge_ladder_is_on_every_best_route(needed):
    for board in boards_of("edge_ladder"):
        assert needed(board, lambda _, foot, top: foot < top and (foot == 2 or top == 99))


def test_snake_beneficial_boards_get_worse_without_their_snakes():
    for board in boards_of("snake_beneficial"):
        assert answer(board, without=board.snakes) > answer(board)


def test_a_snake_staircase_needs_from_1_to_10_snakes(needed):
    counts = {needed(board, slides) for board in boards_of("snake_staircase")}
    assert counts == set(range(1, 11))


def test_a_long_detour_takes_from_19_to_25_rolls():
    assert {answer(board) for board in boards_of("long_detour")} == set(range(19, 26))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("blocking_snake", "snakes"), ("ladder_in_the_way", "ladders"), ("row_in_the_way", "jumps")],
)
def test_a_jump_in_the_way_costs_a_roll(name, kind):
    for board in boards_of(name):
        assert any(answer(board, without=[jump]) < answer(board) for jump in getattr(board, kind))


def test_a_narrow_gate_needs_one_die_value_onto_a_plain_cell(needed):
    def is_needed(board, roll):
        heads = dict(board.snakes)
        return needed(
            board,
            lambda cell, landing, rest: (
                cell + roll == landing == rest
                and sum(cell + other in heads for other in DIE) >= (6 - roll or 5)
            ),
        )

    for board in boards_of("narrow_gate"):
        assert any(is_needed(board, roll) for roll in DIE)


def test_a_snake_wall_cannot_be_passed_without_ladders():
    for board in boards_of("snake_wall"):
        assert longest_row(board.snakes) >= 6
        assert answer(board, without=board.ladders) is None


def test_a_ladder_wall_is_six_feet_in_a_row_and_the_bait():
    for board in boards_of("ladder_wall"):
        assert longest_row(board.ladders) >= 7


def test_a_mixed_wall_has_both_kinds_before_the_bait():
    for board in boards_of("mixed_wall"):
        kinds = {start: "L" if start < end else "S" for start, end in board.jumps}
        rows = ["".join(kinds.get(first + i, ".") for i in range(7)) for first in range(2, 94)]
        assert any(set(row[:6]) == {"L", "S"} and row[6] == "L" for row in rows)


@lru_cache(maxsize=GOAL)
def results(board, cell):
    """Where each landing from `cell` comes to rest."""
    ends = dict(board.jumps)
    return {cell + roll: ends.get(cell + roll, cell + roll) for roll in DIE if cell + roll <= GOAL}


def rolls_from(board, cell):
    rolls, cells = 0, {cell}
    while GOAL not in cells and rolls < GOAL:
        rolls, cells = rolls + 1, {rest for at in cells for rest in results(board, at).values()}
    return rolls


def test_a_tempting_ladder_leads_furthest_at_once_but_loses():
    for board in boards_of("tempting_ladder"):
        cell = START
        for to_go in reversed(range(answer(board))):
            options = results(board, cell)
            landing = max(options, key=options.get)
            cell = options[landing]
            if rolls_from(board, cell) > to_go:
                break
        assert cell > landing, "greed must first go wrong on a ladder"


def ladder_counts(board, rolls):
    """How many ladders the routes of exactly so many rolls take, of those that take no snake."""
    layer = {START: {0}}
    for _ in range(rolls):
        layer, previous = defaultdict(set), layer
        for cell, counts in previous.items():
            for landing, rest in results(board, cell).items():
                if rest >= landing:
                    layer[rest].update(count + (rest > landing) for count in counts)
    return layer[GOAL]


def test_where_more_jumps_win_fewer_take_one_roll_more():
    for board in boards_of("more_jumps_win"):
        best = answer(board)
        assert min(ladder_counts(board, best + 1)) < min(ladder_counts(board, best))


def test_where_fewer_jumps_win_more_take_one_roll_more():
    for board in boards_of("fewer_jumps_win"):
        best = answer(board)
        assert max(ladder_counts(board, best + 1)) > max(ladder_counts(board, best))


def test_a_fan_is_won_by_walking_past_five_ladders():
    for board in boards_of("ladder_fan"):
        assert set(dict(board.ladders)) >= set(range(2, 7))
        assert all(
            1 + rolls_from(board, top) > answer(board) for foot, top in board.ladders if foot < 7
        )


@pytest.mark.parametrize(("name", "index"), [("first_pair_decides", 0), ("last_pair_decides", -1)])
def test_the_outermost_of_15_pairs_decides(name, index):
    for board in boards_of(name):
        full = [kind for kind in (board.ladders, board.snakes) if len(kind) == 15]
        assert decisive(board, [kind[index] for kind in full])


def search(board, rolls):
    """A sound BFS: its cells in the order of its queue, and the most that wait at once."""
    order, widest = [START], 0
    for taken, cell in enumerate(order, 1):
        rests = (results(board, cell).get(cell + roll) for roll in rolls)
        order += [rest for rest in dict.fromkeys(rests) if rest and rest not in order]
        widest = max(widest, len(order) - taken)
    return order, widest


def test_a_wide_frontier_fills_the_queue_and_needs_one_cell_early_or_late_in_it(needed):
    widths, places = set(), set()
    for board in boards_of("wide_frontier"):
        order, widest = max(search(board, DIE), search(board, DIE[::-1]), key=lambda it: it[1])
        (top,) = (top for _, top in board.ladders if top >= 94)
        assert needed(board, lambda _, __, rest, top=top: rest == top)
        widths.add(widest)
        places.add(order.index(top))
    assert min(widths) >= 46
    assert max(widths) >= 66
    assert {place // 10 for place in places} >= set(range(1, 8))


def queued(board, admits):
    """The entries of a BFS queue that takes every copy of a cell that `admits` lets in."""
    seen, layer, total = set(), Counter([START]), 0
    while GOAL not in layer:
        seen.update(layer)
        following = Counter()
        for cell, copies in layer.items():
            for landing, rest in results(board, cell).items():
                following[rest] = admits(following[rest], copies, rest != landing, rest in seen)
        layer = +following
        total += layer.total()
    return total


def any_jump_end(waiting, copies, jumped, seen):
    return waiting + copies if jumped else waiting or int(not seen)


def any_tie(waiting, copies, jumped, seen):
    return 0 if seen else waiting + copies


@pytest.mark.parametrize(
    ("name", "admits"),
    [
        ("queue_snake_knots", any_jump_end),
        ("queue_dead_end", any_jump_end),
        ("queue_round_trip", any_jump_end),
        ("queue_mesh", any_jump_end),
        ("queue_tied_routes", any_tie),
        ("queue_hurdles", any_tie),
    ],
)
def test_a_queue_family_multiplies_a_careless_queue(name, admits):
    sizes = sorted(queued(board, admits) for board in boards_of(name)[:40])
    assert sizes[0] > 10 * GOAL
    assert sizes[len(sizes) // 2] > 10**6
    assert sizes[-1] > 10**8
