"""Decides which of a problem's solutions go into a package, and under which verdicts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.commands.exporting.sources import NotPortable, PortableProgram, portable_program
from harness.commands.exporting.trial import SCORE_ROUNDING, Performance
from harness.execution.languages import SCRIPTS, judge_named, language_named
from harness.problem.exported import below
from harness.problem.model import FULL_SCORE, HookPart, Problem, ProgramPart
from harness.problem.packages.icpc_layout import legal_name
from harness.problem.packages.icpc_submissions import JUDGE
from harness.problem.packages.icpc_submissions_writer import PYTHON_ENTRY, ExportedSolution
from harness.problem.packages.icpc_writer import Dialect, Package
from harness.results.verdict import Verdict
from harness.settings.budget import Warn

_RIGHT = frozenset({Verdict.AC})
_BLOW_UPS = (Verdict.MLE, Verdict.TLE)
_PYTHON_SUFFIXES = {"python": ".py", "pypy": ".py", "python2": ".py2"}


@dataclass(frozen=True)
class Candidate:
    """A solution that may be exported, with the verdicts and the score that it should get."""

    title: str
    """Its name in the problem's folder."""
    exported: ExportedSolution
    verdicts: frozenset[Verdict]
    """The expected verdicts. It must get one of them."""
    score: float | None

    @property
    def is_right(self) -> bool:
        return self.verdicts == _RIGHT

    @property
    def may_hit_either_limit(self) -> bool:
        """Whether it declares both TLE and MLE. Which comes first depends on the machine."""
        return self.verdicts.issuperset(_BLOW_UPS) and Verdict.WA not in self.verdicts

    @property
    def stop_verdicts(self) -> frozenset[Verdict]:
        """The verdicts that end its trial, being too slow to wait for on case after case."""
        if self.may_hit_either_limit:
            return frozenset(_BLOW_UPS)
        return frozenset({Verdict.TLE})


def candidates_of(problem: Problem, warn: Warn) -> list[Candidate]:
    """Returns the problem's solutions in portable form. Warns of each that must be left out."""
    declared: dict[ProgramPart, frozenset[Verdict]] = {}
    for part in (*problem.references, problem.oracle, *problem.accepted):
        if isinstance(part, ProgramPart):
            declared[part] = _RIGHT
        elif isinstance(part, HookPart) and part is not problem.oracle:
            warn(f"left out the reference {part.name}: it is a hook, and not a program")
    for wrong in problem.known_wrong:
        if wrong.sanitize:
            warn(
                f"left out {problem.name_of(wrong.part)}: it needs a sanitizer, and judges use none"
            )
        else:
            declared[wrong.part] = wrong.verdicts
        if any(rule.cases or rule.points for rule in wrong.expectations):
            title = problem.name_of(wrong.part)
            warn(f"left out what submissions.yaml says of the score or single cases of {title}")

    found = []
    taken: set[str] = set()
    for part, verdicts in declared.items():
        title = problem.name_of(part)
        try:
            program = portable_program(part, problem.include)
            solution = _as_exported_solution(program, _free_name(part, taken), part)
        except NotPortable as reason:
            warn(f"left out {title}: {reason}")
            continue
        solution = replace(solution, is_model=part in problem.references[:1])
        found.append(Candidate(title, solution, verdicts, problem.expected_scores.get(part.path)))
    return found


def _free_name(part: ProgramPart, taken: set[str]) -> str:
    """Returns a unique name for a solution, and adds it to `taken`.

    The format identifies a program by its name without the extension, so a.py and a.cpp clash.
    """
    stem = legal_name(part.home.stem) or "solution"
    suffixed = f"{stem}-{legal_name(part.home.suffix)}".removesuffix("-")
    names = (stem, suffixed, *(f"{stem}-{n}" for n in range(2, len(taken) + 3)))
    name = next(name for name in names if name.lower() not in taken)
    taken.add(name.lower())
    return name


