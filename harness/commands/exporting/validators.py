"""Builds the input and output validators of an ICPC package from a problem's own parts.

Each validator is a `_Bundle`: a program from shipped/, a settings.json that tells it what to call,
and the problem's specs, hooks and programs. The files are stored flat, and the bundle's `build`
script copies them back into a tree and compiles them on the judge.
"""

import json
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from harness.commands.exporting import python_imports
from harness.commands.exporting.shipped.parts import Entry
from harness.commands.exporting.sources import NotPortable, PortableProgram, portable_program
from harness.errors import UsageError
from harness.execution.companions.collection import files_below
from harness.execution.languages import SCRIPTS
from harness.inputs.spec import Spec
from harness.judging.parts.conventions import CONVENTIONS
from harness.problem.comparison import FIRST_LINE, WHITESPACE, Comparison
from harness.problem.exported import Files, Script, below
from harness.problem.groups import spec_of
from harness.problem.model import FixedCase, HookPart, Part, Problem, ProgramPart, ScoreFile
from harness.problem.packages.icpc_layout import Folder, Layout
from harness.problem.packages.icpc_writer import Arguments, Dialect, Package
from harness.settings.budget import Warn

_TREE = "built"
"""The folder in which the `build` script restores a bundle's tree of files."""
_RUN = Script(
    f"""#!/bin/sh
home=$(dirname "$0")/{_TREE}
read -r python < "$home/python"
exec "$python" "$home/main.py" "$@"
""".encode()
)
_CHOOSE_PYTHON = """\
# The problem's own code was tried on Python 3.11 or later, and python3 may be an older PyPy.
for python in python3 python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then break; fi
done
echo "$python" > python"""
_COMPILERS = {
    "c": ["cc -O2"],
    "cpp": ["c++ -O2 -std=gnu++23", "c++ -O2 -std=gnu++20", "c++ -O2 -std=gnu++17"],
}
_GIVES_POINTS = re.compile(
    rb"quitp|\b_pc\s*\(|_points\b|partially correct|[\"']points\b|score(_multiplier)?\.txt"
)
_SPEC_CHECK = "harness.commands.exporting.shipped.spec_check"


def gives_points(problem: Problem) -> bool:
    """Guesses from its source whether the checker or the interactor can give a partial score."""
    for part in (problem.checker, problem.interactor):
        if isinstance(part, ProgramPart):
            if part.path.is_dir():
                paths = files_below(part.path)
            else:
                paths = [part.path]
            if any(_GIVES_POINTS.search(path.read_bytes()) for path in paths):
                return True
    return False


def package_of(problem: Problem, layout: Layout, dialect: Dialect, warn: Warn) -> Package:
    """Builds both validators, and the arguments that each case passes to them."""
    inputs = _InputValidator(problem, warn)
    outputs = _OutputValidator(problem, layout, dialect, warn)
    arguments = {}
    for folder in layout.folders:
        for name, case in folder.cases.items():
            input_arguments = inputs.arguments(case.fixed)
            output_arguments = outputs.arguments(case.fixed, folder)
            arguments[name] = Arguments(input_arguments, output_arguments)
    return Package(dialect, problem, layout, inputs.files(), outputs.files(), arguments)


