"""`corpus regen`, `corpus check` and `corpus add`, and helpers for the other corpus commands.

A corpus is a folder of NAME.in and NAME.out files. Its recipe, recipe.yaml, says how each input is
made (as text, from a file, or from a family and a seed) and why it is there.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count
from pathlib import Path

from harness.commands.corpora import corpus_store
from harness.commands.preparing.select_problem import load_problem
from harness.commands.verifying.cross_check import check_fixed
from harness.errors import IllegalInput, UsageError
from harness.judging.cases.files import admit, load_input, read_input
from harness.judging.cases.generating import valid_inputs
from harness.judging.jury.jury import Jury, open_jury
from harness.judging.parts.hook_calls import from_hook, to_hook
from harness.problem.cases import corpus_cases
from harness.problem.groups import broken_rule, groups_named, open_rules, ungrouped_warning
from harness.problem.loading import INSTALLED
from harness.problem.manifest import MANIFEST
from harness.problem.model import FixedCase, Problem
from harness.problem.recipe import (
    EMPTY_RECIPE,
    NAME,
    NAME_RULE,
    RECIPE,
    Entry,
    read_recipe,
    with_entry,
)
from harness.problem.strategy_hook import is_drawn
from harness.problem.yaml_file import read_yaml_text
from harness.settings.budget import Warn
from harness.settings.options import ProblemOptions
from harness.system.folder_writes import finish_killed_writes, locked, uninterrupted
from harness.text import suggestion

_INLINE_BYTES = 10_000
"""An added input up to this size is written into the recipe. A larger one stays in its file."""


class WrongEntry(UsageError):
    """A recipe's case is invalid, breaks its group's rules, or has a wrong answer."""


def recipe_path(problem: Problem) -> Path:
    if problem.corpus_folder is None:
        raise UsageError(f"{problem.name} has no {RECIPE}; only a problem.yaml folder keeps one")
    return problem.corpus_folder / RECIPE


def jury_for(options: ProblemOptions, warn: Warn) -> AbstractContextManager[Jury]:
    """Opens a jury on the chosen problem. Raises UsageError if it cannot have a recipe."""
    problem = load_problem(options, warn)
    finish_killed_writes(recipe_path(problem).parent)
    for warning in open_rules(problem):
        warn(warning)
    return open_jury(problem)


def regenerate(jury: Jury, out: Path | None, done: Callable[[Path, int], None]) -> None:
    """Rebuilds the corpus from its recipe, in `out` if that is given.

    Calls `done` with the folder and the number of cases. Ctrl-C cannot come between the write and
    that call.
    """
    recipe = recipe_path(jury.problem)
    folder = writable(out or recipe.parent)
    entries = read_recipe(recipe)
    with locked(folder, writing=True):
        if folder == recipe.parent:
            entries = read_recipe(recipe)  # Another run may have added a case meanwhile.
        files = _files_for_entries(jury, entries)
        with uninterrupted():
            corpus_store.replace(folder, files)
            done(folder, len(entries))


def add(
    jury: Jury, file: str, name: str | None, why: str, done: Callable[[str, bool], None], warn: Warn
) -> None:
    """Validates the input in `file`, answers it, and adds it to the corpus unless it is there.

    Calls `done` with the case's name and whether it is new. Ctrl-C cannot come between the write
    and that call.
    """
    recipe = recipe_path(jury.problem)
    folder = writable(recipe.parent)
    if name is not None and not NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a case; {NAME_RULE}")
    input = admit(jury, read_input(Path(file)), file).data

    with locked(folder, writing=True):
        # A subtask's case may serve a wider group too, so only its own group counts as having it.
        wanted_groups = []
        if name:
            wanted_groups = groups_named(jury.problem, name)
        for entry in _entries_if_any(recipe):
            if wanted_groups and wanted_groups != groups_named(jury.problem, entry.name):
                continue
            if _input_for_entry(jury, entry) == input:
                done(entry.name, False)
                return

        name = name or free_name(folder, "found")
        _check_group(jury.problem, name, input, file)
        (answer,) = _answers(jury, [input])
        with uninterrupted():
            keep(folder, input, answer, why, name)
            done(name, True)
    if warning := ungrouped_warning(jury.problem, [name]):
        warn(warning)


def _entries_if_any(recipe: Path) -> list[Entry]:
    if not recipe.exists():
        return []
    return read_recipe(recipe)


def _check_group(problem: Problem, name: str, input: bytes, file: str) -> None:
    """Raises an error if `name` matches two groups, or `input` breaks its group's rules."""
    groups = groups_named(problem, name)
    if len(groups) > 1:
        both = f"{groups[0].name!r} and {groups[1].name!r}"
        raise UsageError(f"{name} would be in the groups {both}; choose a --name that fits one")
    if broken := broken_rule(problem, name, input):
        raise IllegalInput(f"{file}: {broken}")


def free_name(folder: Path, stem: str) -> str:
    """Returns the first of STEM-1, STEM-2, … that is not part of any case's name in `folder`.

    The caller must have locked `folder`.
    """
    taken = "\n".join(taken_names(folder))
    names = (f"{stem}-{number}" for number in count(1))
    # `full-hardened-1` takes `hardened-1`, so that the next name is free in any group.
    return next(name for name in names if not re.search(rf"{re.escape(name)}(?!\d)", taken))


def taken_names(folder: Path) -> set[str]:
    """Returns the casefolded names of the recipe's entries and of the files in `folder`."""
    entries = _entries_if_any(folder / RECIPE)
    names = [entry.name for entry in entries] + [path.stem for path in folder.iterdir()]
    return {name.casefold() for name in names}


