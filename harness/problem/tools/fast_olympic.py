"""Reads the tests that FastOlympicCoding, for Sublime Text, keeps in `a.cpp:tests`."""

import json
import os
from pathlib import Path

from harness.errors import UsageError
from harness.problem.tools.tool_file import ToolFile, inline_case
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import read_limited

SUFFIXES = (":tests", "__tests")
"""What follows the solution's name. The second is for Windows, where a name can have no colon."""


def fast_olympic_file(solution: Path) -> ToolFile | None:
    for suffix in SUFFIXES:
        path = solution.with_name(solution.name + suffix)
        if os.path.isfile(path):
            return read_fast_olympic(path)
    return None


def read_fast_olympic(path: Path) -> ToolFile:
    text = decode(read_limited(path, INPUT_LIMIT_BYTES, "a file of tests")).text
    cases, warnings = [], []
    try:
        for number, test in enumerate(json.loads(text), 1):
            name, input = f"test {number}", test["test"]
            answers = {answer.strip() + "\n" for answer in test.get("correct_answers", ())}
            if len(answers) > 1:
                warnings.append(f"{path}: {name} has several answers, so none is compared")
                answers.clear()
            if input.strip() or answers:
                cases.append(inline_case(path, name, input, min(answers, default=None)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(
            f"{path}: not FastOlympicCoding's list of tests; save them again, or remove it"
        ) from None
    return ToolFile(path, tuple(cases), warnings=tuple(warnings))