class _Bundle:
    """A folder with `build` and `run` scripts, one of our shipped programs, and what that calls."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._files: dict[str, bytes | Path] = {}
        self._build_commands: list[str] = []
        self._programs: dict[ProgramPart, str] = {}
        self._specs: dict[str, Entry] = {}

    def add_spec(self, spec: Spec) -> Entry:
        """Adds a spec's file, once, and returns its entry for settings.json."""
        if spec.text not in self._specs:
            name = f"rules-{len(self._specs) + 1}.spec"
            self._files[name] = spec.text.encode().removesuffix(b"\n") + b"\n"
            self._specs[spec.text] = {"spec": name, "at_face_value": spec.at_face_value}
        return self._specs[spec.text]

    def add(self, part: Part) -> Entry:
        """Adds a hook or a program, and returns its entry for settings.json. Raises NotPortable."""
        if isinstance(part, HookPart):
            assert self._problem.root is not None
            module = part.name.partition(":")[0]
            self._files |= below("hooks", python_imports.hook_files(self._problem.root, module))
            return {"hook": part.name}
        program = replace(part, arguments=())
        if program not in self._programs:
            self._programs[program] = self._add_program(program)
        return {"program": self._programs[program], "arguments": list(part.arguments)}

    def _add_program(self, part: ProgramPart) -> str:
        """Adds a program's files and build command, and returns the path of the file to run."""
        program = portable_program(part, self._problem.include)
        folder = f"program-{len(self._programs) + 1}"
        if program.language in _COMPILERS:
            self._build_commands.append(f"(cd {folder} && {_compile_command(program, part.flags)})")
            start = "compiled"
        elif program.language == SCRIPTS:
            if "build" in program.files:
                self._build_commands.append(f"(cd {folder} && ./build)")
            start = "run"
        elif program.language in ("python", "pypy"):
            start = program.main
            # A syntax error exits with 1, and so would pass for a refusal in each run.
            self._build_commands.append(
                f'"$python" -m py_compile {shlex.quote(f"{folder}/{start}")}'
            )
        else:
            language = program.language
            raise NotPortable(f"it is in {language}, and a judge need only run C, C++ and Python 3")
        self._files |= below(folder, program.files)
        return f"{folder}/{start}"

    def files(self, main: str, settings: Entry, warn: Warn) -> Files:
        """Returns the finished bundle. `main` names the shipped program that it runs."""
        files = dict(self._files)
        files["main.py"] = python_imports.portable((python_imports.SHIPPED / main).read_bytes())
        # The input validator imports this module by a string, so it has to be named here.
        modules = [_SPEC_CHECK] if self._specs else []
        files |= python_imports.our_files(files, modules)
        if foreign := python_imports.third_party_imports(files):
            role = main.removesuffix(".py").replace("_", " ")
            warn(f"the {role} imports {', '.join(foreign)}, which the judge may not have")
        files["settings.json"] = json.dumps(settings, indent=2).encode() + b"\n"

        flat, steps = _flattened(files)
        # Compiling once saves each run most of its time.
        steps += [
            f"cd {_TREE}",
            _CHOOSE_PYTHON,
            *self._build_commands,
            '"$python" -m compileall -q harness',
        ]
        build = "\n".join(["#!/bin/sh", "set -e", *steps, ""])
        return {**flat, "build": Script(build.encode()), "run": _RUN}


def _flattened(files: Files) -> tuple[Files, list[str]]:
    """Returns the files under flat ASCII names, and shell commands that restore the tree.

    BAPCtools allows no folder within a program, and the format allows no name outside ASCII.
    """
    flat: dict[str, bytes | Path] = {}
    folders = sorted({os.path.dirname(f"{_TREE}/{name}") for name in files})
    commands = [shlex.join(["mkdir", "-p", folder]) for folder in folders]
    for name in sorted(files):
        plain = re.sub(r"[^A-Za-z0-9_.-]", "_", name.replace("/", "."))
        while plain in flat:
            plain = f"_{plain}"
        flat[plain] = files[name]
        commands.append(shlex.join(["cp", plain, f"{_TREE}/{name}"]))
    return flat, commands


def _compile_command(program: PortableProgram, flags: Sequence[str]) -> str:
    """Returns a shell command that tries each standard in turn, as the judge's may be older."""
    rest = shlex.join([*flags, "-o", "compiled", program.main, *program.others, "-lm"])
    attempts = [f"{compiler} {rest}" for compiler in _COMPILERS[program.language]]
    return "{ " + " ||\n  ".join(attempts) + "; }"


class _InputValidator:
    """One validator for all cases. Its argument names the checks that a case must pass."""

    def __init__(self, problem: Problem, warn: Warn) -> None:
        self._problem = problem
        self._warn = warn
        self._bundle = _Bundle(problem)
        self._left_out: set[Path] = set()
        self._specs = {
            group.name: spec_of(problem, group) for group in problem.groups if group.rules
        }
        self._checks = {"": self._checks_for(problem.spec, problem.validators)}
        """The lists of checks, by the argument that selects each. "" is for no argument."""
        if not self._checks[""]:
            warn("there is no spec or validator to export, so the package's accepts any input")

    def arguments(self, case: FixedCase) -> tuple[str, ...]:
        """Returns the arguments that select this case's checks, registering them if new."""
        problem = self._problem
        spec = self._specs.get(case.group or "", problem.spec)
        validators: Sequence[Part] = problem.validators
        if problem.has_validators_of(case):
            validators = case.validators
        checks = self._checks_for(spec, validators)
        if checks not in self._checks.values():
            self._checks[f"rules-{len(self._checks) + 1}"] = checks
        name = next(name for name, known in self._checks.items() if known == checks)
        if not name:
            return ()
        return (name,)

    def files(self) -> Files:
        return self._bundle.files("input_validator.py", self._checks, self._warn)

    def _checks_for(self, spec: Spec | None, validators: Sequence[Part]) -> list[Entry]:
        checks = []
        if spec:
            checks.append(self._bundle.add_spec(spec))
        for part in validators:
            if isinstance(part, HookPart):
                checks.append(self._bundle.add(part))
            elif part.path not in self._left_out:
                valid = list(CONVENTIONS[part.convention].valid)
                try:
                    checks.append({**self._bundle.add(part), "valid": valid})
                except NotPortable as reason:
                    self._left_out.add(part.path)
                    self._warn(f"left out the validator {part.name}: {reason}")
        return checks


