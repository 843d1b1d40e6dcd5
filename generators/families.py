"""Every family of boards, with its share of the case stream.

To add one, write a function from an Rng to the jumps of a valid board, and list it here.
"""

from collections.abc import Callable

from generators import (
    frontiers,
    full_lists,
    ladders,
    obstacles,
    queues,
    random_boards,
    snakes,
    traps,
)
from harness.hooks import Family, Rng
from snakes_and_ladders.board import Board, Jump


def _family(shape: Callable[[Rng], list[Jump]], weight: int, description: str) -> Family:
    return Family(shape.__name__, description, lambda rng: str(Board.of(shape(rng))), weight)


FAMILIES = (
    _family(random_boards.uniform, 4, "1 to 15 ladders and 1 to 15 snakes, anywhere"),
    _family(random_boards.smallest, 2, "one ladder and one snake"),
    _family(random_boards.largest, 1, "15 ladders and 15 snakes"),
    _family(random_boards.short_jumps, 3, "no jump longer than 18 cells"),
    _family(random_boards.crowded_start, 3, "a tangle of jumps on the first cells"),
    _family(random_boards.crowded_middle, 4, "a tangle of jumps after a ladder's top"),
    _family(random_boards.crowded_finish, 2, "a tangle of jumps on the last cells"),
    _family(ladders.ladder_chain, 4, "the best route needs each of 1 to 13 ladders"),
    _family(ladders.ladder_hops, 2, "every roll but the last must land on a ladder"),
    _family(ladders.decisive_ladder, 8, "a needed ladder of any length from 1 to 97"),
    _family(ladders.edge_ladder, 1, "a needed ladder from cell 2, or to cell 99"),
    _family(snakes.snake_beneficial, 4, "the answer gets worse without the snakes"),
    _family(snakes.snake_staircase, 2, "the best route needs each of 1 to 10 snakes"),
    _family(snakes.long_detour, 2, "walls force a detour of 19 to 25 rolls"),
    _family(obstacles.blocking_snake, 9, "a snake of any length costs a roll by being in the way"),
    _family(obstacles.narrow_gate, 2, "only one die value, onto a plain cell, leads on in time"),
    _family(obstacles.snake_wall, 1, "six or more heads in a row, which a ladder must clear"),
    _family(obstacles.ladder_wall, 1, "six feet in a row, which hide a better ladder"),
    _family(obstacles.mixed_wall, 1, "six heads and feet in a row, which hide a better ladder"),
    _family(traps.tempting_ladder, 2, "the nearest ladder loses to one further on"),
    _family(traps.more_jumps_win, 1, "several ladders narrowly beat a single one"),
    _family(traps.fewer_jumps_win, 1, "a single ladder narrowly beats several"),
    _family(traps.ladder_in_the_way, 2, "declining a ladder would save a roll"),
    _family(traps.row_in_the_way, 3, "a row of jumps leaves no cell from which to reach a ladder"),
    _family(traps.ladder_fan, 3, "many early ladders race ahead, and the walker wins"),
    _family(full_lists.first_pair_decides, 1, "the first of 15 ladders or snakes is needed"),
    _family(full_lists.last_pair_decides, 1, "the last of 15 ladders or snakes is needed"),
    _family(frontiers.wide_frontier, 2, "46 to 66 cells wait in a sound queue, and one is needed"),
    _family(queues.queue_snake_knots, 1, "short snakes whose tails reach each other's heads"),
    _family(queues.queue_dead_end, 1, "such snakes late on the board, but reached at once"),
    _family(queues.queue_round_trip, 1, "a row of ladders up to a row of snakes, which lead back"),
    _family(queues.queue_mesh, 1, "thirty short jumps, each within a roll of the next"),
    _family(queues.queue_tied_routes, 1, "short ladders that multiply the best routes"),
    _family(queues.queue_hurdles, 1, "no ladder helps, and heads that block the sixes cause ties"),
)
