"""Picks the solution for `ojstress test`, and finds the problem folder that it lies in, if any."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from harness.errors import UsageError
from harness.problem.discovery.folder import Folder
from harness.problem.loading import BUNDLED, is_problem_folder
from harness.problem.manifest import MANIFEST
from harness.problem.yaml_file import read_yaml_text

_LEVELS_BELOW = 2
"""How many levels of subfolders are searched for a solution."""
_MOST_FOLDERS = 500
"""The most folders searched on one level.

A home folder has far more, and is no place to guess in.
"""
_SOLUTION_FOLDERS = ("solutions", "submissions")


def last_edited(root: Path) -> Path:
    """Returns the newest solution in `root`, or else on the first level below that has any."""
    for level in levels_below(root):
        edited: dict[Path, int] = {}
        for folder in level:
            with suppress(UsageError, OSError):
                edited |= {path: path.stat().st_mtime_ns for path in _solutions_in(folder)}
        if edited:
            return max(edited, key=edited.__getitem__)
    place = "this folder" if root == Path() else root
    raise UsageError(f"found no solution in {place}; name one: ojstress test FILE")


def levels_below(root: Path) -> Iterator[list[Path]]:
    """Yields [`root`], then the folders in it, and then the folders in those."""
    level = [root]
    for _ in range(_LEVELS_BELOW):
        yield level
        below = (path for folder in level for path in folder.glob("[!._]*") if os.path.isdir(path))
        level = list(islice(below, _MOST_FOLDERS))
    yield level


def problem_folder_of(solution: Path) -> Path | None:
    """Returns the problem folder that has `solution` at its top or among its solutions.

    A clone of ojstress does not count: what a user keeps there is rarely for the built-in problem.
    """
    above = Path(os.path.abspath(solution)).parents
    roots = [above[0], *(each.parent for each in above[:2] if each.name in _SOLUTION_FOLDERS)]
    for root in roots:
        if is_problem_folder(root) and root.resolve() != BUNDLED:
            return Path(os.path.relpath(root))
    return None


def _solutions_in(folder: Path) -> list[Path]:
    solutions = Folder(folder).solutions
    if not (folder / MANIFEST).is_file():
        return solutions
    # A manifest's hooks and programs may have any names, so leave out all that it mentions.
    named = re.findall(r"([\w-]+)(?:\.\w+|:\w)", read_yaml_text(folder / MANIFEST))
    return [path for path in solutions if path.stem not in named]
