"""The stage that mutates good inputs when few generated ones are good.

That is when the validator rejects most of them, or when nearly all have the same answer.
"""

from collections.abc import Iterator

from harness.judging.cases.case import Case, Outcome
from harness.judging.sanity.variety import richness, unusual_share
from harness.stress.clock import Allowance
from harness.stress.exploring.feedback import Validity
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Grow, Specimen
from harness.stress.run_batch import SHORT_BYTES
from harness.stress.search import Search

_FAMILY = "mutants"
_ORIGIN = "a mutant of a legal case"
_REFUSED_SHARE = 1 / 2
"""Legal cases count as few if more than this share is refused."""
_MOST_STARTS = 12
"""The most given cases to start from, and the most generated ones."""
_LONGEST_BYTES = 4000
"""The longest mutant, unless that leaves a start no room to grow by a quarter.

The stage `enlarged` makes the large cases.
"""


def applies(search: Search) -> bool:
    if not search.problem.is_validated:
        # A reference that refuses some cases is no validator: it would not notice a bad format.
        return False
    return are_few_legal(search) or search.stats.usual_answer is not None


def are_few_legal(search: Search) -> bool:
    """Whether most generated cases were refused, or most large families at their small sizes."""
    stats, trends = search.stats, search.stats.large.trends
    if stats.reach.dropped.total() > _REFUSED_SHARE * stats.generated:
        return True
    return sum(trend.is_refused for trend in trends) > _REFUSED_SHARE * len(trends)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    inputs = starts(search)
    longest_bytes = max([_LONGEST_BYTES, *(len(input) * 5 // 4 for input in inputs)])
    grow = Grow(_ORIGIN, longest_bytes, mates=inputs)
    exploration = Exploration(search, grow, Validity(search.stats.usual_answer), _FAMILY)
    specimens = [Specimen(Case(input, None, _ORIGIN)) for input in inputs]
    yield from exploration.start_from(specimens, allowance)
    yield from exploration.explore(allowance, Patience())
    search.stats.grown = [specimen.case.input for specimen in exploration.archive.items]


def starts(search: Search) -> list[bytes]:
    """Returns the richest generated inputs with unusual answers, and the given ones.

    Richness is the compressed length. It is preferred because a trivial input easily keeps a
    promise of the statement, and shows nothing.
    """
    given, generated = search.starts(SHORT_BYTES)
    usual = search.stats.usual_answer
    answers = {case.input: case.answer for case in search.stats.first_cases}

    def merit(input: bytes) -> tuple[float, int]:
        return richness(input) * unusual_share(answers[input], usual), richness(input)

    best = sorted(dict.fromkeys(generated), key=merit)[-_MOST_STARTS:]
    return [*best, *given[:_MOST_STARTS]]
