"""Reads a problem folder's problem.yaml. docs/formats.md is its reference."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.errors import ProblemFault, UsageError
from harness.execution.languages import judges
from harness.hooks import Family, Mistake
from harness.problem.cases import corpus_cases
from harness.problem.comparison import RULES, Comparison
from harness.problem.generator_commands import program_generator as program_generator
from harness.problem.generator_commands import split_command
from harness.problem.groups import with_groups
from harness.problem.hook_import import HookImportError, MountError, load_hook
from harness.problem.model import DEFAULT_LIMITS, Generator, HookPart, Part, Problem, ProgramPart
from harness.problem.solutions import contenders_in, known_wrong_in, with_stated_scores
from harness.problem.statement import named_files_in
from harness.problem.strategy_hook import StrategyHook, is_composite, is_strategy
from harness.problem.with_spec import with_spec
from harness.problem.yaml_file import Field, check_format, read_yaml
from harness.settings.limits import MB, MOST_MEMORY_MB, MOST_SECONDS

MANIFEST = "problem.yaml"
FORMAT = 1

_FUNCTION_KEYS = ("shrinker", "mutator", "explainer", "drawing", "picture", "size")
_KEYS = (
    *("format", "name", "time_limit", "memory_limit", "reference_time_limit", "compare"),
    *("tolerance", "references", "generators", "validator", "checker", "oracle", "include"),
    *(
        "spec",
        "completer",
        "judge",
        "input_file",
        "output_file",
        "ignore_case",
        "interactor",
        "output_limit",
        "groups",
        "mistakes",
        *_FUNCTION_KEYS,
    ),
)
_KATTIS_KEYS = {"problem_format_version", "validation", "license", "rights_owner", "uuid", "source"}
"""Keys that show a problem.yaml to be that of an ICPC package, and not ours."""
_INSTEAD_OF_REFERENCES = {"spec", "interactor", "groups"}
"""Any of these makes `references` optional.

