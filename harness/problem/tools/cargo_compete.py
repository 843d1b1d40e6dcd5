"""Reads cargo-compete's test suites: `testcases/a.yml` for `src/bin/a.rs`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_names import natural_order
from harness.problem.comparison import Comparison
from harness.problem.model import FixedCase
from harness.problem.statement import Statement
from harness.problem.tools.tool_file import ToolFile, inline_case
from harness.problem.yaml_file import Field, read_yaml, read_yaml_text
from harness.settings.limits import MB, MOST_SECONDS
from harness.system.encoding import decode
from harness.system.files import read_limited

_RULES = {"exact": "exact", "lines": "lines", "splitwhitespace": "tokens"}
_SECONDS = {"ms": 0.001, "msec": 0.001, "m": 60, "min": 60}
"""The seconds in each unit of a duration."""
_SECONDS |= dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1)
_DURATION_PART = re.compile(r"\s*(\d+(?:\.\d+)?)\s*([a-z]+)\s*")
_TYPE_KEY = re.compile(r"\btype\b")
"""Tells a suite from the YAML that other programs keep under the same name."""
_MOST_ERROR = 1e18


def cargo_compete_file(solution: Path) -> ToolFile | None:
    """Finds the solution's suite. The package's folder is its own, or one or two above it."""
    for above in Path(os.path.abspath(solution)).parents[:3]:
        package = Path(os.path.relpath(above))
        for name in (solution.stem, solution.stem.lower().replace("_", "-")):
            path = package / "testcases" / f"{name}.yml"
            if os.path.isfile(path) and _TYPE_KEY.search(read_yaml_text(path)):
                return read_cargo_compete(path)
    return None


def read_cargo_compete(path: Path) -> ToolFile:
    top = read_yaml(path)
    fields = top.mapping(("type", "timelimit", "match", "cases", "extend"), required=("type",))
    suite_type = fields["type"].word(("batch", "interactive", "unsubmittable"))
    url = _url(path)
    time_limit = None
    if "timelimit" in fields:
        time_limit = _seconds(fields["timelimit"])
    statement = Statement(
        url=url,
        time_limit=time_limit,
        interactive=suite_type == "interactive",
        path=path,
    )

    comparison, unknown_judge = None, None
    if match := fields.get("match"):
        comparison = _comparison(match)
        if comparison is None:
            unknown_judge = "its checker is a shell command"

    items: list[Field] = []
    for key in ("cases", "extend"):
        if key in fields:
            items += fields[key].items()

    cases: list[FixedCase] = []
    warnings = []
    for item in items:
        own = item.mapping(("type", "name", "path", "problem", "in", "out", "timelimit", "match"))
        place = f"{path}:{item.line}"
        source = None
        if "type" in own:
            source = own["type"].word(("text", "systemtestcases"))
        if source == "systemtestcases":
            warnings.append(f"skipped {place}: system test cases are not downloaded")
        elif "match" in own or "timelimit" in own:
            warnings.append(f"skipped {place}: a match or timelimit of its own is not honoured")
        elif source == "text":
            cases += _cases_in_files(item)
        else:
            cases.append(_case(item, len(cases) + 1))
    return ToolFile(
        path,
        tuple(cases),
        statement,
        comparison,
        unknown_judge=unknown_judge,
        warnings=tuple(warnings),
    )


def _case(item: Field, number: int) -> FixedCase:
    texts = {key: value.text() for key, value in item.mapping(required=("in",)).items()}
    name = texts.get("name") or f"case {number}"
    return inline_case(item.path, name, texts["in"], texts.get("out"))


def _cases_in_files(item: Field) -> Iterator[FixedCase]:
    """Yields the cases of an item that names files. An input and its answer share a stem."""
    fields = item.mapping(required=("path", "in", "out"))
    folder = item.path.parent / fields["path"].text()

    def by_stem(key: str) -> dict[str, Path]:
        try:
            paths = sorted(folder.glob(fields[key].text().lstrip("/")), key=natural_order)
        except (ValueError, IndexError):
            raise fields[key].error(f"{key} is no pattern; write one such as /in/*.txt") from None
        return {path.stem: path for path in paths if path.is_file()}

    answers = by_stem("out")
    for stem, path in by_stem("in").items():
        yield FixedCase(f"{folder.name}/{stem}", path, answers.get(stem), users=True, sample=True)


def _comparison(match: Field) -> Comparison | None:
    """Returns the rule that `match` states, or None if it is a checker."""
    if not match.is_mapping:
        return Comparison(_RULES[match.word(_RULES)], is_stated=True)
    kinds = match.mapping(("Float", "Checker"))
    if "Checker" in kinds:
        return None
    errors: dict[str, Field] = {}
    if kinds:
        errors = kinds["Float"].mapping(("absolute_error", "relative_error"))

    def allowed(key: str) -> float:
        if key not in errors:
            return 0
        return errors[key].number("error", _MOST_ERROR)

    return Comparison(
        absolute_tolerance=allowed("absolute_error"),
        relative_tolerance=allowed("relative_error"),
        is_stated=True,
    )


def _seconds(duration: Field) -> float:
    """Parses a duration such as `2s` or `2s 500ms`."""
    text = duration.text()
    parts = _DURATION_PART.findall(text)
    if not _DURATION_PART.sub("", text) and all(unit in _SECONDS for _, unit in parts):
        seconds = sum(float(count) * _SECONDS[unit] for count, unit in parts)
        if 0 < seconds <= MOST_SECONDS:
            return seconds
    raise duration.error(f"timelimit is {text[:40]!r}; write a time such as 2s or 2s 500ms")


def _url(suite: Path) -> str | None:
    """Returns the problem's URL from the package's Cargo.toml, if it is there."""
    import tomllib

    try:
        manifest = read_limited(suite.parent / ".." / "Cargo.toml", MB, "a manifest")
        bins = tomllib.loads(decode(manifest).text)["package"]["metadata"]["cargo-compete"]["bin"]
        urls = {entry.get("alias", name): entry["problem"] for name, entry in bins.items()}
        return str(urls[suite.stem])
    except (UsageError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None  # It only names the judge, and the suite is of use without that.
