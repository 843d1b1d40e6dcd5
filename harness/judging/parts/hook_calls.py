"""Calling a problem's Python hooks, which run inside ojstress and may crash or hang."""

import signal
import sys
import threading
from types import FrameType

from harness.errors import PartTooSlow, ProblemFault
from harness.problem.hook_import import describe

HOOK_SECONDS = 10
"""The default time limit of a `guarded` block."""
_REPEAT_SECONDS = 0.05
"""The alarm repeats at this interval, as one that comes before the hook starts is ignored."""


class _HookTimeout(BaseException):
    """Raised in a hook that is out of time. `except Exception` in the hook cannot swallow it."""


class HookCall:
    """A `with` block that times hooks by SIGALRM, and sends what they print to stderr.

    `who` and `input` go into the error if a hook fails, and may be changed within the block. Only
    the main thread can be timed.
    """

    def __init__(self, who: str, input: bytes | None, seconds: float) -> None:
        self.who = who
        self.input = input
        self._seconds = seconds
        self._is_timed = threading.current_thread() is threading.main_thread()

    def __enter__(self) -> "HookCall":
        self._old_stdout = sys.stdout
        sys.stdout = sys.stderr
        if self._is_timed:
            self._old_handler = signal.signal(signal.SIGALRM, _time_out)
            self._old_timer = signal.setitimer(signal.ITIMER_REAL, self._seconds, _REPEAT_SECONDS)
        return self

    def __exit__(self, error_type: object, error: BaseException | None, traceback: object) -> None:
        if self._is_timed:
            signal.setitimer(signal.ITIMER_REAL, *self._old_timer)
            signal.signal(signal.SIGALRM, self._old_handler)
        sys.stdout = self._old_stdout
        if isinstance(error, _HookTimeout):
            message = f"{self.who} did not finish within {self._seconds:g} s"
            raise PartTooSlow(message, self.input) from None
        if isinstance(error, Exception | SystemExit):
            raise ProblemFault(f"{self.who} crashed: {describe(error)}", self.input) from None


def guarded(who: str, input: bytes | None = None, seconds: float = HOOK_SECONDS) -> HookCall:
    """Turn the exceptions and hangs of in-process hooks into a ProblemFault. Do not nest."""
    return HookCall(who, input, seconds)


def _time_out(signal_number: int, frame: FrameType | None) -> None:
    """The SIGALRM handler, which raises _HookTimeout.

    It ignores an alarm during `__enter__` or `__exit__`. The exception would escape the `with`
    block there, and kill the worker.
    """
    unguarded_code = (HookCall.__enter__.__code__, HookCall.__exit__.__code__)
    while frame is not None:
        if frame.f_code in unguarded_code:
            return
        frame = frame.f_back
    raise _HookTimeout


def to_hook(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def from_hook(text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"it must return text, not {type(text).__name__}")
    return text.encode("utf-8", "surrogateescape")
