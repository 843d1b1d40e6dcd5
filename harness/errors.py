"""The errors that end a run. Each says whose fault it is, which decides the exit code."""

from collections.abc import Mapping


class OjstressError(Exception):
    """An error whose message is complete: it is shown without a traceback."""


class UsageError(OjstressError):
    """Wrong usage, or input that cannot be read."""


class MissingToolchain(UsageError):
    """A compiler or interpreter is not installed."""


class ProblemFault(OjstressError):
    """The problem's own parts, or the harness, are at fault: never the submission."""

    def __init__(
        self, message: str, input: bytes | None = None, outputs: Mapping[str, bytes] | None = None
    ) -> None:
        super().__init__(message)
        self.input = input
        self.outputs = dict(outputs or {})
