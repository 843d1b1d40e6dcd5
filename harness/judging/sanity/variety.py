"""Checks that the generated inputs vary, and that their answers do.

Thousands of runs on one input, or with one answer, would make a hollow pass.
"""

import re
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from harness.errors import ProblemFault
from harness.judging.cases.case import Case
from harness.judging.cases.stream import SEEDS
from harness.judging.jury.jury import Jury
from harness.problem.model import Generator, ProgramPart

_SEED_STRIDE = SEEDS // 40 + 7
_SEEDS_TRIED = range(1, SEEDS, _SEED_STRIDE)
"""About 40 seeds, spread over the whole range."""
_CLOCK_SECONDS = 1.1
"""After this long, a generator that is seeded by the current second must have changed."""
_ENOUGH_CHANGES = 3
"""A generator varies if its output changes this often over those seeds."""
_LARGE_BYTES = 100_000
"""For a generator that prints more than this, one change is enough."""
_FIX = "seed it with its last argument"
_LEAST_ANSWERS = 12
"""With fewer answers to go by, none is called usual."""
_NEARLY_ALL = 0.85
"""The share of all answers that the usual line must make up."""
_LINES_READ = 50
_TEST_NUMBER = re.compile(rb"^(?:(?:case|test) ?#? ?\d+:?|#\d+)", re.IGNORECASE)
"""A prefix such as "Case #3:", which would make equal answers differ."""

UsualAnswer = frozenset[bytes]
"""The words of a line of output, so that `-1 -1` and `-1 -1 -1` are one answer."""


def check_variety(jury: Jury, generators: Sequence[Generator]) -> Iterator[str]:
    """Yields a warning for each generator that barely varies. Raises if one never does."""
    for generator in generators:
        if generator.may_repeat or generator.from_spec:
            continue
        (first_input,) = jury.generate([(generator, 0)])
        began = time.monotonic()
        if len(first_input) > _LARGE_BYTES:
            needed = 1
        else:
            needed = _ENOUGH_CHANGES
        changes = _count_changes(jury, generator, first_input, _SEEDS_TRIED, needed)

        if changes < needed and isinstance(generator.part, ProgramPart):
            # Some generators take their randomness from memory addresses, which are the same in
            # all warm runs. So try again cold.
            jury.keep_cold(generator.part)
            if (
                _count_changes(jury, generator, first_input, _SEEDS_TRIED[:needed], needed)
                == needed
            ):
                continue
            # If the same seed gives another input a second later, it is seeded by the clock.
            time.sleep(max(0, began + _CLOCK_SECONDS - time.monotonic()))
            if jury.generate([(generator, 0)]) != [first_input]:
                name = generator.part.name
                yield f"the generator {name} changes only with the clock, so cases repeat; {_FIX}"
                continue

        if not changes:
            raise ProblemFault(
                f"the generator {generator.part.name} made the same case for "
                f"{len(_SEEDS_TRIED)} different seeds; {_FIX}",
                first_input,
            )


def richness(input: bytes) -> int:
    """Measures how much an input holds, by its compressed size in bytes.

    That is small both for a short input and for a long one that repeats itself.
    """
    # The fastest level, and raw deflate with a 1 kB window: no header counts towards the size.
    return len(zlib.compress(input, level=1, wbits=-10))


def usual_answer(cases: Sequence[Case]) -> UsualAnswer | None:
    """Returns the line that nearly all the answers consist of, if there is one.

    Only the richest quarter of the cases counts: a trivial input often has the other answer.
    """
    ranked = sorted(cases, key=lambda case: -richness(case.input))
    answers = [case.answer for case in ranked if case.answer is not None]
    answers = answers[: len(answers) // 4]
    if len(answers) < _LEAST_ANSWERS:
        return None

    shares: defaultdict[UsualAnswer, float] = defaultdict(float)
    for lines in map(_lines, answers):
        for line in lines:
            shares[line] += 1 / len(lines)
    commonest = max(shares, key=shares.__getitem__)
    if shares[commonest] >= _NEARLY_ALL * len(answers):
        return commonest
    return None


def unusual_share(answer: bytes | None, usual: UsualAnswer | None) -> float:
    """Returns the share of an answer's lines that are not the usual one, or 1 if none is usual."""
    if usual is None:
        return 1
    if answer is None:
        return 0
    lines = _lines(answer)
    return 1 - lines.count(usual) / len(lines)


def _lines(answer: bytes) -> list[UsualAnswer]:
    """Returns the set of words on each of the answer's first lines, without test numbers."""
    lines = answer.strip().split(b"\n", _LINES_READ)[:_LINES_READ]
    return [frozenset(_TEST_NUMBER.sub(b"", line).split()) for line in lines]


def _count_changes(
    jury: Jury, generator: Generator, previous: bytes, seeds: range, needed: int
) -> int:
    """Counts how often a seed's input differs from the one before it, up to `needed`."""
    changes = 0
    for seed in seeds:
        (input,) = jury.generate([(generator, seed)])
        if input != previous:
            changes += 1
        previous = input
        if changes == needed:
            break
    return changes