def keep(folder: Path, input: bytes, answer: bytes, why: str, name: str) -> None:
    """Adds one case to the recipe and the files in `folder`, which the caller must have locked."""
    recipe = folder / RECIPE
    if recipe.exists():
        text = read_yaml_text(recipe)
    else:
        text = EMPTY_RECIPE
    if name.casefold() in taken_names(folder):
        raise UsageError(f"the corpus already has a case called {name!r}; choose another name")

    inline = None
    if len(input) <= _INLINE_BYTES:
        inline = to_hook(input)
    text = with_entry(text, recipe, name, why, inline)
    files = {f"{name}.in": input, f"{name}.out": answer}
    corpus_store.replace(folder, files, text.encode(), adding=True)


def findings(jury: Jury) -> tuple[int, list[str]]:
    """Checks the corpus. Returns the number of cases, and one line for each fault found."""
    recipe = recipe_path(jury.problem)
    read_recipe(recipe)  # Reports a missing or broken recipe before the folder is locked.
    with locked(recipe.parent, writing=False):
        files: dict[str, bytes] = {}
        found = []
        entries = read_recipe(recipe)
        for entry in entries:
            try:
                files |= _files_for_entries(jury, [entry])
            except WrongEntry as error:
                found.append(str(error))
        if not found:
            found += corpus_store.drift(recipe.parent, files)
        found += _stray_case_faults(jury, recipe.parent, {entry.name for entry in entries})
        return len(entries), found


def _stray_case_faults(jury: Jury, folder: Path, names: set[str]) -> Iterator[str]:
    """Yields the faults of cases that are in the folder but not in the recipe. They are run too."""
    for case in corpus_cases(folder).cases:
        if case.name not in names:
            try:
                check_fixed(jury, replace(case, users=True))
                _require_rules_kept(jury, case)
            except UsageError as error:
                yield str(error)


def check_can_grow(problem: Problem, warn: Warn) -> None:
    """Raises UsageError unless new cases can be made, answered and held to their groups' rules."""
    if not problem.generators:
        raise UsageError(f"{problem.name} has no way to make new cases; give --spec or --gen")
    if not (problem.references or problem.interactor):
        raise UsageError(f"{problem.name} has no reference to answer new cases; give --ref")
    for warning in open_rules(problem):
        warn(warning)


def require_sound_cases(jury: Jury) -> None:
    """Raises an error if an unofficial case has a wrong answer, or breaks its group's rules."""
    for case in jury.problem.corpus:
        if case.official:
            continue
        if jury.problem.references:
            check_fixed(jury, replace(case, users=True))
        _require_rules_kept(jury, case)


def _require_rules_kept(jury: Jury, case: FixedCase) -> None:
    if not any(group.rules for group in groups_named(jury.problem, case.name)):
        return  # Loading the input would validate it once more.
    if broken := broken_rule(jury.problem, case.name, load_input(jury, case)):
        raise WrongEntry(f"{case.source}: {broken}")


def writable(folder: Path) -> Path:
    """Returns `folder`, or raises UsageError if it lies within the installed package."""
    if Path(os.path.realpath(folder)).is_relative_to(INSTALLED):
        raise UsageError(
            "the bundled corpus is part of the installed package, which is never written to; "
            "`ojstress init --bundled DIR` makes a copy to work in, and `corpus regen --out DIR` "
            "writes just the cases"
        )
    return folder


def _answers(jury: Jury, inputs: list[bytes]) -> list[bytes]:
    problem = jury.problem
    if problem.references:
        return [jury.references.answer_for_corpus(input) for input in inputs]
    if problem.interactor:
        return [b""] * len(inputs)
    raise UsageError(
        f"{problem.name} has no reference to answer a recipe's cases; add references to {MANIFEST}"
    )


def _files_for_entries(jury: Jury, entries: list[Entry]) -> dict[str, bytes]:
    """Returns the entries' NAME.in and NAME.out contents. Raises WrongEntry for a bad entry."""
    inputs = [_input_for_entry(jury, entry) for entry in entries]
    for entry, input in zip(entries, inputs, strict=True):
        if broken := broken_rule(jury.problem, entry.name, input):
            raise WrongEntry(f"{entry.place}: {broken}")

    files: dict[str, bytes] = {}
    for entry, input, answer in zip(entries, inputs, _answers(jury, inputs), strict=True):
        if entry.answer is not None:
            difference = jury.check(input, from_hook(entry.answer), answer)
            if difference:
                raise WrongEntry(
                    f"{entry.place}: the answer of {entry.name} is not the references' "
                    f"({difference}); mend one or the other"
                )
        files |= {f"{entry.name}.in": input, f"{entry.name}.out": answer}
    return files


def _input_for_entry(jury: Jury, entry: Entry) -> bytes:
    """Returns an entry's validated input: read from its text or its file, or generated."""
    if not entry.family:
        if entry.file:
            data = read_input(entry.file)
        else:
            data = from_hook(entry.input)
        try:
            return admit(jury, data, entry.file or "input").data
        except IllegalInput as error:
            raise WrongEntry(f"{entry.place}: {entry.name} is invalid: {error}") from None

    generators = {generator.name: generator for generator in jury.problem.generators}
    if entry.family not in generators:
        fix = suggestion(entry.family, generators)
        raise UsageError(f"{entry.place}: there is no family {entry.family!r}; {fix}")
    family = generators[entry.family]
    if family.from_spec or is_drawn(family.part):
        raise UsageError(
            f"{entry.place}: {entry.family} comes from a spec or a strategy, whose cases may "
            f"change with a release; keep the input itself: `ojstress gen {entry.family} "
            f"--seed {entry.seed} | ojstress corpus add -`"
        )
    return valid_inputs(jury, [(family, entry.seed)])[0]
