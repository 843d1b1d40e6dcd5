"""The types and helpers that the writers of export formats share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.problem.model import FixedCase


class Script(bytes):
    """The content of a file that must be executable."""


Files = Mapping[str, bytes | Path]
"""File contents, by their names in an archive. A large one is given as the path of a file."""


@dataclass(frozen=True)
class ExportedCase:
    """A fixed case, with exactly the input and answer that ojstress judges by."""

    fixed: FixedCase
    input: Path
    answer: Path | None
    why: str = ""


class Written(NamedTuple):
    """The result of a writer: its files, and a note on each thing that they lack or change."""

    files: Files
    notes: tuple[str, ...] = ()


def below(folder: str, files: Files) -> dict[str, bytes | Path]:
    """Returns `files` with their names moved into `folder`."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def numbered(number: int, count: int) -> str:
    """Pads `number` with zeros, so that the numbers up to `count` sort as text."""
    return str(number).zfill(len(str(count)))
