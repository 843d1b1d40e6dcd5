"""Running a Python generator inside a program of ours that controls its randomness."""

import re
from dataclasses import replace
from pathlib import Path

from harness.execution.server import SERVERS
from harness.execution.source import Source

_STEADIED_FILE = "your generator.py"
_READS_ARGUMENTS = re.compile(rb"\b(?:argv|argparse|optparse|click|typer)\b")
_SEEDS_WITH_A_VALUE = re.compile(rb"\b(?:seed|Random|RandomState|default_rng)\((?!\)|.*\btime\b)")


def uses_random(source: Source) -> bool:
    return source.file.endswith(".py") and b"random" in _all_text(source)


def hosted(source: Source, host: Path, file: str) -> Source:
    """The program `host`, with all of `source` beside it and its main module named `file`."""
    companions = {**source.companions, file: source.content}
    return replace(source, content=host.read_bytes(), companions=companions)


def steadied(source: Source) -> Source | None:
    """For a generator that ignores its seed, a version whose output follows from the seed."""
    text = _all_text(source)
    if not uses_random(source) or (
        _READS_ARGUMENTS.search(text) and _SEEDS_WITH_A_VALUE.search(text)
    ):
        return None
    return hosted(source, SERVERS / "steady.py", _STEADIED_FILE)


def _all_text(source: Source) -> bytes:
    return b"\n".join([source.content, *source.companions.values()])
