"""Tests the validators on junk, since one that never refuses lets illegal cases fail programs."""

from harness.errors import ProblemFault
from harness.judging.jury.jury import Jury

_JUNK = (b"", b"banana\n", b"-987654321 \x01 0.5\n" * 3)


def try_validators(jury: Jury) -> tuple[str, ...]:
    """Returns a warning if they accept all junk. It is no error: some problems take any text."""
    try:
        if not (jury.problem.validators and all(map(jury.seems_valid, _JUNK))):
            return ()
    except ProblemFault:  # A hook may count on an input of the right form.
        return ()
    return (
        f"the validator {jury.problem.validators[0].name} accepts junk and an empty input; to "
        "refuse one, a program must exit with an error code, and a hook must raise InvalidInput",
    )
