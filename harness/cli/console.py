"""Writes to standard output and standard error, draws progress bars, and defines exit codes."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TextIO

from harness.errors import OjstressError, UsageError, as_our_error

if TYPE_CHECKING:
    from harness.reports.layout import Style

_MAX_COLUMNS = 100
"""Text is wrapped at this width even in a wider terminal."""
_FALLBACK_COLUMNS = 80
"""The width assumed for a terminal that reports its width as 0."""
_BAR_WIDTH = 60
"""Leaves room for the terminal's "^C", which would otherwise wrap the bar and leave it behind."""
_ROOM_FOR_CTRL_C = 3
"""The columns kept free after a status text, for the same reason."""

# Neither shows the time left: a failure or the time cap may end the search at any moment.
_COUNTER_FORMAT = "{n:,} {unit}s [{elapsed}]"
_BAR_FORMAT = "{n:,}/{total:,} {unit}s |{bar}| {elapsed}"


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
    """Writes to standard output. Returns False if the pipe is closed, which is not an error."""
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        return False
    except OSError as error:
        raise UsageError(f"cannot write the output: {error.strerror}") from None
    return True


def tell(text: str) -> None:
    """Writes to standard error, and ignores any failure to do so."""
    with suppress(OSError):
        _write(sys.stderr, text)


def warn(message: str) -> None:
    from harness.text import visible

    tell(f"ojstress: warning: {visible(message)}\n")


def complain(error: OjstressError) -> None:
    """Prints an error, with any evidence that it carries, to standard error."""
    from harness.reports.errors import render_error

    tell(render_error(error))


def reporting_errors(command: Callable[[], int], as_json: bool) -> int:
    """Runs `command` and returns its exit code.

    An exception is printed without a traceback and turned into an exit code. With `as_json`, it
    also goes to standard output as a JSON report.
    """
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
    if _supports_ansi_escapes(sys.stdout):
        show("\x1b[H\x1b[2J")


def clear_line() -> None:
    if _supports_ansi_escapes(sys.stderr):
        tell("\r\x1b[K")


def _supports_ansi_escapes(stream: TextIO | None) -> bool:
    return bool(stream and stream.isatty()) and os.environ.get("TERM") != "dumb"


def style() -> "Style":
    """Returns the colour and width settings that suit standard output."""
    from harness.reports.layout import Style

    if not (sys.stdout and sys.stdout.isatty()):
        return Style()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = os.get_terminal_size(sys.stdout.fileno()).columns or _FALLBACK_COLUMNS
    return Style(colour, min(columns, _MAX_COLUMNS))


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int | None, str], None]]:
    """Yields a `Progress` callback that draws on standard error, if that is a terminal.

    One line is shown at a time: a bar if the total is known, a counter if it is not, or a status
    text if there is nothing to count. The line is erased when the block ends.
    """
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
            width = _BAR_WIDTH if is_counting else _text_width()
            bars[key] = tqdm(
                unit=what,
                total=total,
                bar_format=_bar_format(done, total),
                ncols=width,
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
        return _BAR_FORMAT
    if done:
        return _COUNTER_FORMAT
    return "{unit}…"


def _text_width() -> int:
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or _FALLBACK_COLUMNS
    return min(columns, _MAX_COLUMNS) - _ROOM_FOR_CTRL_C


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
