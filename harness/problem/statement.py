"""`Statement`, a problem's name, judge and limits, and the statement.yaml that stores one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness.errors import UsageError
from harness.execution.languages import judge_of_url, judges
from harness.problem.yaml_file import Field, check_format, read_yaml
from harness.settings.limits import MOST_MEMORY_MB, MOST_SECONDS
from harness.settings.named_files import NamedFiles

STATEMENT = "statement.yaml"
FORMAT = 1

_TEXT_KEYS = ("name", "url", "input_file", "output_file")
_KEYS = ("format", *_TEXT_KEYS, "judge", "time_limit", "memory_limit", "tolerance", "interactive")


@dataclass(frozen=True)
class Statement:
    """A problem's name, judge and limits. None stands for what is not known."""

    name: str | None = None
    url: str | None = None
    judge: str | None = None
    time_limit: float | None = None
    memory_limit_mb: float | None = None
    tolerance: float | None = None
    interactive: bool = False
    input_file: str | None = None
    """Set if the judge does not use standard input."""
    output_file: str | None = None
    path: Path | None = None
    """The file that it was read from."""

    @property
    def known_judge(self) -> str | None:
        """The judge that is named, or else the one that the URL belongs to."""
        host = judge_of_url(self.url or "")
        if self.judge:
            return self.judge
        if host:
            return host.name
        return None

    def as_yaml(self) -> str:
        fields = {
            "format": FORMAT,
            "name": self.name,
            "url": self.url,
            "judge": self.known_judge,
            "time_limit": self.time_limit,
            "memory_limit": self.memory_limit_mb,
            "tolerance": self.tolerance,
            "interactive": self.interactive,
            "input_file": self.input_file,
            "output_file": self.output_file,
        }
        known = {key: value for key, value in fields.items() if value}
        text = yaml.safe_dump(known, allow_unicode=True, sort_keys=False, width=10_000)
        return f"# Read by `ojstress test`. The limits are in seconds and MB.\n{text}"


def statement_in(folder: Path) -> Statement | None:
    """Reads the statement.yaml that `ojstress listen` has left in `folder`, if there is one."""
    if (folder / STATEMENT).exists():
        return _read_ours(folder / STATEMENT)
    return None


def within(value: object, most: float, per_unit: int = 1) -> float | None:
    """Converts a limit from another tool's JSON to our unit, which is `per_unit` of theirs.

    Returns None unless it is a number above 0 and at most `most`. Tools write 0 or null for no
    limit.
    """
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if not 0 < value <= most * per_unit:
        return None
    if value % per_unit == 0:
        return value // per_unit
    return value / per_unit


def named_files_in(fields: Mapping[str, Field]) -> NamedFiles:
    """Reads the keys `input_file` and `output_file` of a problem.yaml."""
    files = NamedFiles()
    if field := fields.get("input_file"):
        files = _named(field, field.text().strip(), None)
    if field := fields.get("output_file"):
        files = _named(field, files.input, field.text().strip())
    return files


def _named(field: Field, input: str | None, output: str | None) -> NamedFiles:
    """As `NamedFiles`, but an error gets the line of `field`."""
    try:
        return NamedFiles(input, output)
    except UsageError as error:
        raise field.error(str(error)) from None


def _read_ours(path: Path) -> Statement:
    top = read_yaml(path)
    check_format(top, FORMAT)
    fields = top.mapping(_KEYS, required=("format",))

    def text(key: str) -> str | None:
        if key not in fields:
            return None
        return " ".join(fields[key].text().split())

    def number(key: str, unit: str, most: float) -> float | None:
        if key not in fields:
            return None
        return fields[key].number(unit, most)

    interactive = fields.get("interactive")
    return Statement(
        name=text("name"),
        url=text("url"),
        judge=fields["judge"].word(judges()) if "judge" in fields else None,
        time_limit=number("time_limit", "seconds", MOST_SECONDS),
        memory_limit_mb=number("memory_limit", "megabytes", MOST_MEMORY_MB),
        tolerance=number("tolerance", "absolute or relative error", 1),
        interactive=bool(interactive and interactive.word(("true", "false")) == "true"),
        input_file=text("input_file"),
        output_file=text("output_file"),
        path=path,
    )
