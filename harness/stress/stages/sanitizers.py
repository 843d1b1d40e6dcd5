"""The stage that reruns some passes of a C or C++ program under ASan and UBSan.

A finding is reported as a doubt, not as a failure: a judge may well accept the program.
"""

import time
from collections.abc import Iterator, Sequence

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.undefined_behaviour import Finding
from harness.stress.clock import Allowance
from harness.stress.doubts import doubts_from_findings
from harness.stress.search import Search

_LEAST_SECONDS = 0.8
"""The time that the first cases get, even if the search has none left."""
_FIRST_SMALL = 8
"""How many small cases may overrun the allowance, as a clean pass rests on them."""
_FIRST_LARGE = 2
"""The same, for large cases."""
_MORE_SMALL = 16
"""How many further small cases are run if the allowance lasts."""


def applies(search: Search) -> bool:
    program = search.program
    return program.language.sanitizable and not (program.sanitized or search.problem.interactor)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """Adds the findings to the search's doubts. It never yields a failure."""
    stats = search.stats
    deadline = max(search.clock.deadline, time.monotonic() + _LEAST_SECONDS)
    small = _spread(stats.first_cases, _FIRST_SMALL + _MORE_SMALL)
    large = stats.large.passes
    if not large and stats.longest_case:
        large = [stats.longest_case]
    first = [*small[:_FIRST_SMALL], *large[:_FIRST_LARGE]]
    rest = [*large[_FIRST_LARGE:], *small[_FIRST_SMALL:]]

    # The first cases may start until the deadline, and the rest only within the allowance.
    tasks = [search.workers.submit(_findings, case.input, deadline, deadline) for case in first]
    tasks += [
        search.workers.submit(_findings, case.input, allowance.deadline, deadline) for case in rest
    ]

    found = []
    for case, task in zip([*first, *rest], tasks, strict=True):
        if findings := task():
            found += [(finding, case) for finding in findings]
            search.undefined_cases.append(case)
    search.doubts += doubts_from_findings(found, search.program.source.text)
    return iter(())


def _spread(cases: Sequence[Case], count: int) -> list[Case]:
    """Picks the first case, which is a sample if there is one, and others of all lengths.

    They are interleaved, so that the first `_FIRST_SMALL` already span the range of lengths.
    """
    by_length = sorted(cases[1:], key=lambda case: -len(case.input))
    picked = by_length[:: max(1, len(by_length) // count)]
    stride = count // _FIRST_SMALL
    reordered = [case for start in range(stride) for case in picked[start::stride]]
    return [*cases[:1], *reordered][:count]


def _findings(
    evaluator: Evaluator, input: bytes, latest_start: float, deadline: float
) -> list[Finding]:
    now = time.monotonic()
    if now >= latest_start:
        return []
    return evaluator.sanitized.findings(input, deadline - now)
