"""Finds where a text's tests end by asking the validator, for when `outline.py` cannot tell."""

from collections.abc import Iterator, Sequence
from itertools import islice

from harness.inputs.shrinking.searches import Attempt
from harness.inputs.text.document import Document, Place
from harness.inputs.text.state import State
from harness.inputs.view import Items

_MOST_TRIES_FOR_A_TEST = 40
"""The most lines to try as the end of one test. Each try runs the validator."""


def tests_by_trial(state: State) -> Iterator[Items]:
    """Yields the list of tests, if it can be found.

    Each test is tried alone. If one fails alone, it becomes the best input and nothing is yielded.
    """
    document = state.document
    count = document.number(Place(0, 0)) or 0
    # Tests of one line each are an ordinary list.
    if document.widths[0] != 1 or count < 2 or len(document.lines) - 1 <= count:
        return

    tests: list[bytes] = []
    start = 1
    while start < len(document.lines) and len(tests) < count:
        stop = _end_of_test(state, document, start)
        if stop is None or state.document is not document:
            return
        tests.append(_joined(document.lines[start:stop]))
        start = stop

    def take(start: int, stop: int) -> Attempt:
        kept = tests[:start] + tests[stop:]
        if outcome := state.attempt(b"%d\n" % len(kept) + b"".join(kept)):
            del tests[start:stop]
        return outcome

    yield Items(tests.__len__, take)


def _end_of_test(state: State, document: Document, start: int) -> int | None:
    """Returns the first line before which a valid input of one test can end, if it finds one."""
    end, widths = len(document.lines), document.widths
    # The next test begins with a line like the first test's.
    stops = (stop for stop in range(start + 1, end + 1) if stop == end or widths[stop] == widths[1])
    for stop in islice(stops, _MOST_TRIES_FOR_A_TEST):
        if state.attempt(b"1\n" + _joined(document.lines[start:stop])) is not None:
            return stop
    return None


def _joined(lines: Sequence[bytes]) -> bytes:
    return b"\n".join([*lines, b""])
