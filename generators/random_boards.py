"""Boards whose jumps fall at random. Each family fixes only how many there are, and where."""

from collections.abc import Sequence

from harness.hooks import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, Jump
from snakes_and_ladders.oracle import fewest_rolls


def scatter(rng: Rng, ladders: int, snakes: int, cells: Sequence[int] = ENDPOINTS) -> list[Jump]:
    while True:
        ends = iter(rng.sample(cells, 2 * (ladders + snakes)))
        jumps = [
            (one, other) if (one < other) == (index < ladders) else (other, one)
            for index, (one, other) in enumerate(zip(ends, ends, strict=True))
        ]
        if fewest_rolls(jumps):
            return jumps


def uniform(rng: Rng) -> list[Jump]:
    return scatter(rng, rng.randint(1, MAX_PER_KIND), rng.randint(1, MAX_PER_KIND))


def smallest(rng: Rng) -> list[Jump]:
    return scatter(rng, 1, 1)


def largest(rng: Rng) -> list[Jump]:
    return scatter(rng, MAX_PER_KIND, MAX_PER_KIND)
