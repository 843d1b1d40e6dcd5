"""The `.prob` files in which the CPH editor extension keeps a solution's samples and limits."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.files import decode, read_limited
from harness.limits import INPUT_LIMIT_BYTES, MOST_MEMORY_MB, MOST_SECONDS
from harness.problem.model import FixedCase, InlineText
from harness.text import clipped

EXTENSION = ".prob"


@dataclass(frozen=True)
class CphProblem:
    """What one `.prob` file says."""

    path: Path
    cases: tuple[FixedCase, ...]
    url: str | None
    time_limit_seconds: float | None
    memory_limit_mb: float | None
    interactive: bool
    checker: Path | None


def cph_files(solution: Path) -> list[Path]:
    """The solution's files, the best first. There are several after its folder has moved."""
    name = re.compile(rf"\.{re.escape(solution.name)}_(\w+)\.prob")
    own = hashlib.md5(bytes(solution.absolute()), usedforsecurity=False).hexdigest()
    folders = (solution.parent / ".cph", solution.parent)
    paths = [
        p for f in folders for p in f.glob(".*.prob") if name.fullmatch(p.name) and p.is_file()
    ]
    if current := [path for path in paths if own in path.name]:
        return current[:1]
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def read_cph(path: Path) -> CphProblem:
    text = decode(read_limited(path, INPUT_LIMIT_BYTES, "a CPH file"))[0]
    try:
        top = json.loads(text)
        tests = [(_bytes(test["input"]), _bytes(test.get("output") or "")) for test in top["tests"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        why = f"line {error.lineno} is not JSON" if isinstance(error, json.JSONDecodeError) else ""
        raise UsageError(
            f"{path}: not a CPH file, as {why or 'it has no list of tests with an input each'}; "
            "save the tests again in CPH, or remove it"
        ) from None
    cases = tuple(
        FixedCase(
            f"CPH test {number}",
            InlineText(f"the input of test {number} in {path}", input),
            InlineText(f"the output of test {number} in {path}", output) if output else None,
            users=True,
            sample=True,
        )
        for number, (input, output) in enumerate(tests, 1)
        if input or output  # CPH starts a new problem with one blank test.
    )
    milliseconds = _limit(path, "timeLimit", top, MOST_SECONDS * 1000)
    url, checker = (_text(top.get(key)) for key in ("url", "customCheckerPath"))
    return CphProblem(
        path,
        cases,
        url,
        milliseconds / 1000 if milliseconds else None,
        _limit(path, "memoryLimit", top, MOST_MEMORY_MB),
        top.get("interactive") is True,
        Path(checker) if checker else None,
    )


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


def _limit(path: Path, key: str, top: Mapping[str, object], most: float) -> float | None:
    """None if it is not stated. Some judges' pages give the extension 0."""
    with suppress(ValueError):
        if 0 <= (value := float(str(top.get(key) or 0))) <= most:
            return value or None
    shown = clipped(repr(top[key]), 40)
    raise UsageError(f"{path}: {key} is {shown}; write a number from 1 to {most}")
