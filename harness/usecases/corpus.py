"""The use cases of `corpus`: making the cases of a recipe, checking them, and adding one."""

import os
from collections.abc import Iterator
from pathlib import Path

from harness.errors import UsageError
from harness.jury.guard import from_hook, to_hook
from harness.jury.inputs import IllegalInput, admit
from harness.jury.jury import Jury
from harness.jury.stream import valid_inputs
from harness.problem.cases import cases_in
from harness.problem.choice import INSTALLED
from harness.problem.model import Problem
from harness.problem.recipe import (
    EMPTY_RECIPE,
    NAME,
    NAME_RULE,
    RECIPE,
    Entry,
    parse_recipe,
    read_recipe,
    with_entry,
)
from harness.problem.yaml_file import read_yaml_text
from harness.text import suggestion
from harness.trials.crosscheck import check_fixed
from harness.usecases import corpus_store


class WrongEntry(UsageError):
    """A recipe's case is invalid, or its answer is wrong."""


def recipe_path(problem: Problem) -> Path:
    if problem.corpus_folder is None:
        raise UsageError(f"{problem.name} has no {RECIPE}; only a problem.yaml folder keeps one")
    return problem.corpus_folder / RECIPE


def regenerate(jury: Jury, out: Path | None = None) -> tuple[Path, int]:
    """Returns the folder that was written, and the number of cases in it."""
    recipe = recipe_path(jury.problem)
    folder = _writable(out or recipe.parent)
    entries = read_recipe(recipe)
    with corpus_store.locked(folder, writing=True):
        if folder == recipe.parent:
            entries = read_recipe(recipe)  # Another run may have added a case meanwhile.
        corpus_store.replace(folder, _files(jury, entries))
    return folder, len(entries)


def add(jury: Jury, data: bytes, label: str, name: str | None, why: str) -> tuple[str, bool]:
    """Returns the case's name, and whether it is new."""
    recipe = recipe_path(jury.problem)
    folder = _writable(recipe.parent)
    if name is not None and not NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a case; {NAME_RULE}")
    input = admit(jury, data, label).data
    with corpus_store.locked(folder, writing=True):
        text = read_yaml_text(recipe) if recipe.exists() else EMPTY_RECIPE
        entries = parse_recipe(text, recipe)
        for entry in entries:
            if _input(jury, entry) == input:
                return entry.name, False
        taken = {entry.name.casefold() for entry in entries}
        taken |= {path.stem.casefold() for path in folder.iterdir()}
        if name and name.casefold() in taken:
            raise UsageError(f"the corpus already has a case called {name!r}; choose another name")
        name = name or next(n for k in range(1, len(taken) + 2) if (n := f"found-{k}") not in taken)
        text = with_entry(text, recipe, name, why, to_hook(input))
        corpus_store.replace(folder, _files(jury, parse_recipe(text, recipe)), text.encode())
    return name, True


def check(jury: Jury) -> tuple[int, list[str]]:
    """Returns the number of cases, and a line for each thing that is wrong with them."""
    recipe = recipe_path(jury.problem)
    read_recipe(recipe)
    with corpus_store.locked(recipe.parent, writing=False):
        files: dict[str, bytes] = {}
        findings = []
        entries = read_recipe(recipe)
        for entry in entries:
            try:
                files |= _files(jury, [entry])
            except WrongEntry as error:
                findings.append(str(error))
        if not findings:
            findings += corpus_store.drift(recipe.parent, files)
        findings += _strays(jury, recipe.parent, {entry.name for entry in entries})
        return len(entries), findings


def _strays(jury: Jury, folder: Path, names: set[str]) -> Iterator[str]:
    """Cases that were put into the folder by hand are run too, so they must be right too."""
    for case in cases_in(folder, users=True):
        if case.name not in names:
            try:
                check_fixed(jury, case)
            except UsageError as error:
                yield str(error)


def _writable(folder: Path) -> Path:
    if Path(os.path.realpath(folder)).is_relative_to(INSTALLED):
        raise UsageError(
            "the bundled corpus is part of the installed package, which is never written to; "
            "`ojstress init --bundled DIR` makes a copy to work in, and `corpus regen --out DIR` "
            "writes just the cases"
        )
    return folder


def _files(jury: Jury, entries: list[Entry]) -> dict[str, bytes]:
    inputs = [_input(jury, entry) for entry in entries]
    files: dict[str, bytes] = {}
    for entry, input, answer in zip(entries, inputs, jury.agreed_answers(inputs), strict=True):
        pinned = None if entry.answer is None else from_hook(entry.answer)
        if pinned is not None and (difference := jury.rejection(input, pinned, answer)):
            raise WrongEntry(
                f"{entry.place}: the answer of {entry.name} is not the references' "
                f"({difference}); mend one or the other"
            )
        files |= {f"{entry.name}.in": input, f"{entry.name}.out": answer}
    return files


def _input(jury: Jury, entry: Entry) -> bytes:
    if entry.input is not None:
        try:
            return admit(jury, from_hook(entry.input), "input").data
        except IllegalInput as error:
            raise WrongEntry(f"{entry.place}: {entry.name} is invalid: {error}") from None
    generators = {generator.name: generator for generator in jury.problem.generators}
    if entry.family not in generators:
        fix = suggestion(entry.family, generators)
        raise UsageError(f"{entry.place}: there is no family {entry.family!r}; {fix}")
    return valid_inputs(jury, [(generators[entry.family], entry.seed)])[0]
