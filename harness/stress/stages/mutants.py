"""The stage that mutates valid inputs when the validator refuses most generated ones."""

from collections.abc import Iterator

from harness.judging.case import Case, Outcome
from harness.stress.clock import Allowance
from harness.stress.exploring.feedback import Validity
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Edit, Specimen
from harness.stress.run_batch import SHORT_BYTES
from harness.stress.search import Search

_FAMILY = "mutants"
_ORIGIN = "a mutant of a case that the validator took"
_REFUSED_SHARE = 1 / 2
_MOST_STARTS = 12


def applies(search: Search) -> bool:
    if not search.problem.is_validated:
        return False  # A reference that refuses some cases still trusts their format.
    return search.stats.reach.dropped.total() > _REFUSED_SHARE * search.stats.generated


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    given, generated = search.starts(SHORT_BYTES)
    # A promise is easily kept by a trivial input, so the longer ones are the interesting ones.
    longest = sorted(dict.fromkeys(generated), key=len)[-_MOST_STARTS:]
    starts = [Specimen(Case(input, None, _ORIGIN)) for input in (*longest, *given[:_MOST_STARTS])]
    exploration = Exploration(search, Edit(_ORIGIN, SHORT_BYTES), Validity(), _FAMILY)
    yield from exploration.start_from(starts, allowance)
    yield from exploration.explore(allowance, Patience())
