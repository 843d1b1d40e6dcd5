"""The facts of a run, and the one function that turns them into a verdict."""

import re
import signal
from enum import StrEnum
from typing import NamedTuple

from harness.settings.limits import Limits

# Each runtime's own last words, whole: other errors may quote the phrase from a source or an input.
_OUT_OF_MEMORY = re.compile(
    rb"terminate called after throwing an instance of 'std::bad_alloc'$"
    rb"|^libc\+\+abi.*: terminating .* of type std::bad_alloc"
    rb"|^  .*\n(?:numpy[\w.]*Array)?MemoryError(?:: .*)?\n*\Z"
    rb'|(?:^|^Caused by: |^Exception: |Exception in thread "[^"\n]*" )java\.lang\.OutOfMemoryError'
    rb"(?:: (?!unable to create).*(?:\n\tat |\n*\Z)| thrown from)"
    rb"|^FATAL ERROR: .*JavaScript heap out of memory$"
    rb"|^RangeError: Array buffer allocation failed\n +at "
    rb"|^memory allocation of \d+ bytes failed$"
    rb"|^fatal error: (?:runtime: )?out of memory",
    re.MULTILINE,
)


class Verdict(StrEnum):
    """A judge's result for one run, or for one build."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"
    OLE = "OLE"
    CE = "CE"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def is_blow_up(self) -> bool:
        """Whether it is TLE or MLE. One fault may hit either limit first, so they count as one."""
        return self in (Verdict.TLE, Verdict.MLE)

    @property
    def is_costly(self) -> bool:
        """Whether it is TLE, MLE or OLE, for which each failing run may take seconds."""
        return self.is_blow_up or self is Verdict.OLE


_MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.RE: "runtime error",
    Verdict.OLE: "output limit exceeded",
    Verdict.CE: "compile error",
}


class Run(NamedTuple):
    """What happened when a program ran once. A tuple, as thousands are made each second."""

    status: int
    """The exit code, or minus the signal that ended the program."""
    timed_out: bool
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int
    output_bytes: int
    stdout: bytes
    """The whole output, unless `output_bytes` is over the limit."""
    stderr: bytes
    """The start and the end of the error output. Warm runs keep none."""

    @property
    def ending(self) -> str:
        """How the run ended, as in "exit code 1" or "SIGSEGV"."""
        if self.status >= 0:
            return f"exit code {self.status}"
        try:
            return signal.Signals(-self.status).name
        except ValueError:
            return f"signal {-self.status}"


def verdict_of(run: Run, limits: Limits) -> Verdict:
    """Returns OLE, MLE, TLE or RE, in that precedence. AC leaves the output to be judged."""
    if run.output_bytes > limits.output_bytes:
        return Verdict.OLE
    if run.peak_bytes > limits.memory_bytes or (run.status and _OUT_OF_MEMORY.search(run.stderr)):
        return Verdict.MLE
    if run.timed_out or run.cpu_seconds > limits.cpu_seconds:
        return Verdict.TLE
    return Verdict.RE if run.status else Verdict.AC
