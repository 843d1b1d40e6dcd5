"""Writes an ICPC package's `submissions` folder, which `icpc_submissions.py` reads back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.problem.exported import Files, below
from harness.problem.packages.icpc_writer import Dialect, as_yaml
from harness.results.verdict import Verdict

PYTHON_ENTRY = "main.py"

_NAMES = {
    Verdict.WA: ("WA",),
    Verdict.TLE: ("TLE",),
    Verdict.RE: ("RTE",),
    Verdict.MLE: ("RTE",),
    Verdict.OLE: ("WA", "TLE", "RTE"),  # Judges differ on what a flood of output is.
}
"""The format's names that each of our failing verdicts may get."""
_FOLDERS = {"WA": "wrong_answer", "TLE": "time_limit_exceeded", "RTE": "run_time_error"}
_PARTIAL = "partially_accepted"


@dataclass(frozen=True)
class ExportedSolution:
    """A solution's files, and how it does on the package."""

    name: str
    """The name of its one file, or of its folder."""
    files: Files
    """Its files, by their paths from the verdict's folder that it is put in."""
    failures: tuple[Verdict, ...] = ()
    """Each verdict but AC that it gets, in the order of the cases."""
    is_partial: bool = False
    """Whether it earns points or passes a group, but does not get full marks."""
    stated_points: float | None = None
    is_model: bool = False

    @property
    def size_bytes(self) -> int:
        return sum(len(content) for content in self.files.values() if isinstance(content, bytes))


def write_submissions(solutions: Sequence[ExportedSolution], dialect: Dialect) -> Files:
    """Puts each solution in its verdict's folder, and adds a submissions.yaml if one is needed."""
    files: dict[str, bytes | Path] = {}
    globs: dict[str, dict[str, object]] = {}
    for solution in solutions:
        failures = list(dict.fromkeys(n for verdict in solution.failures for n in _NAMES[verdict]))
        folder = _folder(failures, solution.is_partial, dialect)
        files |= below(folder, solution.files)

        keys: dict[str, object] = {}
        if solution.is_model:
            keys["model_solution"] = True
        if f"{solution.name}/{PYTHON_ENTRY}" in solution.files:
            keys["entrypoint"] = PYTHON_ENTRY
        if folder == _PARTIAL and failures:
            keys["permitted"] = ["AC", *sorted(failures)]
        elif folder == "rejected":
            keys["required"] = sorted(failures)
        elif folder in _FOLDERS.values() and len(failures) > 1:
            # Only the folder's own name can widen the folder's rule.
            globs[folder] = {"permitted": ["AC", *sorted(_FOLDERS)], "required": sorted(_FOLDERS)}
        if solution.stated_points is not None:
            keys["score"] = solution.stated_points
        if keys:
            globs[f"{folder}/{solution.name}"] = keys
    if globs:
        files["submissions.yaml"] = as_yaml(globs)
    return below("submissions", files)


def _folder(failures: Sequence[str], is_partial: bool, dialect: Dialect) -> str:
    """Returns a solution's folder. problemtools goes by its first failure, and 2025-09 by all."""
    if is_partial and (dialect is Dialect.KATTIS or not failures):
        return _PARTIAL
    if not failures:
        return "accepted"
    if len(failures) == 1 or dialect is Dialect.KATTIS:
        return _FOLDERS[failures[0]]
    if "WA" in failures:
        return "rejected"
    return "brute_force"
