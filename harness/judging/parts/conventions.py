"""How validators, checkers and interactors are called, and how they say yes and no.

Any ending that is not listed is the part's own fault.
"""

import re
import signal
from collections.abc import Collection
from typing import NamedTuple

_REFUSALS = frozenset({*range(1, 126), -signal.SIGABRT})
"""The endings by which a validator refuses. SIGABRT is one, as it may let an `assert` fail.

A shell uses the codes from 126 on for a command that cannot be run, or that a signal has killed.
"""


class Convention(NamedTuple):
    """The arguments and exit codes of one family of tools, such as testlib."""

    valid: Collection[int]
    invalid: Collection[int]
    """`valid` and `invalid` are a validator's exit codes."""
    checker_files: tuple[str, ...]
    """A checker's first arguments. If the output is not among them, it comes on stdin."""
    interactor_files: tuple[str, ...]
    accepted: int
    wrong: Collection[int]
    """`accepted` and `wrong` are the exit codes of a checker or an interactor."""
    summary: str
    """The convention in one sentence, for the error about a checker that breaks it."""
    interactor_summary: str | None = None
    gives_up: int | None = None
    """The exit code by which a checker finds fault with itself, the input or the answer."""
    points: re.Pattern[bytes] | None = None
    """What a checker says when it gives points. Its exit code then means nothing."""
    refusal: re.Pattern[bytes] | None = None
    """What a checker says when it refuses. It then may have any exit code but `accepted`."""
    refuses_by_exception: bool = False
    """Whether an uncaught exception may count as a refusal, and not as a crash."""


CONVENTIONS = {
    "testlib": Convention(
        valid=(0, 42),  # 42 is ICPC's code for valid, so no validator refuses with it.
        invalid=_REFUSALS - {42},
        checker_files=("input", "output", "answer"),
        interactor_files=("input", "output", "answer"),
        accepted=0,
        wrong=(1, 2, 4, 8),  # Wrong answer, presentation error, extra output and early end.
        summary="a checker is run as `CHECKER INPUT OUTPUT ANSWER`, and must exit with 0 to accept "
        "and 1 to refuse, whatever it prints",
        interactor_summary="an interactor is run as `INTERACTOR INPUT OUTPUT ANSWER`, and must "
        "exit with 0 to accept and 1 to refuse",
        gives_up=3,
        points=re.compile(
            rb"^(?:points |partially correct \()(\d+(?:\.\d*)?(?:e[-+]?\d+)?)"
            rb"|^points points_info=(\S*)",
            re.MULTILINE,
        ),
        # It has other exit codes when it is built for ejudge or Contester.
        refusal=re.compile(rb"^(?:wrong answer|wrong output format|unexpected eof) ", re.MULTILINE),
    ),
    "cph": Convention(
        valid=(),  # It has only checkers.
        invalid=(),
        checker_files=("input", "output"),
        interactor_files=(),
        accepted=0,
        wrong=range(1, 256),
        summary="CPH's checker is run as `CHECKER INPUT OUTPUT`, and must exit with 0 to accept "
        "and any other code to refuse",
        refuses_by_exception=True,
    ),
    "icpc": Convention(
        valid=(42,),
        invalid=_REFUSALS - {42},
        checker_files=("input", "answer", "feedback"),
        interactor_files=("input", "answer", "feedback"),
        accepted=42,
        wrong=(43,),
        summary="an output validator is run as `VALIDATOR INPUT ANSWER FEEDBACK_DIR < OUTPUT`, and "
        "must exit with 42 to accept and 43 to refuse",
    ),
}
