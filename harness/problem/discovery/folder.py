"""Sorts the programs in one folder into solutions and their parts, such as generators."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import EXECUTABLE, language_of
from harness.problem.case_names import natural_order
from harness.problem.discovery.names import (
    Claim,
    Owners,
    PartKind,
    PartName,
    is_tool,
    name_of,
    part_name,
)
from harness.problem.tools.cph import checker_names
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import read_limited

_MAY_REPEAT = (PartKind.REFERENCE, PartKind.GENERATOR)
"""The kinds of part that a solution may have several of."""
_ONE_PROBLEM_MARKS = ("statement.yaml", "metadata.json")
"""Files that show a folder to hold one problem. `ojstress listen` and atcoder-tools write them."""
_READS_ARGUMENTS = re.compile(r"testlib|\bargv\b|\bargs\b|os\.Args")


@dataclass(frozen=True)
class FoundParts:
    """A solution's parts, with a warning about each that may or may not be its own."""

    paths: Mapping[PartKind, tuple[Path, ...]]
    warnings: tuple[str, ...]


class Folder:
    """A folder that holds one problem or a whole contest."""

    def __init__(self, path: Path) -> None:
        self.files = _files_in(path)
        languages = {file: language_of(file) for file in self.files}
        sources = [file for file, each in languages.items() if each and each.name != EXECUTABLE]
        stems = {file.stem for file in sources}
        # Specs and executables may be parts too. But `gen` beside `gen.cpp` may be a stale build.
        others = [
            file
            for file, language in languages.items()
            if (language and file.stem not in stems) or file.suffix.lower() == ".spec"
        ]

        names = {name_of(file) for file in sources if not part_name(file)}
        self.parts: dict[Path, PartName] = {}
        for file in (*sources, *others):
            if name := part_name(file, names):
                self.parts[file] = name

        checkers = checker_names(path)
        self.solutions = [
            file
            for file in sources
            if not (file in self.parts or is_tool(file) or file.name in checkers)
        ]
        self._is_one_problem = any((path / mark).exists() for mark in _ONE_PROBLEM_MARKS)

    def owners(self, solution: Path) -> Owners:
        if self._is_one_problem:
            return Owners(solution, ())
        return Owners(solution, [each for each in self.solutions if each.name != solution.name])

    def parts_for(self, solution: Path, kinds: Collection[PartKind]) -> FoundParts:
        """Returns the solution's parts of these kinds.

        Raises UsageError if two files could each be a part that it can have only one of.
        """
        owners = self.owners(solution)
        paths: dict[PartKind, tuple[Path, ...]] = {}
        warnings: list[str] = []
        for kind in kinds:
            claimed: dict[Claim, list[Path]] = {claim: [] for claim in Claim}
            for file, name in self.parts.items():
                if name.kind is kind and file.name != solution.name and not _is_test_loop(file):
                    claimed[owners.claim(name.words, name.described)].append(file)
            own, unnamed = claimed[Claim.OWN], claimed[Claim.UNNAMED]

            # Beside other problems, only a file that is named for this solution is taken.
            if owners.rivals:
                taken = own
                doubtful = unnamed
                doubt = f"could be for {solution.name} or for {owners.rivals[0].name}"
            else:
                if kind is PartKind.GENERATOR:
                    taken = own + unnamed
                else:
                    taken = own or unnamed
                doubtful = claimed[Claim.DOUBTFUL]
                doubt = f"is not named for {solution.name}"

            if len(taken) > 1 and kind not in _MAY_REPEAT:
                raise UsageError(
                    f"{taken[0]} and {taken[1]} could each be the {kind.name.lower()} "
                    f"of {solution.name}; choose one with {kind.value}"
                )
            paths[kind] = tuple(taken)
            if not taken:
                warnings += (_left_out(file, doubt, kind) for file in doubtful)
        return FoundParts(paths, tuple(warnings))


def _files_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if os.path.isfile(entry)]
    except OSError as error:
        raise UsageError(f"{folder}: cannot be read: {error.strerror}") from None
    # Editors keep their locks and backups as `.#a.py`, `#a.py#` and `gen.sh~`.
    shown = (name for name in names if name[0] not in ".#" and name[-1] != "~")
    return [folder / name for name in sorted(shown, key=natural_order)]


def _is_test_loop(file: Path) -> bool:
    """Whether a file named `check` is a script that compares two programs, and no checker.

    Polygon's checkers have that name too, but a checker reads its arguments.
    """
    if file.stem.lower() != "check":
        return False
    text = decode(read_limited(file, EXECUTABLE_LIMIT_BYTES, "a program")).text
    return not _READS_ARGUMENTS.search(text)


def _left_out(file: Path, doubt: str, kind: PartKind) -> str:
    return f"{file.name} {doubt}, so it is left out; to use it, give {kind.value} {file}"
