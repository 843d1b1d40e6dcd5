"""Boards with 15 jumps of a kind, of which the first or the last in the input is needed."""

from generators.noise import noise
from generators.snakes import zigzag
from harness.hooks import Rng
from snakes_and_ladders.board import MAX_PER_KIND, Jump
from snakes_and_ladders.oracle import fewest_rolls

# The draws that `noise` gets for each jump. Most give a snake, and these boards need many ladders.
_PERSISTENCE = 8


def first_pair_decides(rng: Rng) -> list[Jump]:
    key, others = _full_board(rng)
    return [key, *others]


def last_pair_decides(rng: Rng) -> list[Jump]:
    key, others = _full_board(rng)
    return [*others, key]


def _full_board(rng: Rng) -> tuple[Jump, list[Jump]]:
    """Returns a jump that decides the answer, and the rest of a board with 15 of its kind."""
    while True:
        jumps = zigzag(rng, snakes=1, extra_rolls=0)
        answer = fewest_rolls(jumps)
        key_is_ladder = rng.chance(0.5)
        if key_is_ladder:
            key = rng.choice(jumps[:2])
        else:
            key = jumps[2]

        other_count = rng.choice((2, rng.randint(2, MAX_PER_KIND), MAX_PER_KIND))
        if key_is_ladder:
            ladders, snakes = MAX_PER_KIND, other_count
        else:
            ladders, snakes = other_count, MAX_PER_KIND

        # The zigzag has two ladders and a snake already.
        jumps += noise(rng, jumps, ladders - 2, snakes - 1, persistence=_PERSISTENCE)
        others = [jump for jump in jumps if jump != key]
        if len(jumps) == ladders + snakes and fewest_rolls(others) != answer:
            rng.shuffle(others)
            return key, others