class _OutputValidator:
    """The format's default output validator if it can judge the problem, or else a bundle."""

    def __init__(self, problem: Problem, layout: Layout, dialect: Dialect, warn: Warn) -> None:
        self._problem = problem
        self._dialect = dialect
        self._warn = warn
        self._gives_points = gives_points(problem)
        roles = {"interactor": problem.interactor, "checker": problem.checker}
        self._parts = {role: part for role, part in roles.items() if part}
        self._default_arguments = None
        if not self._parts:
            self._default_arguments = _default_arguments(problem.comparison)
        self._native = next(filter(None, map(_if_native, self._parts.values())), None)
        """The checker or interactor, if it follows ICPC's convention and so needs no adapter."""

        if self._native and len(self._parts) > 1:
            raise UsageError(
                f"{self._native.name} cannot be exported together with another checker"
            )
        if self._gives_points and not layout.points:
            warn("there are no groups with points, so the package refuses a partial score")
        elif self._gives_points and self._native and not self._keeps_scores(layout):
            raise UsageError(
                f"{self._native.name} writes scores on a scale that the package would not have; "
                "use --format plain"
            )

    def _keeps_scores(self, layout: Layout) -> bool:
        """Returns whether the scores that a native checker writes mean the same in the package."""
        scored = [group for group in self._problem.groups if group.points]
        is_absolute = all(group.score_file is not ScoreFile.SHARE_OF_ANSWER for group in scored)
        return is_absolute and layout.scale == 1 and self._dialect is Dialect.ICPC

    def arguments(self, case: FixedCase, folder: Folder) -> tuple[str, ...]:
        if case.checker_arguments is not None:
            return case.checker_arguments
        if self._default_arguments is not None:
            return self._default_arguments
        if self._native:
            return self._native.arguments
        if not (self._gives_points and folder.takes_partial_scores):
            return ()
        if self._dialect is Dialect.ICPC:
            return ("share",)
        return (str(folder.points),)

    def files(self) -> Files:
        if self._default_arguments is not None:
            return {}
        bundle = _Bundle(self._problem)
        settings: Entry = {"comparison": asdict(self._problem.comparison)}
        for role, part in self._parts.items():
            key = "as_it_is" if self._native else role
            try:
                settings[key] = bundle.add(part)
            except NotPortable as reason:
                raise UsageError(
                    f"the {role} {part.name} cannot be exported: {reason}; "
                    "rewrite it, or use --format plain"
                ) from None
        return bundle.files("output_validator.py", settings, self._warn)


def _if_native(part: Part) -> ProgramPart | None:
    if isinstance(part, ProgramPart) and part.convention == "icpc":
        return part
    return None


def _default_arguments(comparison: Comparison) -> tuple[str, ...] | None:
    """Returns the default validator's arguments for `comparison`, or None if it has none for it."""
    by_tokens = comparison.rule in ("tokens", WHITESPACE) or comparison.is_tolerant
    if comparison.rule == FIRST_LINE or not by_tokens:
        return None
    arguments = []
    if not comparison.ignore_case:
        arguments.append("case_sensitive")
    if comparison.rule == WHITESPACE:
        arguments.append("space_change_sensitive")
    for kind, tolerance in (
        ("absolute", comparison.absolute_tolerance),
        ("relative", comparison.relative_tolerance),
    ):
        if tolerance is None:
            tolerance = comparison.tolerance
        if tolerance is not None:
            arguments += [f"float_{kind}_tolerance", repr(tolerance)]
    return tuple(arguments)
