"""Decides which problem a command is about, loads it, and applies the flags to it."""

import filecmp
import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import judge_named
from harness.problem.comparison import FIRST_LINE, Comparison
from harness.problem.draft_marks import MarkKind, of_kind
from harness.problem.generator_commands import generators_for
from harness.problem.hook_import import forget_hooks
from harness.problem.manifest import MANIFEST, load_manifest
from harness.problem.model import Problem, ProgramPart
from harness.problem.packages import is_package, load_package
from harness.problem.testcase_ac import is_testcase_ac, load_testcase_ac
from harness.problem.with_spec import spec_text, with_spec
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.settings.named_files import NamedFiles
from harness.settings.options import ProblemOptions
from harness.system.files import read_limited
from harness.text import as_bytes

_PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = _PACKAGE / "_bundled"
BUNDLED = INSTALLED if INSTALLED.is_dir() else _PACKAGE.parent
"""The built-in problem's folder: inside the package once installed, or else a clone's root."""


@dataclass(frozen=True)
class Chosen:
    """The problem that the options lead to, and whether it was only the default."""

    problem: Problem
    warnings: tuple[str, ...] = ()
    by_default: bool = False
    """Whether nothing pointed to a problem, so that this is the bundled one or a copy of it."""


def choose(options: ProblemOptions, judged: Sequence[Path] = ()) -> Chosen:
    """Loads the problem that `options` name, or else the current folder's, or the bundled one.

    `judged` are the submissions' paths. A problem folder within them is not trusted.
    """
    warnings: list[str] = []
    folder = options.folder
    by_default = False
    if not (folder or options.references or options.interactor):
        if _may_use_current_folder(judged, warnings.append):
            folder = Path()
        else:
            folder = BUNDLED
        by_default = _is_bundled(folder)
    elif not folder and is_problem_folder(Path()) and not _is_bundled(Path()):
        flag = "--ref" if options.references else "--interactor"
        warnings.append(
            f"with {flag}, the problem in this folder is not used; to keep its cases, limits and "
            "checker, add --problem ."
        )

    # With a spec, or with generators and --no-ref, the flags describe a problem of their own.
    if by_default and (options.spec or (options.no_references and options.generators)):
        folder = None
        by_default = False

    if folder:
        problem = load_folder(folder)
    else:
        problem = Problem(_name_from_flags(options), "files")
    problem = overridden(problem, options)
    return Chosen(problem, (*warnings, *problem.warnings), by_default)


def _name_from_flags(options: ProblemOptions) -> str:
    """Returns a name for a problem that is only the files on the command line."""
    if options.references:
        return " and ".join(path.name for path in options.references)
    if options.interactor:
        return options.interactor.name
    if not options.spec:
        return " and ".join(options.generators)
    if os.path.isfile(options.spec):
        return options.spec
    return "the spec"


def is_problem_folder(folder: Path) -> bool:
    """Whether a folder that nobody has named as a problem clearly is one.

    A contestant's correct.cpp is not enough to make it a folder of testcase.ac.
    """
    marked = (folder / "metadata.yaml").exists() or any(folder.glob("correct_*"))
    return (folder / MANIFEST).exists() or is_package(folder) or (marked and is_testcase_ac(folder))


def load_folder(folder: Path) -> Problem:
    """Loads a problem folder of any format. The path of its manifest will do too."""
    if folder.name in (MANIFEST, "problem.xml") and folder.is_file():
        folder = folder.parent
    if folder.suffix.lower() == ".zip" and folder.is_file():
        raise UsageError(f"{folder}: this is an archive; unpack it, and name the folder")
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder; --problem takes a problem folder")

    if is_package(folder):
        return load_package(folder)
    if (folder / MANIFEST).exists():
        if folder.resolve() != BUNDLED:
            forget_hooks(folder.resolve())  # They may have been edited since an earlier call.
        problem = load_manifest(folder)
        # It stays the same problem when ojstress is installed anew, somewhere else.
        if problem.root == BUNDLED:
            return replace(problem, identity="bundled")
        return problem
    if is_testcase_ac(folder):
        return load_testcase_ac(folder)
    raise UsageError(
        f"{folder}: has no {MANIFEST}, problem.xml or correct_* file of testcase.ac; "
        "`ojstress init DIR` makes a problem folder"
    )