With `groups`, cases and answers may be all there is.
"""
_MOST_OUTPUT_MB = 1024
_HOOK = re.compile(r"\w+(\.\w+)*:\w+")
"""A Python hook, as `module:name`. Anything else names a program."""


def load_manifest(folder: Path) -> Problem:
    """Loads the problem in `folder`. Raises UsageError, with the line, for a bad value."""
    top = read_yaml(folder / MANIFEST)
    keys = top.mapping().keys()
    if not keys & {"format", "references"} and keys & {*_KATTIS_KEYS, "limits"}:
        raise UsageError(
            f"{top.path} describes a Kattis/ICPC package, but its tests are missing; "
            "put them in data/ beside it"
        )
    check_format(top, FORMAT)

    only_fixed_cases = not keys & {"generators", "references"} and _has_cases(folder)
    may_lack_references = only_fixed_cases or keys & _INSTEAD_OF_REFERENCES
    required = ["format"]
    if not may_lack_references:
        required.append("references")
    fields = top.mapping(_KEYS, required)
    problem = _Manifest(folder.resolve(), fields).problem()
    if not (problem.references or may_lack_references):
        raise fields["references"].error("references is empty; list at least one solution")

    if groups := fields.get("groups"):
        problem = with_groups(problem, groups, "spec" in fields or bool(problem.generators))
    problem = with_stated_scores(problem)

    can_judge = problem.references or problem.checker or problem.interactor
    if (groups or "spec" not in fields) and not can_judge:
        for case in problem.corpus:
            if not case.answer:
                raise (groups or top).error(f"{case.source} has no answer; add one, or references")
    if "spec" not in fields:
        if completer := fields.get("completer"):
            raise completer.error("a completer completes the cases of a spec; add the key spec")
        return problem
    return with_spec(problem, fields["spec"].text(), folder, f"{folder / MANIFEST}, spec")


def _has_cases(folder: Path) -> bool:
    return bool(corpus_cases(folder / "cases").cases)


class _Manifest:
    """Builds a `Problem` from the keys of a problem.yaml, except its groups and its spec."""

    def __init__(self, root: Path, fields: dict[str, Field]) -> None:
        self._root = root
        self._fields = fields

    def problem(self) -> Problem:
        root, fields = self._root, self._fields
        references = tuple(map(self._part, self._items("references")))
        oracle = self._optional_part("oracle")
        validator = self._optional_part("validator")
        completer = self._optional_part("completer")
        checker = self._optional_part("checker")
        paths = [part.path for part in (*references, oracle) if isinstance(part, ProgramPart)]
        seconds = self._number("time_limit", "seconds", MOST_SECONDS)
        megabytes = self._number("memory_limit", "megabytes", MOST_MEMORY_MB)
        output_mb = self._number("output_limit", "megabytes", _MOST_OUTPUT_MB)

        corpus = corpus_cases(root / "cases")
        ignore_case = self._word("ignore_case", ("true", "false"))

        name = root.name
        if "name" in fields:
            name = " ".join(fields["name"].text().split())
        limits = DEFAULT_LIMITS.stated(seconds, megabytes)
        if output_mb:
            limits = replace(limits, output_bytes=int(output_mb * MB))

        return Problem(
            name=name,
            identity=f"folder:{root}",
            root=root,
            limits=limits,
            reference_seconds=self._number("reference_time_limit", "seconds", MOST_SECONDS),
            comparison=Comparison(
                self._word("compare", RULES) or RULES[0],
                self._number("tolerance", "absolute or relative error", 1),
                ignore_case=ignore_case == "true",
                is_stated="compare" in fields,
            ),
            judge=fields["judge"].word(judges()) if "judge" in fields else None,
            files=named_files_in(fields),
            warnings=corpus.warnings,
            references=references,
            oracle=oracle,
            generators=self._generators(),
            validators=(validator,) if validator else (),
            completer=completer,
            checker=checker,
            interactor=self._interactor(),
            include=tuple(self._path(item, os.path.isdir) for item in self._items("include")),
            corpus=corpus.cases,
            corpus_folder=root / "cases",
            accepted=tuple(map(ProgramPart, contenders_in(root / "solutions", paths))),
            known_wrong=known_wrong_in(root / "solutions" / "wrong"),
            mistakes=self._mistakes(),
            **{key: self._function(fields[key]) for key in _FUNCTION_KEYS if key in fields},
        )

    def _items(self, key: str) -> list[Field]:
        if key not in self._fields:
            return []
        return self._fields[key].items()

    def _number(self, key: str, unit: str, most: float) -> float | None:
        if key not in self._fields:
            return None
        return self._fields[key].number(unit, most)

    def _word(self, key: str, choices: tuple[str, ...]) -> str | None:
        if key not in self._fields:
            return None
        return self._fields[key].word(choices)

    def _optional_part(self, key: str) -> Part | None:
        if key not in self._fields:
            return None
        return self._part(self._fields[key])

    def _interactor(self) -> ProgramPart | None:
        if "interactor" not in self._fields:
            return None
        return ProgramPart(self._path(self._fields["interactor"], os.path.isfile))

    def _path(self, field: Field, exists: Callable[[Path], bool], name: str = "") -> Path:
        """Returns the path that `field`, or else `name` if given, names within the folder."""
        name = name or field.text().strip()
        path = self._root / name.replace("\\", "/")
        if not exists(path):
            raise field.error(f"{name!r} is not in {self._root}; give its path from that folder")
        return Path(os.path.normpath(path))

    def _part(self, field: Field) -> Part:
        name = field.text().strip()
        if _HOOK.fullmatch(name):
            return HookPart(name, self._function(field))
        return ProgramPart(self._path(field, os.path.isfile))

    def _hook(self, field: Field) -> object:
        target = field.text().strip()
        if not _HOOK.fullmatch(target):
            raise field.error(f"{field.label} is {target!r}; name a Python hook, as module:name")
        try:
            return load_hook(self._root, target)
        except (MountError, OSError) as error:
            raise field.error(f"{target}: {error}") from None
        except HookImportError as error:
            raise ProblemFault(f"{field.path}:{field.line}: importing {target}: {error}") from None

    def _function(self, field: Field) -> Any:
        hook = self._hook(field)
        if not callable(hook):
            raise field.error(f"{field.text()} is not a function; name one")
        return hook

    def _mistakes(self) -> tuple[Mistake, ...]:
        field = self._fields.get("mistakes")
        if field is None:
            return ()
        hook = self._hook(field)
        if not (isinstance(hook, list | tuple) and all(isinstance(m, Mistake) for m in hook)):
            raise field.error(f"{field.text()} is not a list of harness.Mistake; name one")
        return tuple(hook)

    def _generators(self) -> tuple[Generator, ...]:
        generators: dict[str, Generator] = {}
        for field in self._items("generators"):
            for generator in self._families(field):
                if generators.setdefault(generator.name, generator) is not generator:
                    raise field.error(f"two families are called {generator.name!r}; rename one")
        return tuple(generators.values())

    def _families(self, field: Field) -> Iterator[Generator]:
        """Yields the families of one item of `generators`.

        That is a program with arguments, or a hook: a function, a Hypothesis strategy, or
        `Family`s.
        """
        if not _HOOK.fullmatch(field.text().strip()):
            try:
                name, arguments = split_command(field.text().strip(), self._root)
            except UsageError as error:
                raise field.error(str(error)) from None
            path = self._path(field, os.path.isfile, name)
            yield program_generator(ProgramPart(path, arguments=arguments))
            return

        hook = self._hook(field)
        name = field.text().strip().rpartition(":")[2]
        if is_composite(hook):
            raise field.error(f"{name} only makes a strategy; name one, such as `cases = {name}()`")
        if is_strategy(hook):
            hook = Family(name, "drawn from a Hypothesis strategy", StrategyHook(hook))
        elif callable(hook):
            hook = Family(name, (hook.__doc__ or "").strip().partition("\n")[0], hook)

        families = hook if isinstance(hook, list | tuple) else [hook]
        for family in families:
            if not (isinstance(family, Family) and family.weight in range(1, 1001)):
                raise field.error(
                    f"{field.text()} must be a function, or a list of harness.Family "
                    "with weights from 1 to 1000"
                )
            part = HookPart(family.name, family.generate)
            yield Generator(family.name, family.description, part, family.weight)
