"""Boards on which a queue that admits a cell more than once grows with every roll."""

from generators.building_blocks import split
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, ENDPOINTS, GOAL, MAX_PER_KIND, MAX_ROLL, START, Jump

_BLOCK = 4
"""The cells of one ladder and one snake."""


def _knot(rng: Rng, first: int, snakes: int) -> list[Jump]:
    """Returns a *knot*: a row of tails right under a row of heads, mostly a roll apart."""
    tails = rng.sample(range(first, first + snakes), snakes)
    return list(zip(range(first + snakes, first + 2 * snakes), tails, strict=True))


def queue_snake_knots(rng: Rng) -> list[Jump]:
    """A board with one to three knots, and a late ladder of one cell."""
    # A knot multiplies the queue for the rest of the walk, so early ones are the most telling.
    first = rng.randint(ENDPOINTS[0], rng.choice((MAX_ROLL, 3 * MAX_ROLL, GOAL // 2)))
    foot = rng.randint(GOAL - MAX_ROLL, ENDPOINTS[-2])
    core = [(foot, foot + 1)]
    for _ in range(rng.randint(1, 3)):
        snakes = rng.randint(3, MAX_ROLL - 1)
        core += _knot(rng, first, snakes)
        first += 2 * snakes + rng.randint(0, MAX_ROLL)
    return surround(rng, core)


def queue_dead_end(rng: Rng) -> list[Jump]:
    """A first roll can reach a late knot, which is also a wall. The way round is a long walk."""
    first = rng.randint(2 * GOAL // 3, ENDPOINTS[-1] - 2 * MAX_ROLL)
    foot = first - 1 - rng.choice(DIE)
    top = rng.randint(first + 2 * MAX_ROLL, ENDPOINTS[-1])
    shuttle = (START + rng.choice(DIE), first - 1)
    return surround(rng, [shuttle, (foot, top), *_knot(rng, first, MAX_ROLL)])


def queue_tied_routes(rng: Rng) -> list[Jump]:
    """Ladders of five cells, each ending where a run of sixes lands.

    Every way to waste five cells before such a ladder ties with a run of sixes, and may then waste
    five again, so the counts of best routes in the stretches multiply.
    """
    core = []
    furthest = START + MAX_ROLL * rng.randint(1, 4)
    while furthest < GOAL:
        core.append((furthest - MAX_ROLL + 1, furthest))
        furthest += MAX_ROLL * rng.randint(2, 4)
    return surround(rng, core)


def queue_hurdles(rng: Rng) -> list[Jump]:
    """Heads on the furthest cells of roll after roll, and one ladder that gains nothing.

    They hold the run of sixes back, so routes that wasted a cell catch up and tie with it.
    """
    ladder_after = rng.randint(START, GOAL // 2)
    jumps: list[Jump] = []
    passed: list[int] = []  # The free cells behind the token, for tails.
    rest = START  # The furthest cell where the token can be after this many rolls.
    blocked = 0  # The number of heads right after that cell.
    for wanted in split(rng, rng.randint(1, MAX_PER_KIND), GOAL // MAX_ROLL):
        first_open = rest + blocked + 1
        blocked = min(wanted, MAX_ROLL - 1 - blocked, len(passed))
        rest += MAX_ROLL - blocked
        for head in range(rest + 1, rest + blocked + 1):
            jumps.append((head, passed.pop(rng.randint(0, len(passed) - 1))))
        if rest >= ladder_after and rest - first_open >= 2:
            jumps.append((first_open, first_open + 1))
            first_open += 2
            ladder_after = GOAL  # One ladder is enough.
        passed += range(first_open, rest + 1)
    return surround(rng, jumps)


def queue_mesh(rng: Rng) -> list[Jump]:
    """Thirty short jumps on sixty cells in a row: copies pass from jump to jump all the way."""
    width = _BLOCK * MAX_PER_KIND
    first = rng.randint(ENDPOINTS[0], GOAL - width)
    jumps = []
    for block in range(first, first + width, _BLOCK):
        cells = rng.sample(range(block, block + _BLOCK), _BLOCK)
        jumps += [(min(cells[:2]), max(cells[:2])), (max(cells[2:]), min(cells[2:]))]
    return surround(rng, jumps)


def queue_round_trip(rng: Rng) -> list[Jump]:
    """Rows of tails, feet, tops and heads: a knot that takes two rolls and both kinds of jump."""
    count = rng.randint(3, MAX_ROLL - 1)
    first = rng.randint(ENDPOINTS[0], rng.choice((MAX_ROLL, 4 * MAX_ROLL)))
    tails, feet, tops, heads = (
        rng.sample(range(row, row + count), count) for row in range(first, first + 4 * count, count)
    )
    return surround(rng, [*zip(feet, tops, strict=True), *zip(heads, tails, strict=True)])
