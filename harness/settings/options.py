"""What a user can say about a problem, on the command line or through the API."""

from dataclasses import dataclass, fields
from pathlib import Path

Flag = tuple[str, ...]
"""A flag, with its value if it takes one."""

_FLAG_NAMES = {
    "folder": "problem",
    "references": "ref",
    "no_references": "no-ref",
    "generators": "gen",
    "memory_limit_mb": "memory-limit",
    "reference_time_limit": "ref-time-limit",
}


@dataclass(frozen=True)
class ProblemOptions:
    """What the user has said about the problem. Anything given overrides the folder's own."""

    folder: Path | None = None
    references: tuple[Path, ...] = ()
    no_references: bool = False
    generators: tuple[str, ...] = ()
    """Each a program's path, which may be followed by arguments."""
    spec: str | None = None
    """Its path, or its text."""
    validator: Path | None = None
    completer: Path | None = None
    checker: Path | None = None
    interactor: Path | None = None
    include: tuple[Path, ...] = ()
    compare: str | None = None
    tolerance: float | None = None
    ignore_case: bool = False
    judge: str | None = None
    input_file: str | None = None
    output_file: str | None = None
    time_limit: float | None = None
    memory_limit_mb: float | None = None
    reference_time_limit: float | None = None

    @property
    def flags(self) -> tuple[Flag, ...]:
        """How to say the same on the command line."""
        flags: list[Flag] = []
        for key in (field.name for field in fields(self)):
            name, given = f"--{_FLAG_NAMES.get(key, key.replace('_', '-'))}", getattr(self, key)
            for value in filter(None, given if isinstance(given, tuple) else [given]):
                if isinstance(value, float):
                    text = f"{value:g}"
                else:
                    text = str(value)
                flags.append((name,) if value is True else (name, text))
        return tuple(flags)
