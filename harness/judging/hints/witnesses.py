"""Suggests a checker when a wrong answer looks like another right answer.

Many problems ask for a verdict (YES, or an optimal value) and then any witness of it, such as a
path. Two outputs may both be right if their verdicts agree and only the witnesses differ, or if
they hold the same values in another order.
"""

import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from harness.judging.parts.program_checker import Attempt
from harness.problem.comparison import FIRST_LINE, Comparison
from harness.problem.model import Problem
from harness.problem.verdict_lines import count_of_tests, is_verdict_like, is_verdict_word

_MOST_BYTES = 1 << 20
"""Longer outputs are not analysed."""
_FEW_TOKENS = 8
"""An answer of at most this many tokens is too short to show its form."""
_WIDTH = 96

_Rows = list[list[bytes]]
"""The tokens of each line that has any."""


class _Sign(Enum):
    """A reason to think that both outputs may be right."""

    SAME_VERDICT = "the first line agrees and what follows differs"
    REARRANGED = "the same values come in another order"
    REARRANGED_ELSEWHERE = "on other cases the same values come in another order"
    NO_VERDICT = "the first line may be a witness and not a verdict"


def witness_advice(problem: Problem, attempt: Attempt, others: Iterable[Attempt] = ()) -> list[str]:
    """Returns sentences of advice, or none if it looks like an ordinary wrong answer.

    `others` are more wrong outputs of the same program. They are read only if this one is too
    small to show its form, as a shrunk one often is.
    """
    if problem.checker or problem.interactor:
        return []
    input, output, answer = attempt
    rule = replace(problem.comparison, rule=FIRST_LINE)
    lenient = replace(rule, ignore_case=True)
    sign = _sign_in(lenient, attempt) or _sign_in_others(lenient, attempt, others)
    if sign is None and problem.comparison.rule == FIRST_LINE and _have_no_verdict(output, answer):
        sign = _Sign.NO_VERDICT
    if sign is None:
        return []

    remedy = "it needs a checker"
    if sign is _Sign.SAME_VERDICT:
        flags = f"--compare {FIRST_LINE}"
        if rule.difference(output, answer, input):
            flags += " --ignore-case"
        remedy = f"{flags} judges only the verdicts, and a checker can judge the rest"
    return [
        f"{sign.value}, so the problem may have several right answers. If so, {remedy}",
        "start a checker with: ojstress init --checker checker.py",
    ]


def with_witness_advice(message: str, problem: Problem, attempt: Attempt) -> str:
    """Appends any advice to an error's message, on lines of its own."""
    advice = witness_advice(problem, attempt)
    lines = (textwrap.fill(sentence, _WIDTH, break_on_hyphens=False) for sentence in advice)
    return "\n".join([message, *lines])


def _sign_in(rule: Comparison, attempt: Attempt) -> _Sign | None:
    """Returns the sign, if any, that this output and its answer may both be right."""
    input, output, answer = attempt
    if not _may_both_be_right(rule, output, answer):
        return None
    got, want = _rows(output), _rows(answer)
    same_verdicts = _starts_with_verdict(want) and not rule.difference(output, answer, input)
    if same_verdicts and _has_witness(input, want):
        return _Sign.SAME_VERDICT
    if same_verdicts and len(want) != count_of_tests(input) and _is_rearranged(got[1:], want[1:]):
        return _Sign.SAME_VERDICT
    if not _is_rearranged(got, want):
        return None
    return _Sign.REARRANGED


def _sign_in_others(rule: Comparison, attempt: Attempt, others: Iterable[Attempt]) -> _Sign | None:
    """Returns a sign that at least half of `others` show, and `attempt` does not rule out."""
    input, output, answer = attempt
    if not _may_both_be_right(rule, output, answer) or len(answer.split()) > _FEW_TOKENS:
        return None
    if not rule.difference(output, answer, input):
        wanted, sign = _Sign.SAME_VERDICT, _Sign.SAME_VERDICT
    elif _have_no_verdict(output, answer):
        wanted, sign = _Sign.REARRANGED, _Sign.REARRANGED_ELSEWHERE
    else:
        return None
    seen = Counter(_sign_in(rule, other) for other in others)
    if seen[wanted] >= max(2, seen.total() / 2):
        return sign
    return None


def _may_both_be_right(rule: Comparison, output: bytes, answer: bytes) -> bool:
    """False if one is a prefix of the other, or says YES where the other says NO."""
    if max(len(output), len(answer)) > _MOST_BYTES:
        return False
    got, want = output.split(), answer.split()
    shared = min(len(got), len(want))
    by_tokens = replace(rule, rule="tokens")
    if not by_tokens.difference(b" ".join(got[:shared]), b" ".join(want[:shared])):
        return False
    return _verdict_words(output) == _verdict_words(answer)


def _rows(data: bytes) -> _Rows:
    return [row for row in map(bytes.split, data.splitlines()) if row]


def _verdict_words(data: bytes) -> list[bytes]:
    return [row[0].lower() for row in _rows(data) if is_verdict_word(row[0])]


def _starts_with_verdict(rows: _Rows) -> bool:
    return is_verdict_like(b" ".join(rows[0]))


def _have_no_verdict(*outputs: bytes) -> bool:
    starts = (_rows(output[:_MOST_BYTES]) for output in outputs)
    return all(rows and not _starts_with_verdict(rows) for rows in starts)


def _has_witness(input: bytes, rows: _Rows) -> bool:
    """Whether an answer is more than a list of results, one for each test or query."""
    if len(rows) == count_of_tests(input):
        return False
    first, *rest = (b" ".join(row) for row in rows)
    if is_verdict_word(first):
        return not all(map(is_verdict_word, rest))
    # A first result of 1 or 2 is too often the number of the others by chance.
    counts_the_rest = len(rest) > 2 and first == b"%d" % len(rest)
    return counts_the_rest or not all(map(is_verdict_like, rest))


def _is_rearranged(got: _Rows, want: _Rows) -> bool:
    """Whether the two hold the same values in another order, in a way unlikely to be chance."""
    got_tokens = [token for row in got for token in row]
    want_tokens = [token for row in want for token in row]
    if all(len(row) == 1 and is_verdict_like(row[0]) for row in want):
        # Results of separate tests change places by chance, unless they are many and all differ.
        are_distinct = len(set(want_tokens)) == len(want_tokens) > 2
        return are_distinct and sorted(got_tokens) == sorted(want_tokens)
    if sorted(got_tokens) == sorted(want_tokens):
        return True

    # The letters of a string or a grid may move too, but not the digits of a number.
    got_text = b"".join(token for token in got_tokens if not is_verdict_like(token))
    want_text = b"".join(token for token in want_tokens if not is_verdict_like(token))
    same_numbers = [*filter(is_verdict_like, got_tokens)] == [*filter(is_verdict_like, want_tokens)]
    return same_numbers and got_text != want_text and sorted(got_text) == sorted(want_text)
