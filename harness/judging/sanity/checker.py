"""Tests a checker on junk outputs, since one that never refuses would pass every program."""

import time
from collections.abc import Iterator

from harness.errors import CheckerFault, PartTooSlow, ProblemFault
from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.judging.jury.attestation import require_accepted
from harness.judging.jury.jury import Jury
from harness.judging.parts.conventions import CONVENTIONS
from harness.judging.parts.hook_parts import CHECKER_SUMMARY
from harness.judging.parts.rulings import share_of
from harness.problem.model import ProgramPart

_JUNK_WORD = b"banana\n"
_JUNK = (_JUNK_WORD, b"-987654321 banana 0.5\n" * 3)
_FAR_OFF = (b"987654321\n", b"-987654321\n")
"""Numbers that replace an answer's last token, to make a well-formed but wrong output."""
_MOST_CASES = 50
"""About this many fixed cases are tried, and this many generated ones."""
_MOST_SECONDS = 10


def try_checker(jury: Jury, stream: Stream) -> tuple[str, ...]:
    """Returns warnings. Raises ProblemFault if it refuses a right output, or no wrong one.

    One refusal clears the checker. Some cases allow nearly any output, so it is declared broken
    only after it has refused nothing on many cases.
    """
    checker = jury.problem.checker
    if checker is None or jury.problem.interactor:
        return ()

    case = None
    crashed = False
    for case in _cases(jury, stream):
        fixed = stream.fixed_case(case)
        if case.answer is not None and not (fixed and fixed.answer):
            require_accepted(jury, case.input, case.answer, "the reference's own output")

        refuses_empty = _refuses(jury, case, b"")
        if refuses_empty:
            return ()
        # A crash on junk is no refusal: a checker that prints its verdict and always exits with 0
        # may crash there too. After a crash, a well-formed wrong output decides.
        junk_refusals = [_refuses(jury, case, output) for output in _JUNK]
        crashed = crashed or None in (refuses_empty, *junk_refusals)
        if any(junk_refusals) or (crashed and not _accepts_far_off(jury, case)):
            # No warning if it crashed on the empty output, or if that may well be right.
            if refuses_empty is None or not (case.answer or b"").strip():
                return ()
            warning = (
                f"the checker {checker.name} accepts an empty output for {case.origin}, "
                "so it may pass one that ends too soon"
            )
            return (warning,)

    if case is not None:
        convention = CHECKER_SUMMARY
        if isinstance(checker, ProgramPart):
            convention = CONVENTIONS[checker.convention].summary
        what = "both 'banana' and an empty output"
        if crashed:
            what = "an answer whose last token is far off, and refuses nothing"
        message = (
            f"the checker {checker.name} accepts {what}, so it would pass any program; {convention}"
        )
        raise ProblemFault(message, case.input)
    return ()


def _cases(jury: Jury, stream: Stream) -> Iterator[Case]:
    """Yields a spread of the fixed cases, and then generated ones, until the time is up."""
    fixed_count = len(stream.fixed)
    deadline = time.monotonic() + _MOST_SECONDS
    spread = range(0, fixed_count, max(1, fixed_count // _MOST_CASES))
    for index in (*spread, *range(fixed_count, stream.length(_MOST_CASES))):
        try:
            yield from stream.cases(jury, range(index, index + 1))
        except PartTooSlow:
            return  # The run itself reports it.
        if time.monotonic() > deadline:
            return


def _accepts_far_off(jury: Jury, case: Case) -> bool:
    """Whether the checker accepts the answer with its last token replaced by a wrong one."""
    answer = (case.answer or b"").rstrip() or b"0"
    last_token = answer.rsplit(maxsplit=1)[-1]
    start = answer.removesuffix(last_token)
    endings = _FAR_OFF if last_token[-1:].isdigit() else (_JUNK_WORD,)
    return all(_refuses(jury, case, start + ending) is False for ending in endings)


def _refuses(jury: Jury, case: Case, output: bytes) -> bool | None:
    """Whether the checker gives `output` less than full marks. None if the checker crashes."""
    try:
        reason = jury.check(case.input, output, case.answer or b"")
        return bool(reason) or share_of(reason) is not None
    except CheckerFault:
        return None
