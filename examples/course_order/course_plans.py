"""Generators as Python hooks. They draw from an Rng, so the corpus is the same everywhere."""

from harness import Family, Rng


def _text(count: int, rules: list[tuple[int, int]]) -> str:
    return "".join(f"{first} {second}\n" for first, second in [(count, len(rules)), *rules])


def solvable(rng: Rng) -> str:
    count = rng.randint(1, 30)
    order = rng.sample(range(1, count + 1), count)
    wanted = rng.randint(0, 2 * count) if count > 1 else 0
    places = [sorted(rng.sample(range(count), 2)) for _ in range(wanted)]
    return _text(count, [(order[early], order[late]) for early, late in places])


def tangled(rng: Rng) -> str:
    count = rng.randint(2, 12)
    pairs = [rng.sample(range(1, count + 1), 2) for _ in range(rng.randint(1, count + 2))]
    return _text(count, [(first, second) for first, second in pairs])


FAMILIES = [
    Family("solvable", "rules drawn from a hidden order", solvable, weight=2),
    Family("tangled", "any rules at all, so often a cycle", tangled),
]