def overridden(problem: Problem, options: ProblemOptions) -> Problem:
    """Returns `problem` with every option applied, except the folder."""
    for folder in options.include:
        if not folder.is_dir():
            raise UsageError(f"{folder}: no such folder; --include takes a folder of headers")

    problem = _with_references_and_generators(problem, options)
    problem = _with_comparison(problem, options)
    limits = problem.limits.stated(options.time_limit, options.memory_limit_mb)
    problem = replace(problem, limits=limits)
    if options.judge:
        problem = replace(problem, judge=judge_named(options.judge).name)
    problem = replace(
        problem,
        files=NamedFiles(
            options.input_file or problem.files.input, options.output_file or problem.files.output
        ),
        reference_seconds=options.reference_time_limit or problem.reference_seconds,
        include=(*options.include, *problem.include),
    )
    if options.time_limit:
        problem = replace(problem, time_limit_rule=None)
    if options.validator:
        problem = replace(problem, validators=(ProgramPart(options.validator),))
    if options.completer:
        problem = replace(problem, completer=ProgramPart(options.completer))
    if options.interactor:
        problem = replace(problem, interactor=ProgramPart(options.interactor))

    if options.completer and not (options.spec or problem.spec):
        raise UsageError(
            f"{options.completer}: a completer completes the cases of a spec, and there is none; "
            "give --spec"
        )
    if options.spec is not None:
        identity = _extended_identity(problem.identity, [as_bytes(spec_text(options.spec)[0])])
        problem = with_spec(replace(problem, identity=identity), options.spec)
        problem = replace(problem, warnings=(*_guess_warnings(problem), *problem.warnings))
    if problem.comparison.rule == FIRST_LINE and problem.spec and not problem.spec.has_tests:
        problem = replace(problem, comparison=replace(problem.comparison, is_one_test=True))
    return problem


def _guess_warnings(problem: Problem) -> list[str]:
    """Warns of the spec's first line that is marked `guess`.

    A guess rests on a few samples, so a pass within it says little.
    """
    fix = "hold it to the statement, and delete the mark"
    guesses = of_kind(MarkKind.GUESS, problem.draft_marks)
    return [f"{mark.place}: this line is still marked `guess`; {fix}" for mark in guesses[:1]]


def _with_references_and_generators(problem: Problem, options: ProblemOptions) -> Problem:
    if options.no_references and options.references:
        raise UsageError("--ref and --no-ref contradict each other; choose one")
    references = tuple(map(ProgramPart, options.references))
    generators = generators_for(options.generators)
    if references or options.no_references:
        problem = replace(problem, references=references, oracle=None)
    if not (references or generators):
        return problem

    contents: list[bytes] = []
    for part in (*references, *(generator.part for generator in generators)):
        assert isinstance(part, ProgramPart)
        contents.append(read_limited(part.path, EXECUTABLE_LIMIT_BYTES, "a program"))
        contents += map(as_bytes, part.arguments)
    identity = _extended_identity(problem.identity, contents)
    return replace(problem, identity=identity, generators=generators or problem.generators)


def _with_comparison(problem: Problem, options: ProblemOptions) -> Problem:
    """Applies --checker, --compare, --tolerance and --ignore-case."""
    compares = options.compare or options.tolerance or options.ignore_case
    takes_tolerance = options.compare in (None, "tokens", FIRST_LINE)
    if (options.checker and compares) or (options.tolerance and not takes_tolerance):
        if options.compare or options.tolerance:
            raise UsageError("--checker, --compare and --tolerance are separate rules; choose one")
        raise UsageError("--ignore-case does not bear on a --checker; choose one")

    comparison = problem.comparison
    if options.checker:
        return problem.with_rule(comparison, ProgramPart(options.checker))
    if (options.compare or comparison.rule) == FIRST_LINE:
        # It says which lines count, so the problem's own rules for numbers and case still hold.
        comparison = replace(comparison, rule=FIRST_LINE)
        if options.tolerance:
            comparison = Comparison(FIRST_LINE, options.tolerance, comparison.ignore_case)
    elif options.compare or options.tolerance:
        ignores_case = comparison.ignore_case and not options.compare
        comparison = Comparison(
            options.compare or "tokens",
            options.tolerance,
            ignores_case,
            is_stated=bool(options.compare),
        )
    if options.ignore_case:
        comparison = replace(comparison, ignore_case=True)
    if compares:
        return problem.with_rule(comparison, None)
    return problem


def _extended_identity(identity: str, contents: Sequence[bytes]) -> str:
    """Returns `identity` with a hash of `contents` appended."""
    digest = hashlib.sha256(b"\0".join(contents)).hexdigest()
    return f"{identity}:{digest}"


def _may_use_current_folder(judged: Sequence[Path], warn: Callable[[str], None]) -> bool:
    """Whether the current folder is a problem that may be used without --problem."""
    here = Path.cwd()
    if not is_problem_folder(Path()) or here == BUNDLED:
        return False
    if any(here.is_relative_to(os.path.realpath(path)) for path in judged):
        warn(
            "the problem in this folder is ignored: it lies in a folder being judged, and its "
            "code would run unconfined. If you trust it, give --problem ."
        )
        return False
    if judged and not os.path.exists(MANIFEST) and is_testcase_ac(here):
        warn("this is a testcase.ac folder; to use it as the problem, give --problem .")
        return False
    return True


def _is_bundled(folder: Path) -> bool:
    """Whether the folder is the bundled problem, or a copy of it as in a clone of ojstress."""
    own = folder / MANIFEST
    return own.exists() and filecmp.cmp(own, BUNDLED / MANIFEST, shallow=False)
