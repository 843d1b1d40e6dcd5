"""Whether the generated cases vary, and their answers.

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

_SEEDS_TRIED = range(1, SEEDS, SEEDS // 40 + 7)
_CLOCK_SECONDS = 1.1
_ENOUGH_CHANGES = 3
_LARGE_BYTES = 100_000
_FIX = "seed it with its last argument"
_LEAST_ANSWERS = 12
_NEARLY_ALL = 0.85
_LINES_READ = 50
_TEST_NUMBER = re.compile(rb"^(?:(?:case|test) ?#? ?\d+:?|#\d+)", re.IGNORECASE)

UsualAnswer = frozenset[bytes]
"""The words of a line of output, so that `-1 -1` and `-1 -1 -1` are one answer."""


def check_variety(jury: Jury, generators: Sequence[Generator]) -> Iterator[str]:
    """Warnings for the generators that barely vary. Raises ProblemFault for one that never does."""
    for generator in generators:
        if generator.may_repeat or generator.from_spec:
            continue
        (first,) = jury.generate([(generator, 0)])
        began = time.monotonic()
        if len(first) > _LARGE_BYTES:
            enough = 1
        else:
            enough = _ENOUGH_CHANGES
        changes = _changes(jury, generator, first, _SEEDS_TRIED, enough)
        if changes < enough and isinstance(generator.part, ProgramPart):
            # Some draw their randomness from addresses, which warm runs share.
            jury.keep_cold(generator.part)
            if _changes(jury, generator, first, _SEEDS_TRIED[:enough], enough) == enough:
                continue
            time.sleep(max(0, began + _CLOCK_SECONDS - time.monotonic()))
            if jury.generate([(generator, 0)]) != [first]:
                name = generator.part.name
                yield f"the generator {name} changes only with the clock, so cases repeat; {_FIX}"
                continue
        if not changes:
            raise ProblemFault(
                f"the generator {generator.part.name} made the same case for "
                f"{len(_SEEDS_TRIED)} different seeds; {_FIX}",
                first,
            )


def richness(input: bytes) -> int:
    """Its bytes once compressed, which are few if it is short or says one thing over and over."""
    return len(zlib.compress(input, 1, wbits=-10))


def usual_answer(cases: Sequence[Case]) -> UsualAnswer | None:
    """The line that nearly all the answers consist of, if there is one.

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
    """How much of an answer is not the usual line. Where none is usual, that is all of it."""
    if usual is None:
        return 1
    if answer is None:
        return 0
    lines = _lines(answer)
    return 1 - lines.count(usual) / len(lines)


def _lines(answer: bytes) -> list[UsualAnswer]:
    lines = answer.strip().split(b"\n", _LINES_READ)[:_LINES_READ]
    return [frozenset(_TEST_NUMBER.sub(b"", line).split()) for line in lines]


def _changes(jury: Jury, generator: Generator, last: bytes, seeds: range, enough: int) -> int:
    """How often a case differs from the one before it, counted up to `enough`."""
    changes = 0
    for seed in seeds:
        (case,) = jury.generate([(generator, seed)])
        changes, last = changes + (case != last), case
        if changes == enough:
            break
    return changes
