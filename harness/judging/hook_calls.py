"""Calling a problem's Python hooks, which run inside ojstress and may crash or hang."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType

from harness.errors import PartTooSlow, ProblemFault
from harness.problem.hook_import import describe

HOOK_SECONDS = 10


class _HookTimeout(BaseException):
    """Not an Exception, so that a hook cannot swallow it by accident."""


class HookCall:
    """The hook that is running and its input, for the error message if it fails."""

    __slots__ = ("input", "who")

    def __init__(self, who: str, input: bytes | None) -> None:
        self.who = who
        self.input = input


@contextmanager
def guarded(
    who: str, input: bytes | None = None, seconds: float = HOOK_SECONDS
) -> Iterator[HookCall]:
    """Turn the exceptions and hangs of in-process hooks into a ProblemFault. Do not nest."""
    call = HookCall(who, input)
    timed = threading.current_thread() is threading.main_thread()
    if timed:
        handler = signal.signal(signal.SIGALRM, _time_out)
        timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        with redirect_stdout(sys.stderr):
            yield call
    except _HookTimeout:
        raise PartTooSlow(f"{call.who} did not finish within {seconds:g} s", call.input) from None
    except (Exception, SystemExit) as error:
        raise ProblemFault(f"{call.who} crashed: {describe(error)}", call.input) from None
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)


def _time_out(signal_number: int, frame: FrameType | None) -> None:
    raise _HookTimeout


def to_hook(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def from_hook(text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"it must return text, not {type(text).__name__}")
    return text.encode("utf-8", "surrogateescape")
