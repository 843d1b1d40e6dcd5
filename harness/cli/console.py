"""Standard output, standard error and the exit code."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TextIO

from harness.errors import OjstressError, UsageError, as_our_error

if TYPE_CHECKING:
    from harness.reports.layout import Style

_WIDEST = 100
# No estimate of the time left: a failure or the time cap may end the search at any moment.
_BAR_WIDTH = 60
"""Leaves room for the terminal's "^C", which would otherwise wrap the bar and leave it behind."""
_ROOM_FOR_CTRL_C = 3
_COUNTER = "{n:,} {unit}s [{elapsed}]"
_BAR = "{n:,}/{total:,} {unit}s |{bar}| {elapsed}"


class Exit(IntEnum):
    """The exit code of a command."""

    OK = 0
    FAILED = 1
    USAGE = 2
    FAULT = 3
    INTERRUPTED = 130

    @classmethod
    def of(cls, error: OjstressError) -> "Exit":
        if isinstance(error, UsageError):
            return cls.USAGE
        return cls.FAULT


def show(text: str | bytes) -> bool:
    """Write to standard output. False if nobody reads it any more, which is no error."""
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        return False
    except OSError as error:
        raise UsageError(f"cannot write the output: {error.strerror}") from None
    return True


def tell(text: str) -> None:
    """Write to standard error."""
    with suppress(OSError):
        _write(sys.stderr, text)


def warn(message: str) -> None:
    from harness.text import visible

    tell(f"ojstress: warning: {visible(message)}\n")


def complain(error: OjstressError) -> None:
    from harness.reports.errors import render_error

    tell(render_error(error))


def reporting_errors(command: Callable[[], int], as_json: bool) -> int:
    """The command's exit code, or that of its error, which is shown without a traceback."""
    try:
        return command()
    except Exception as raised:
        error = as_our_error(raised)
    complain(error)
    if as_json:
        from harness.reports import json_report
        from harness.results.stress import Report

        with suppress(UsageError):
            show(json_report.render(Report("", None, error=error)))
    return Exit.of(error)


def clear_screen() -> None:
    if _takes_escapes(sys.stdout):
        show("\x1b[H\x1b[2J")


def clear_line() -> None:
    if _takes_escapes(sys.stderr):
        tell("\r\x1b[K")


def _takes_escapes(stream: TextIO | None) -> bool:
    return bool(stream and stream.isatty()) and os.environ.get("TERM") != "dumb"


def style() -> "Style":
    from harness.reports.layout import Style

    if not (sys.stdout and sys.stdout.isatty()):
        return Style()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour, min(os.get_terminal_size(sys.stdout.fileno()).columns or 80, _WIDEST))


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int | None, str], None]]:
    """A bar on standard error if that is a terminal, which leaves no trace when it is done."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would not survive the forking of workers.
    bars: dict[str | None, Any] = {}

    def update(done: int, total: int | None, what: str) -> None:
        is_counting = bool(done or total)
        key = what if is_counting else None  # All texts share one line.
        if key not in bars or done < bars[key].n:
            if bars:
                bars.popitem()[1].close()
            bars[key] = tqdm(
                unit=what,
                total=total,
                bar_format=_bar_format(done, total),
                ncols=_BAR_WIDTH if is_counting else _text_width(),
                nrows=2,  # A terminal that gives its height as 0 would be shown nothing.
                leave=False,
                miniters=0,
            )
        bar = bars[key]
        if bar.unit != what:
            bar.unit = what
            bar.refresh()
        bar.update(done - bar.n)

    try:
        yield update
    finally:
        for bar in bars.values():
            bar.close()
            clear_line()  # The terminal's "^C" stands beyond what the bar wipes.


def _bar_format(done: int, total: int | None) -> str:
    if total:
        return _BAR
    return _COUNTER if done else "{unit}…"


def _text_width() -> int:
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return min(columns, _WIDEST) - _ROOM_FOR_CTRL_C


def _write(stream: TextIO | None, text: str | bytes) -> None:
    if stream is None:
        return
    if isinstance(text, str):
        data = text.encode(stream.encoding, "backslashreplace")
    else:
        data = text
    stream.flush()
    # Straight to the descriptor: a buffer that cannot be flushed would fail again at exit.
    view = memoryview(data)
    while view:
        view = view[os.write(stream.fileno(), view) :]
