"""Which problem a command is about."""

import filecmp
import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.source import EXECUTABLE_LIMIT_BYTES
from harness.files import read_limited
from harness.limits import MB
from harness.problem.comparison import Comparison
from harness.problem.manifest import MANIFEST, KattisPackage, load_manifest, program_generator
from harness.problem.model import Generator, Problem, ProgramPart
from harness.problem.testcase_ac import is_testcase_ac, load_testcase_ac

_PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = _PACKAGE / "_bundled"
BUNDLED = INSTALLED if INSTALLED.is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Choice:
    """What the user has said about the problem. Anything given overrides the folder's own."""

    folder: Path | None = None
    references: tuple[Path, ...] = ()
    generators: tuple[Path, ...] = ()
    validator: Path | None = None
    checker: Path | None = None
    include: tuple[Path, ...] = ()
    compare: str | None = None
    tolerance: float | None = None
    time_limit: float | None = None
    memory_limit_mb: float | None = None
    reference_time_limit: float | None = None


@dataclass(frozen=True)
class Chosen:
    problem: Problem
    warnings: tuple[str, ...] = ()
    by_default: bool = False
    """Nothing pointed to a problem, so this is the bundled one, or its copy in a clone."""


def choose(choice: Choice, judged: Sequence[Path] = ()) -> Chosen:
    """`judged` are the submissions' paths: a problem folder within them is not trusted."""
    if choice.folder:
        chosen = Chosen(load_folder(choice.folder))
    elif choice.references:
        chosen = Chosen(Problem(" and ".join(path.name for path in choice.references), "files"))
    else:
        chosen = _current_or_bundled(judged)
    return replace(chosen, problem=overridden(chosen.problem, choice))


def load_folder(folder: Path) -> Problem:
    if folder.name == MANIFEST and folder.is_file():
        folder = folder.parent
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder; --problem takes a problem folder")
    if (folder / MANIFEST).exists():
        problem = load_manifest(folder)
        # It stays the same problem when ojstress is installed anew, somewhere else.
        return replace(problem, identity="bundled") if problem.root == BUNDLED else problem
    if is_testcase_ac(folder):
        return load_testcase_ac(folder)
    raise UsageError(
        f"{folder}: has neither a {MANIFEST} nor testcase.ac's correct_* files; "
        "`ojstress init DIR` makes a problem folder"
    )


def overridden(problem: Problem, choice: Choice) -> Problem:
    for folder in choice.include:
        if not folder.is_dir():
            raise UsageError(f"{folder}: no such folder; --include takes a folder of headers")
    if choice.references or choice.generators:
        files = (*choice.references, *choice.generators)
        contents = [read_limited(path, EXECUTABLE_LIMIT_BYTES, "a program") for path in files]
        digest = hashlib.sha256(b"\0".join(contents)).hexdigest()
        problem = replace(problem, identity=f"{problem.identity}:{digest}")
    if choice.references:
        references = tuple(map(ProgramPart, choice.references))
        problem = replace(problem, references=references, oracle=None)
    if choice.compare or choice.tolerance:
        if choice.checker or (choice.tolerance and choice.compare not in (None, "tokens")):
            raise UsageError("--checker, --compare and --tolerance are separate rules; choose one")
        comparison = Comparison(choice.compare or "tokens", choice.tolerance)
        problem = replace(problem, comparison=comparison, checker=None)
    limits = problem.limits.with_time(choice.time_limit or problem.limits.cpu_seconds)
    if choice.memory_limit_mb:
        limits = replace(limits, memory_bytes=int(choice.memory_limit_mb * MB))
    return replace(
        problem,
        limits=limits,
        reference_seconds=choice.reference_time_limit or problem.reference_seconds,
        generators=_generators(choice.generators) or problem.generators,
        validator=ProgramPart(choice.validator) if choice.validator else problem.validator,
        checker=ProgramPart(choice.checker) if choice.checker else problem.checker,
        include=(*choice.include, *problem.include),
    )


def _generators(paths: Sequence[Path]) -> tuple[Generator, ...]:
    generators = [program_generator(ProgramPart(path)) for path in dict.fromkeys(paths)]
    if len({generator.name for generator in generators}) == len(generators):
        return tuple(generators)
    return tuple(
        replace(generator, name=str(path))
        for generator, path in zip(generators, dict.fromkeys(paths), strict=True)
    )


def _current_or_bundled(judged: Sequence[Path]) -> Chosen:
    here = Path.cwd()
    warnings: tuple[str, ...] = ()
    if os.path.exists(MANIFEST) and here != BUNDLED:
        if any(here.is_relative_to(os.path.realpath(path)) for path in judged):
            warnings = (
                f"./{MANIFEST} is ignored: it lies in a folder being judged, and its code would "
                "run unconfined. If you trust it, give --problem .",
            )
        else:
            try:
                is_copy = filecmp.cmp(MANIFEST, BUNDLED / MANIFEST, shallow=False)
                return Chosen(load_folder(Path()), by_default=is_copy)
            except KattisPackage as error:
                warnings = (str(error),)
    elif os.path.exists("metadata.yaml") and is_testcase_ac(here):
        warnings = ("this is a testcase.ac folder; to use it as the problem, give --problem .",)
    return Chosen(load_folder(BUNDLED), warnings, by_default=True)
