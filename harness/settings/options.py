"""The options that describe a problem, from the command line or the API."""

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
"""The fields whose flag is not simply their name with hyphens."""


@dataclass(frozen=True)
class ProblemOptions:
    """What the user has said about the problem. Anything given overrides the folder's own."""

    folder: Path | None = None
    references: tuple[Path, ...] = ()
    no_references: bool = False
    generators: tuple[str, ...] = ()
    """For each generator, a program's path, which may be followed by arguments."""
    spec: str | None = None
    """The spec's path, or its text."""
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
        """The command-line flags that give these options."""
        flags: list[Flag] = []
        for field in fields(self):
            name = "--" + _FLAG_NAMES.get(field.name, field.name.replace("_", "-"))
            given = getattr(self, field.name)
            values = given if isinstance(given, tuple) else (given,)
            for value in filter(None, values):
                if value is True:
                    flags.append((name,))
                elif isinstance(value, float):
                    flags.append((name, f"{value:g}"))
                else:
                    flags.append((name, str(value)))
        return tuple(flags)
