"""The stage that mutates short cases toward the greatest answer, and the most negative one.

An infinity that is too small, or a double that holds a count, shows only on those. They often need
each value at an extreme of its own, which no one shape gives.
"""

from collections.abc import Iterator

from harness.judging.cases.case import Case, Outcome
from harness.stress.clock import Allowance
from harness.stress.exploring.feedback import AnswerSize
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Edit, Specimen
from harness.stress.search import Search

_FAMILY = "extremes"
_ORIGIN = "found by searching for an extreme answer"
_LONGEST_BYTES = 400
"""The longest start or mutant."""
_LEAST_ANSWER = 1000
"""The stage runs only if some answer is this far from zero.

Smaller answers are counts or positions, which grow only with the input's length.
"""


def applies(search: Search) -> bool:
    problem = search.problem
    has_answers = search.stream.generators and problem.references and not problem.interactor
    return bool(has_answers and problem.is_validated and not problem.mutator)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    exploration = Exploration(search, Edit(_ORIGIN, _LONGEST_BYTES), AnswerSize(), _FAMILY)
    given, generated = search.starts(_LONGEST_BYTES)
    inputs = {*given, *generated}
    # These cases have been run and answered already, so they are scored without another run.
    for case in search.stats.first_cases:
        if case.input in inputs:
            exploration.archive.add(Specimen(Case(case.input, None)), AnswerSize.scores(case))
    if exploration.archive.record >= _LEAST_ANSWER:
        yield from exploration.explore(allowance, Patience())
