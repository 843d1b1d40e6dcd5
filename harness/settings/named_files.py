"""The files that some judges use in place of standard input and output."""

from dataclasses import dataclass

from harness.errors import UsageError

_LONGEST_NAME_BYTES = 255


@dataclass(frozen=True)
class NamedFiles:
    """The names of the input file and the output file. None stands for the standard stream."""

    input: str | None = None
    output: str | None = None
    keeps_stdout: bool = False
    """Whether standard output is kept, in front of the output file's text, or dropped."""

    def __post_init__(self) -> None:
        for name in self.names:
            if not is_plain_name(name):
                raise UsageError(
                    f"{name!r} cannot be the input or output file; give a name with no folder, "
                    "such as input.txt"
                )
        if self.input and self.input == self.output:
            raise UsageError(f"{self.input!r} is both the input and the output file; rename one")

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in (self.input, self.output) if name)


STANDARD_STREAMS = NamedFiles()


def is_plain_name(name: str) -> bool:
    """Whether a file in a program's own folder can have this name."""
    if name in (".", "..") or "/" in name or "\\" in name or not name.isprintable():
        return False
    return len(name.encode()) <= _LONGEST_NAME_BYTES
