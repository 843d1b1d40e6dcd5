"""The `export` command: loads a problem, builds its package, and writes the archive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.commands.exporting.archive import check_free, write_folder, write_zip
from harness.commands.exporting.cases import exported_cases
from harness.commands.exporting.solutions import candidates_of, kept_solutions
from harness.commands.exporting.trial import try_package
from harness.commands.exporting.validators import gives_points, package_of
from harness.commands.preparing.select_problem import load_problem
from harness.commands.scoring.marks import check_groups
from harness.commands.verifying.time_limit import with_time_limit
from harness.errors import UsageError
from harness.execution.languages import DEFAULT_JUDGE, judge_named
from harness.judging.jury.jury import open_jury
from harness.problem.case_folder_writer import write_plain
from harness.problem.exported import ExportedCase, Files, below
from harness.problem.manifest import MANIFEST
from harness.problem.model import Problem
from harness.problem.packages.icpc_layout import layout_of
from harness.problem.packages.icpc_submissions_writer import ExportedSolution, write_submissions
from harness.problem.packages.icpc_writer import Dialect, Package, write_icpc
from harness.problem.yaml_file import read_optional_yaml
from harness.settings.budget import Progress, Warn
from harness.settings.limits import Allowance
from harness.settings.options import ProblemOptions
from harness.system.folders import scratch_folder

_DIALECTS = {"icpc": Dialect.ICPC, "kattis": Dialect.KATTIS}


@dataclass(frozen=True)
class ExportRequest:
    """The options of `export`."""

    problem: ProblemOptions
    out: Path
    format: str
    force: bool = False
    sandbox: str = "auto"
    jobs: int = 1


@dataclass(frozen=True)
class Export:
    """A summary of the archive that was written."""

    problem: str
    cases: int
    solutions: int = 0
    notes: tuple[str, ...] = ()
    """What is left for the user to do."""


def export(request: ExportRequest, progress: Progress, warn: Warn) -> Export:
    _check_name(request)
    check_free(request.out, request.force)
    problem = load_problem(request.problem, warn)
    with scratch_folder() as scratch:
        with open_jury(_without_unneeded_parts(problem), jobs=request.jobs) as jury:
            cases = exported_cases(problem, jury, scratch, progress)
        if request.format == "plain":
            files, notes = write_plain(problem, cases)
            result = Export(problem.name, len(cases), notes=notes)
        else:
            files, result = _build_icpc_package(request, problem, cases, scratch, progress, warn)
        write_zip(request.out, files, request.force)
    return result


def _check_name(request: ExportRequest) -> None:
    """Raises UsageError if the archive's name is not legal in the chosen format."""
    out = request.out
    is_package = request.format in _DIALECTS
    if out.suffix != ".zip" and not (is_package and out.suffix == ".kpp"):
        raise UsageError(f"{out}: an export is a ZIP archive; give a name that ends with .zip")
    if is_package and not re.fullmatch(r"[a-z0-9]+", out.stem):
        legal = re.sub(r"[^a-z0-9]", "", out.stem.lower()) or "problem"
        raise UsageError(
            f"{out}: the format allows only a to z and digits in a package's name; "
            f"call it {out.with_stem(legal)}"
        )


def _without_unneeded_parts(problem: Problem) -> Problem:
    """Drops the parts that loading a package's cases does not need. A recipe may need them all."""
    if problem.is_package:
        return problem.for_judging()
    return problem


def _build_icpc_package(
    request: ExportRequest,
    problem: Problem,
    cases: Sequence[ExportedCase],
    scratch: Path,
    progress: Progress,
    warn: Warn,
) -> tuple[Files, Export]:
    """Returns the files of an ICPC or Kattis package, and a summary of it."""
    short_name = request.out.stem
    _check_fits_format(problem, warn)
    problem = with_time_limit(problem, request.jobs, progress, warn)
    if _is_named_after_folder(problem):
        problem = replace(problem, name=short_name)
    layout = layout_of(problem, cases, gives_points(problem))
    for note in layout.notes:
        warn(note)
    package = package_of(problem, layout, _DIALECTS[request.format], warn)

    # A solution's folder depends on its verdicts, so a draft is judged first.
    candidates = candidates_of(problem, warn)
    untried = [candidate.exported for candidate in candidates]
    draft = scratch.resolve() / short_name
    write_folder(draft, _files(package, untried))
    stop_verdicts = {candidate.exported.name: candidate.stop_verdicts for candidate in candidates}
    results = try_package(package, draft, stop_verdicts, request.sandbox, request.jobs, progress)
    solutions = list(kept_solutions(candidates, results, package, warn))

    notes = ["add the statement, as statement/problem.en.md"]
    if all(solution.failures or solution.is_partial for solution in solutions):
        if any(candidate.is_right for candidate in candidates):
            raise UsageError(
                "none of the right solutions is accepted by the package; mend what the warnings "
                "name, or raise --time-limit or --memory-limit"
            )
        notes.append("add a right solution to submissions/accepted, as the format requires one")
    result = Export(problem.name, len(cases), len(solutions), tuple(notes))
    return below(short_name, _files(package, solutions)), result


def _files(package: Package, solutions: Sequence[ExportedSolution]) -> Files:
    longest_source_bytes = max((solution.size_bytes for solution in solutions), default=0)
    return {
        **write_icpc(package, longest_source_bytes),
        **write_submissions(solutions, package.dialect),
    }


def _check_fits_format(problem: Problem, warn: Warn) -> None:
    """Raises UsageError if the format cannot express the problem. Warns of what it leaves out."""
    if problem.solution_files:
        raise UsageError(
            f"{problem.name} has solutions use {' and '.join(problem.solution_files.names)}, and "
            "the format has only the standard streams; make them use those, or use --format plain"
        )
    for warning in check_groups(problem):
        warn(warning)
    judge = judge_named(problem.judge or DEFAULT_JUDGE)
    if any(rules.allowance != Allowance() for rules in judge.languages.values()):
        warn(f"the package's limits hold for all languages, without {judge.title}'s allowances")
    if problem.is_package:
        warn("left out of the old package: its statement, credits, licence and attachments")
    for feature in problem.unchecked:
        warn(f"left out of the old package: {feature}")


def _is_named_after_folder(problem: Problem) -> bool:
    """Returns whether the problem's name comes from its folder's path.

    Such a name is replaced, so that a copy of the folder exports the same bytes.
    """
    if problem.root is None:
        return False
    if not (problem.root / MANIFEST).exists():
        return not problem.is_package  # A folder of testcase.ac is known by its path.
    return "name" not in read_optional_yaml(problem.root / MANIFEST)
