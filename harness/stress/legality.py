"""Checks that a failing case is legal, where only a reference can tell.

A reference may refuse inputs that break a promise of the statement. A failure then counts only on a
case that it has accepted. Large cases run without an answer, so it may not have seen the one that
fails.
"""

from collections.abc import Iterator
from functools import cache

from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.jury.references import SMALL_CASE_SECONDS, patience_seconds
from harness.judging.parts.refusals import ILLEGAL_EXIT, Legality
from harness.results.stress import Doubt
from harness.stress.confirmation import Failure
from harness.stress.investigation import investigate
from harness.stress.search import Search

_DOUBT_TEXT = "it may fail on a case that is too large for the reference to say whether it is legal"
_DOUBT_MEANING = (
    f"The reference exits with {ILLEGAL_EXIT} on an illegal input, and did not get through this "
    "one. If it is legal, the failure is real. To settle that, move the check out of the "
    "reference and into a --validator, or keep the promise with a --completer."
)


def investigate_if_legal(
    search: Search, seen: Outcome, shrinking: bool, explaining: bool
) -> Iterator[Failure]:
    """As `investigate`, but yields only those failures whose case is known to be legal.

    If legality cannot be settled, a doubt is added to the search instead.
    """
    if search.stream.is_of_corpus(seen.case):
        yield from investigate(search, seen, shrinking, explaining)
        return

    # After one such doubt the reference gets little time: waiting would only repeat the doubt.
    is_in_doubt = any(doubt.meaning == _DOUBT_MEANING for doubt in search.doubts)
    if is_in_doubt:
        seconds = SMALL_CASE_SECONDS
    else:
        seconds = patience_seconds(search.problem)

    @cache
    def legality(input: bytes) -> Legality:
        return search.submit(_legality, input, seconds)()

    original_legality = legality(seen.case.input)
    would_repeat_doubt = original_legality is Legality.UNKNOWN and is_in_doubt
    if original_legality is Legality.ILLEGAL or would_repeat_doubt:
        return

    unreported = None
    # A form whose case is not known to be legal is held back. Only the last form decides below.
    for failure in investigate(search, seen, shrinking, explaining):
        outcome = failure.outcome
        if outcome.failed and legality(outcome.case.input) is not Legality.LEGAL:
            unreported = outcome
        else:
            unreported = None
            yield failure

    if unreported and original_legality is Legality.LEGAL:
        # Shrinking led to a case that is not known to be legal, so report the one as found.
        yield from investigate(search, seen, shrinking=False, explaining=explaining)
    elif unreported:
        text = f"{_DOUBT_TEXT}: {unreported.verdict.meaning}"
        search.doubts.append(Doubt(text, meaning=_DOUBT_MEANING, origin=seen.case.origin))


def _legality(evaluator: Evaluator, input: bytes, seconds: float) -> Legality:
    return evaluator.jury.references.legality(input, seconds)
