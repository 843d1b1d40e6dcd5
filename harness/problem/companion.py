"""Parses the JSON in which the browser extension Competitive Companion sends a problem."""

import json
from dataclasses import dataclass

from harness.errors import UsageError
from harness.problem.statement import Statement, within
from harness.settings.limits import MOST_MEMORY_MB, MOST_SECONDS
from harness.text import clipped, visible

MOST_SAMPLES = 1000
"""A body with more samples is refused."""
_LONGEST_TEXT = 500
"""How many characters of a name or a URL are kept."""


@dataclass(frozen=True)
class SentProblem:
    """A statement with its samples, each an input and its answer."""

    statement: Statement
    samples: tuple[tuple[bytes, bytes], ...]


def parse_problem(body: bytes) -> SentProblem:
    """Parses a request's body. Raises UsageError if it is not a problem.

    Its names come from a web page, so they are kept only as text.
    """
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise UsageError("the body is not JSON") from None
    if not (isinstance(fields, dict) and isinstance(fields.get("name"), str)):
        raise UsageError("the body has no `name`")
    tests = fields.get("tests")
    if not isinstance(tests, list) or len(tests) > MOST_SAMPLES:
        raise UsageError(f"`tests` is not a list of at most {MOST_SAMPLES:,} samples")

    statement = Statement(
        name=_line(fields["name"]),
        url=_line(fields.get("url")),
        time_limit=within(fields.get("timeLimit"), MOST_SECONDS, 1000),
        memory_limit_mb=within(fields.get("memoryLimit"), MOST_MEMORY_MB),
        interactive=fields.get("interactive") is True,
        input_file=file_name(fields.get("input")),
        output_file=file_name(fields.get("output")),
    )
    samples = tuple((_text(test, "input"), _text(test, "output")) for test in tests)
    return SentProblem(statement, samples)


def _line(value: object) -> str | None:
    """Returns a string as one short, printable line. None if it is blank, or is no string."""
    if not isinstance(value, str):
        return None
    return clipped(visible(" ".join(value.split())), _LONGEST_TEXT) or None


def file_name(stream: object) -> str | None:
    """Returns the `fileName` in the JSON's `input` or `output` object, if it has one."""
    if not isinstance(stream, dict):
        return None
    return _line(stream.get("fileName"))


def _text(test: object, key: str) -> bytes:
    text = test.get(key) if isinstance(test, dict) else None
    if not isinstance(text, str):
        raise UsageError(f"a sample has no `{key}`")
    return text.encode(errors="replace")
