"""Writes an ICPC package, all but its solutions. `icpc.py` reads it back."""

import math
import uuid
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple

import yaml

from harness.errors import UsageError
from harness.problem.exported import Files, below
from harness.problem.model import Problem
from harness.problem.packages import ICPC_FILE
from harness.problem.packages.icpc_layout import SAMPLE, SECRET, Folder, Layout
from harness.settings.limits import MB

_UUID_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "ojstress:export")
_USUAL_CODE_KIB = 128
"""A limit on a solution's size is written only if one of them is longer than this."""


class Dialect(Enum):
    """A version of the format, by the name that problem.yaml gives it."""

    ICPC = "2025-09"
    KATTIS = "2023-07-draft"
    """What problemtools reads: the new problem.yaml, with the legacy testdata.yaml."""


class Arguments(NamedTuple):
    """The validators' arguments for one case."""

    input_validator: tuple[str, ...]
    output_validator: tuple[str, ...]


@dataclass(frozen=True)
class Package:
    """All that goes into a package, but for the solutions."""

    dialect: Dialect
    problem: Problem
    layout: Layout
    input_validator: Files
    output_validator: Files
    """Empty if the default one will do."""
    arguments: Mapping[str, Arguments]
    """The validators' arguments, by the case's name in the package."""


def write_icpc(package: Package, longest_solution_bytes: int) -> dict[str, bytes | Path]:
    files = below("input_validators/validator", package.input_validator)
    if package.dialect is Dialect.ICPC:
        files |= below("output_validator", package.output_validator)
        files |= below("data", _test_group_files(package))
    else:
        # problemtools takes each entry of this folder for a program.
        files |= below("output_validator/validator", package.output_validator)
        files |= below("data", _testdata_files(package))
    for folder in package.layout.folders:
        files |= below("data", _case_files(package, folder))
    files[ICPC_FILE] = as_yaml(_metadata(package, longest_solution_bytes))
    return files


def as_yaml(value: Mapping[str, object]) -> bytes:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=100).encode()


def _metadata(package: Package, longest_solution_bytes: int) -> dict[str, object]:
    """Returns the content of problem.yaml."""
    problem = package.problem
    if package.layout.points:
        kinds = ["scoring"]
    else:
        kinds = ["pass-fail"]
    if problem.interactor:
        kinds.append("interactive")

    seconds = float(problem.limits.cpu_seconds)
    limits: dict[str, object] = {"time_limit": seconds}
    if not seconds.is_integer():
        limits["time_resolution"] = seconds  # The limit must be a multiple of it.
    # The format's defaults would demand margins around the limit, which the problem never promised.
    margins = {"ac_to_time_limit": 1.0}
    if package.dialect is Dialect.ICPC:  # problemtools demands nothing by this one.
        margins["time_limit_to_tle"] = 1.0
    limits["time_multipliers"] = margins
    limits["memory"] = math.ceil(problem.limits.memory_bytes / MB)
    limits["output"] = math.ceil(problem.limits.output_bytes / MB)
    code_kib = math.ceil(longest_solution_bytes / 1024)
    if code_kib > _USUAL_CODE_KIB:
        limits["code"] = code_kib
    return {
        "problem_format_version": package.dialect.value,
        "type": kinds,
        "name": problem.name,
        "uuid": _uuid(package),
        "limits": limits,
    }


def _uuid(package: Package) -> str:
    """Derives the package's UUID from its name and its samples.

    A judge recognises an update by it, so it must outlast changes to the secret cases.
    """
    cases = package.layout.cases.values()
    samples = sorted({case.input.read_bytes() for case in cases if case.fixed.sample})
    return str(uuid.uuid5(_UUID_NAMESPACE, ascii((package.problem.name, samples))))


def _case_files(package: Package, folder: Folder) -> Files:
    files: dict[str, bytes | Path] = {}
    usual = _usual_arguments(package, folder)
    for name, case in folder.cases.items():
        files[f"{name}.in"] = case.input
        files[f"{name}.ans"] = case.answer or b""
        settings: dict[str, object] = {}
        if case.why:
            settings["description"] = case.why
        own = package.arguments[name]
        if own != usual:
            if package.dialect is Dialect.KATTIS:
                raise UsageError(
                    f"the case {case.fixed.name} needs other arguments for a validator than the "
                    f"rest of data/{folder.name}, which problemtools cannot give; use --format icpc"
                )
            settings["input_validator_args"] = list(own.input_validator)
            settings["output_validator_args"] = list(own.output_validator)
        if settings:
            files[f"{name}.yaml"] = as_yaml(settings)
    return files


def _usual_arguments(package: Package, folder: Folder) -> Arguments:
    """Returns the commonest arguments among a folder's cases, which become the folder's own."""
    return Counter(package.arguments[name] for name in folder.cases).most_common()[0][0]


def _test_group_files(package: Package) -> Files:
    """Returns the test_group.yaml files of the format 2025-09."""
    found: dict[str, dict[str, object]] = {}
    if package.layout.points:
        found[SECRET] = {"max_score": package.layout.points, "score_aggregation": "sum"}
    for folder in package.layout.folders:
        settings = found[folder.name] = {}
        if folder.points is not None:
            settings |= {"max_score": folder.points, "score_aggregation": folder.aggregation}
        if folder.requires:
            settings["require_pass"] = list(folder.requires)
        usual = _usual_arguments(package, folder)
        if usual.input_validator:
            settings["input_validator_args"] = list(usual.input_validator)
        if usual.output_validator:
            settings["output_validator_args"] = list(usual.output_validator)
    return {f"{name}/test_group.yaml": as_yaml(keys) for name, keys in found.items() if keys}


def _testdata_files(package: Package) -> Files:
    """Returns the testdata.yaml files that problemtools reads.

    A legacy folder inherits each key that it lacks, so all are written in each.
    """
    found: dict[str, dict[str, object]] = {}
    if total := package.layout.points:
        found[""] = _grading("continue", "sum ignore_sample", total)
        found[f"{SECRET}/"] = _grading("continue", "sum first_error accept_if_any_accepted", total)
    for folder in package.layout.folders:
        settings = found[f"{folder.name}/"] = {}
        if total and folder.name == SAMPLE:
            settings |= _grading("continue", "sum first_error", 0)
        elif total and folder.aggregation == "sum":
            flags = "avg first_error accept_if_any_accepted"
            settings |= _grading("continue", flags, folder.points or 0)
        elif total:
            settings |= _grading("break", "min", folder.points or 0)
        usual = _usual_arguments(package, folder)
        if usual.input_validator:
            settings["input_validator_flags"] = " ".join(usual.input_validator)
        if usual.output_validator:
            settings["output_validator_flags"] = " ".join(usual.output_validator)
    return {f"{name}testdata.yaml": as_yaml(keys) for name, keys in found.items() if keys}


def _grading(on_reject: str, flags: str, points: int) -> dict[str, object]:
    return {
        "on_reject": on_reject,
        "grader_flags": flags,
        "accept_score": points,
        "range": f"0 {points}",
    }