def _as_exported_solution(
    program: PortableProgram, name: str, part: ProgramPart
) -> ExportedSolution:
    """Lays a program out under `name`: as a single file if possible, or else as a folder."""
    if program.language == SCRIPTS and not part.path.is_dir():
        raise NotPortable("it is a script in no language that ojstress knows")
    # A Java file must keep the name of its class.
    if len(program.files) == 1 and program.language not in ("java", SCRIPTS):
        suffix = (
            _PYTHON_SUFFIXES.get(program.language) or language_named(program.language).extensions[0]
        )
        return ExportedSolution(name + suffix, {name + suffix: program.files[program.main]})
    files = dict(program.files)
    if (
        program.language in _PYTHON_SUFFIXES
        and not part.path.is_dir()
        and PYTHON_ENTRY not in files
    ):
        files[PYTHON_ENTRY] = files.pop(program.main)
    return ExportedSolution(name, below(name, files))


def kept_solutions(
    candidates: Sequence[Candidate], results: Sequence[Performance], package: Package, warn: Warn
) -> Iterator[ExportedSolution]:
    """Yields the solutions that behaved on the package as declared. Warns of the others."""
    for candidate, result in zip(candidates, results, strict=True):
        if result.is_excused:
            warn(f"{candidate.title} is placed by what it states, untried: {result.error}")
            failures = tuple(sorted(candidate.verdicts - {Verdict.AC, Verdict.CE}))
        elif surprise := result.error or _verdict_mismatch(candidate, result):
            warn(f"left out {candidate.title}: {_trial_conditions(candidate)}, {surprise}")
            continue
        elif _has_other_score(candidate, result):
            scores = f"it scores {result.score:g}, and not {candidate.score:g}"
            warn(f"left out {candidate.title}: {_trial_conditions(candidate)}, {scores}")
            continue
        else:
            failures = tuple(result.failures)

        if candidate.may_hit_either_limit:
            # problemtools bounds the address space, so there the memory runs out first.
            failures = (*_BLOW_UPS, *failures)
            if package.dialect is Dialect.KATTIS and not result.is_partial:
                warn(
                    f"{candidate.title} may get TLE or MLE, and problemtools wants one verdict; "
                    "it is in run_time_error, so move it if it times out there"
                )

        solution = replace(candidate.exported, failures=failures, is_partial=result.is_partial)
        if candidate.score is not None and package.layout.points:
            # The measured points are preferred, as a declared score is rounded.
            points = result.points or candidate.score * package.layout.points / FULL_SCORE
            solution = replace(solution, stated_points=points)
        yield solution


def _trial_conditions(candidate: Candidate) -> str:
    """Says, for a warning, how the solution was run."""
    is_python = any(name.endswith(".py") for name in candidate.exported.files)
    if is_python and judge_named(JUDGE).language_of(Path("main.py")) is language_named("pypy"):
        return "in the package, and on PyPy as on Kattis"
    return "in the package"


def _verdict_mismatch(candidate: Candidate, result: Performance) -> str | None:
    """Says how the result differs from the declared verdicts, or returns None if it does not."""
    if not result.failures:
        if candidate.is_right and result.is_partial:
            return f"it scores {result.score:g}"
        if not (candidate.is_right or result.is_partial):
            return "it passes every case"
        return None
    if candidate.verdicts & set(result.failures) or _is_marked_down(candidate, result):
        return None
    verdict, case = next(iter(result.failures.items()))
    return f"it gets {verdict} on {case}, and not {' or '.join(sorted(candidate.verdicts))}"


def _has_other_score(candidate: Candidate, result: Performance) -> bool:
    if candidate.score is None or result.score is None:
        return False
    return not math.isclose(candidate.score, result.score, abs_tol=SCORE_ROUNDING)


def _is_marked_down(candidate: Candidate, result: Performance) -> bool:
    """Returns whether a declared WA showed as a partial score, which a package calls AC."""
    return Verdict.WA in candidate.verdicts and result.has_partial_case
