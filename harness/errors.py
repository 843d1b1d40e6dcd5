"""The errors that end a run. Each says whose fault it is, which decides the exit code."""

import errno
import os
from collections.abc import Mapping


class OjstressError(Exception):
    """An error whose message is complete: it is shown without a traceback."""


class UsageError(OjstressError):
    """Wrong usage, or input that cannot be read."""


class MissingToolchain(UsageError):
    """A compiler or interpreter is not installed."""


class IllegalInput(UsageError):
    """An input that the validator refuses. The message names the file, the line and the rule."""


class ProblemFault(OjstressError):
    """The problem's own parts, or the harness, are at fault: never the submission."""

    def __init__(
        self, message: str, input: bytes | None = None, outputs: Mapping[str, bytes] | None = None
    ) -> None:
        super().__init__(message)
        self.input = input
        self.outputs = dict(outputs or {})
        self.has_known_cause = False
        """Whether the message names a flaw in the part, so that the input need not be doubted."""


class PartTooSlow(ProblemFault):
    """A generator, validator, reference or checker did not finish in time."""


class Refusal(ProblemFault):
    """A reference or a completer says that its input is not legal. A generated one is dropped."""

    def __init__(
        self, message: str, input: bytes | None = None, outputs: Mapping[str, bytes] | None = None
    ) -> None:
        super().__init__(message, input, outputs)
        self.has_known_cause = True


class CheckerFault(ProblemFault):
    """The checker crashed, or gave up on an output."""


class Undecided(ProblemFault):
    """The submission failed only on cases that the references cannot settle."""


class OutOfTime(Exception):
    """The search's clock ran out while a case was being made or answered. Nobody is at fault."""


def as_our_error(error: Exception) -> OjstressError:
    """Converts any exception into an OjstressError with a message that a user can act on."""
    if isinstance(error, OjstressError):
        return error
    if os.environ.get("OJSTRESS_TRACEBACK"):
        raise error
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return UsageError(f"{error.strerror}; lift the limit that `ulimit -f` shows")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return UsageError(f"{error.strerror}; free some space, or point TMPDIR to another disk")
    if isinstance(error, OSError) and error.filename is not None:
        return UsageError(f"{error.filename}: {error.strerror}")
    return ProblemFault(
        f"internal error ({type(error).__name__}: {error}); OJSTRESS_TRACEBACK=1 shows where"
    )
