"""Reads the `.prob` files in which the CPH editor extension keeps samples and limits."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from harness.errors import UsageError
from harness.problem.case_folder import skip_warnings
from harness.problem.companion import file_name
from harness.problem.statement import Statement
from harness.problem.tools.tool_file import ToolFile, inline_case
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, MOST_MEMORY_MB, MOST_SECONDS, Limits
from harness.system.encoding import decode
from harness.system.files import read_limited
from harness.text import clipped

_OWN_LIMITS = Limits(3, 1024 * MB, time_is_default=True, memory_is_default=True)
"""The limits that CPH fills in for a problem that did not come from a browser."""


def cph_file(solution: Path) -> ToolFile | None:
    """Finds the solution's file, whose name holds a hash of the solution's path.

    After the folder has moved, no hash may match, and then the newest file for that name counts.
    """
    name = re.compile(rf"\.{re.escape(solution.name)}_(\w+)\.prob")
    own = hashlib.md5(bytes(solution.absolute()), usedforsecurity=False).hexdigest()
    paths = [path for path in _files_in(solution.parent) if name.fullmatch(path.name)]
    if current := [path for path in paths if own in path.name]:
        paths = current[:1]
    if not paths:
        return None
    newest, *older = sorted(paths, key=lambda path: -path.stat().st_mtime)
    warnings = skip_warnings(dict.fromkeys(older, "CPH has a newer file for this solution"))
    return replace(read_cph(newest), warnings=warnings)


def checker_names(folder: Path) -> set[str]:
    """Returns the file names of the checkers that the folder's CPH files name."""
    names = set()
    for path in _files_in(folder):
        with suppress(UsageError):  # That is reported when its own solution is tested.
            if b"customCheckerPath" not in read_limited(path, INPUT_LIMIT_BYTES, "a CPH file"):
                continue
            if checker := read_cph(path).checker:
                names.add(PureWindowsPath(checker).name)
    return names


def read_cph(path: Path) -> ToolFile:
    text = decode(read_limited(path, INPUT_LIMIT_BYTES, "a CPH file")).text
    try:
        top = json.loads(text)
        cases = tuple(
            inline_case(path, f"CPH test {number}", test["input"], test.get("output") or None)
            for number, test in enumerate(top["tests"], 1)
            if test["input"] != "" or test.get("output")  # A new problem has one blank test.
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        why = "it has no list of tests with an input each"
        if isinstance(error, json.JSONDecodeError):
            why = f"line {error.lineno} is not JSON"
        raise UsageError(
            f"{path}: not a CPH file, as {why}; save the tests again in CPH, or remove it"
        ) from None

    milliseconds = _limit(path, "timeLimit", top, MOST_SECONDS * 1000)
    statement = Statement(
        url=_text(top.get("url")),
        time_limit=milliseconds / 1000 if milliseconds else None,
        memory_limit_mb=_limit(path, "memoryLimit", top, MOST_MEMORY_MB),
        interactive=top.get("interactive") is True,
        input_file=file_name(top.get("input")),
        output_file=file_name(top.get("output")),
        path=path,
    )
    checker = _text(top.get("customCheckerPath"))
    file = ToolFile(path, cases, statement, checker=Path(checker) if checker else None)

    limits = (statement.time_limit, statement.memory_limit_mb)
    if top.get("local") and limits == (_OWN_LIMITS.cpu_seconds, _OWN_LIMITS.memory_bytes / MB):
        statement = replace(statement, time_limit=None, memory_limit_mb=None)
        return replace(file, statement=statement, default_limits=_OWN_LIMITS)
    return file


def _files_in(folder: Path) -> list[Path]:
    paths = [*(folder / ".cph").glob(".*.prob"), *folder.glob(".*.prob")]
    return [path for path in paths if os.path.isfile(path)]


def _text(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    return value.strip() or None


def _limit(path: Path, key: str, top: Mapping[str, object], most: float) -> float | None:
    """Returns the limit under `key`, or None if it is missing or 0, as from some judges' pages."""
    with suppress(ValueError):
        value = float(str(top.get(key) or 0))
        if 0 <= value <= most:
            return value or None
    shown = clipped(repr(top[key]), 40)
    raise UsageError(f"{path}: {key} is {shown}; write a number from 1 to {most}")
