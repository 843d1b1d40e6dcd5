"""Why no valid board can catch a subject. A survivor without a reason here fails the benchmark."""

_UNCHANGED = ("+ 0", "* 1", "// 1", "** 1")
_OTHER_STEPS = ("- 1", "+ 2", "% 1", ">> 1", "<< 1", "| 1", "& 1", "^ 1")


def _each(line: str, *fillings: str) -> tuple[str, ...]:
    return tuple(map(line.format, fillings))


_REASONS: dict[str, tuple[str, ...]] = {
    "both ends are one roll from 100": (
        *(f"misses the ladder from cell {cell}" for cell in range(94, 99)),
        *(f"misses the snake to cell {cell}" for cell in range(94, 99)),
    ),
    "the top is one roll from the start, and reaches all that the foot would add": tuple(
        f"misses the ladder to cell {cell}" for cell in range(3, 8)
    ),
    "a roll that can land on 99 can land on 94 to 98, and one of those is not a head": (
        "misses the snake from cell 99",
        "misses the snake of length 97",
    ),
    "it computes the same value": (
        *_each('if __name__ {} "__main__":', "<=", ">=", "is"),
        *_each("if idx {} GOAL:", ">=", "is"),
        *_each("visit = [[False] * (GOAL {} 1) for _ in range(GOAL + 1)]", "|", "^"),
        *_each("visit = [[False] * (GOAL + 1) for _ in range(GOAL {} 1)]", "|", "^"),
        *_each("best = [sys.maxsize] * (GOAL {} 1)", "|", "^"),
        *_each("destination = list(range(GOAL {} 1))", "|", "^"),
        "print(fewest_rolls(dict(zip(numbers[2::2], numbers[3::2], strict=False))))",
    ),
    "it adds a roll of 0, and a resting cell is never the start of a jump": (
        *_each("for landing in range(cell {}, min(cell + 6, GOAL) + 1):", *_UNCHANGED, "| 1"),
        *_each("for there in destination[here {} : here + 7]:", *_UNCHANGED, "| 1"),
        "for roll in range( 0, 7):",
    ),
    "a table only grows": (
        *_each("visit = [[False] * (GOAL {}) for _ in range(GOAL + 1)]", "+ 2", "<< 1"),
        *_each("visit = [[False] * (GOAL + 1) for _ in range(GOAL {})]", "+ 2", "<< 1"),
        *_each("best = [sys.maxsize] * (GOAL {})", "+ 2", "<< 1"),
    ),
    "it only shortens the steps' axis, to twice the longest known answer or more": _each(
        "visit = [[False] * (GOAL {}) for _ in range(GOAL + 1)]", *_UNCHANGED, "- 1", ">> 1"
    ),
    "the flag on a jump's end saves at most one copy, and misplaced it skips no first visit": _each(
        "visit[rest][step {}] = True", *_UNCHANGED, *_OTHER_STEPS
    ),
    "copies are still dropped on every other step, and no first visit is skipped": (
        *_each("if landing > GOAL or visit[landing][step {} 1]:", "|", "^"),
        *_each("visit[landing][step {} 1] = True", "|", "^"),
    ),
}


def reason_for(name: str) -> str | None:
    return next((reason for reason, names in _REASONS.items() if name in names), None)
