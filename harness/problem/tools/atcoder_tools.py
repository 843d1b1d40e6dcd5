"""Reads the `metadata.json` that atcoder-tools puts into each problem's folder."""

import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from harness.errors import UsageError
from harness.problem.case_names import natural_order
from harness.problem.comparison import Comparison
from harness.problem.model import FixedCase
from harness.problem.statement import Statement, within
from harness.problem.tools.tool_file import ToolFile
from harness.settings.limits import MB, MOST_SECONDS
from harness.system.encoding import decode
from harness.system.files import read_limited
from harness.text import clipped, suggestion

_TOLERANCES = {
    "absolute": "absolute_tolerance",
    "relative": "relative_tolerance",
    "absolute_or_relative": "tolerance",
}


def atcoder_tools_file(solution: Path) -> ToolFile | None:
    path = solution.parent / "metadata.json"
    try:
        top = json.loads(decode(read_limited(path, MB, "a JSON file")).text)
        name = f"{top['problem']['contest']['contest_id']} {top['problem']['alphabet']}"
        judge = dict(top.get("judge") or {})
    except (UsageError, ValueError, LookupError, TypeError, RecursionError):
        return None  # Many programs keep a metadata.json, so one of another shape is no error.

    implied_type = "decimal" if "diff" in judge else "normal"
    judge_type = judge.get("judge_type", implied_type)
    statement = Statement(
        name=name,
        judge="atcoder",
        time_limit=within(top.get("timeout_ms"), MOST_SECONDS, 1000),
        interactive=judge_type == "interactive",
        path=path,
    )
    comparison, unknown_judge = None, None
    if judge_type == "decimal":
        comparison = _comparison(path, judge)
    elif judge_type not in ("normal", "interactive"):
        unknown_judge = f"its judge_type is {_shown(judge_type)}"
    cases = tuple(_cases(path.parent, top.get("sample_in_pattern"), top.get("sample_out_pattern")))
    return ToolFile(path, cases, statement, comparison, unknown_judge=unknown_judge)


def _comparison(path: Path, judge: Mapping[str, Any]) -> Comparison:
    error_type = str(judge.get("error_type", "absolute_or_relative"))
    if error_type not in _TOLERANCES:
        fix = suggestion(error_type, _TOLERANCES)
        raise UsageError(f"{path}: error_type cannot be {_shown(error_type)}; {fix}")
    diff = judge.get("diff")
    if not (isinstance(diff, int | float) and 0 <= diff < math.inf):
        raise UsageError(f"{path}: diff is {_shown(diff)}; write a number, such as 1e-6")
    tolerance: dict[str, Any] = {_TOLERANCES[error_type]: diff}
    return Comparison(**tolerance)


def _cases(folder: Path, inputs: object, answers: object) -> Iterator[FixedCase]:
    """Yields the samples that match two patterns, each with one `*` for a sample's number."""
    if not all(isinstance(each, str) and each.count("*") == 1 for each in (inputs, answers)):
        return
    start, end = str(inputs).split("*")
    for path in sorted(folder.iterdir(), key=natural_order):
        if path.name.startswith(start) and path.name.endswith(end):
            number = path.name.removeprefix(start).removesuffix(end)
            answer = folder / str(answers).replace("*", number)
            if answer.is_file() and answer.stat().st_size:
                yield FixedCase(path.stem, path, answer, users=True, sample=True)


def _shown(value: object) -> str:
    return clipped(repr(value), 40)
