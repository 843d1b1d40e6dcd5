"""What the writers of other formats are given: a problem's cases and programs, ready to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.problem.model import FixedCase


class Script(bytes):
    """The content of a file that must be executable."""


Files = Mapping[str, bytes | Path]
"""Contents by their names in an archive. A large one waits in a file."""


@dataclass(frozen=True)
class ExportedCase:
    """A fixed case, with the very input and answer that ojstress judges by."""

    fixed: FixedCase
    input: Path
    answer: Path | None
    why: str = ""


class Written(NamedTuple):
    """A writer's files, and a sentence on each thing that they lack or change."""

    files: Files
    notes: tuple[str, ...] = ()


def below(folder: str, files: Files) -> dict[str, bytes | Path]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def numbered(number: int, count: int) -> str:
    """With enough zeros that the numbers up to `count` sort as text."""
    return str(number).zfill(len(str(count)))
