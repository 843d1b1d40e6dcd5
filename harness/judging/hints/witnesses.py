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
_LEAST_OTHERS_WITH_SIGN = 2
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
    first_line_rule = replace(problem.comparison, rule=FIRST_LINE)
    lenient_rule = replace(first_line_rule, ignore_case=True)
    sign = _sign_in(lenient_rule, attempt) or _sign_in_others(lenient_rule, attempt, others)
    if sign is None and problem.comparison.rule == FIRST_LINE and _have_no_verdict(output, answer):
        sign = _Sign.NO_VERDICT
    if sign is None:
        return []

    remedy = "it needs a checker"
    if sign is _Sign.SAME_VERDICT:
        flags = f"--compare {FIRST_LINE}"
        if first_line_rule.difference(output, answer, input):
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
    output_rows, answer_rows = _rows(output), _rows(answer)
    if _starts_with_verdict(answer_rows) and not rule.difference(output, answer, input):
        if _has_witness(input, answer_rows):
            return _Sign.SAME_VERDICT
        is_row_per_test = len(answer_rows) == count_of_tests(input)
        if not is_row_per_test and _is_rearranged(output_rows[1:], answer_rows[1:]):
            return _Sign.SAME_VERDICT
    if not _is_rearranged(output_rows, answer_rows):
        return None
    return _Sign.REARRANGED


def _sign_in_others(rule: Comparison, attempt: Attempt, others: Iterable[Attempt]) -> _Sign | None:
    """Returns a sign that at least half of `others` show, and `attempt` does not rule out."""
    input, output, answer = attempt
    if not _may_both_be_right(rule, output, answer) or len(answer.split()) > _FEW_TOKENS:
        return None
    if not rule.difference(output, answer, input):
        sign_to_count = sign = _Sign.SAME_VERDICT
    elif _have_no_verdict(output, answer):
        sign_to_count = _Sign.REARRANGED
        sign = _Sign.REARRANGED_ELSEWHERE
    else:
        return None
    counts = Counter(_sign_in(rule, other) for other in others)
    if counts[sign_to_count] >= max(_LEAST_OTHERS_WITH_SIGN, counts.total() / 2):
        return sign
    return None


def _may_both_be_right(rule: Comparison, output: bytes, answer: bytes) -> bool:
    """False if one is a prefix of the other, or says YES where the other says NO."""
    if max(len(output), len(answer)) > _MOST_BYTES:
        return False
    output_tokens, answer_tokens = output.split(), answer.split()
    length = min(len(output_tokens), len(answer_tokens))
    by_tokens = replace(rule, rule="tokens")
    output_start = b" ".join(output_tokens[:length])
    answer_start = b" ".join(answer_tokens[:length])
    if not by_tokens.difference(output_start, answer_start):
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
    # A first line that counts the other lines is the length of a witness. With only one or two
    # other lines, that is too often a coincidence.
    counts_the_rest = len(rest) > 2 and first == b"%d" % len(rest)
    return counts_the_rest or not all(map(is_verdict_like, rest))


def _is_rearranged(output_rows: _Rows, answer_rows: _Rows) -> bool:
    """Whether the two hold the same values in another order, in a way unlikely to be chance."""
    output_tokens = [token for row in output_rows for token in row]
    answer_tokens = [token for row in answer_rows for token in row]
    if all(len(row) == 1 and is_verdict_like(row[0]) for row in answer_rows):
        # Results of separate tests change places by chance, unless they are many and all differ.
        are_distinct = len(set(answer_tokens)) == len(answer_tokens) > 2
        return are_distinct and sorted(output_tokens) == sorted(answer_tokens)
    if sorted(output_tokens) == sorted(answer_tokens):
        return True

    # The letters of a string or a grid may move too, but not the digits of a number.
    output_text = b"".join(token for token in output_tokens if not is_verdict_like(token))
    answer_text = b"".join(token for token in answer_tokens if not is_verdict_like(token))
    same_numbers = [*filter(is_verdict_like, output_tokens)] == [
        *filter(is_verdict_like, answer_tokens)
    ]
    return (
        same_numbers and output_text != answer_text and sorted(output_text) == sorted(answer_text)
    )
