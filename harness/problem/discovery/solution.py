"""Which solution `ojstress test` is about, and whether it lies in a problem folder."""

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
_MOST_FOLDERS = 500
"""On one level: a home folder has far more, and is no place to guess in."""
_SOLUTION_FOLDERS = ("solutions", "submissions")


def last_edited(root: Path) -> Path:
    """The newest solution in `root` or, if each problem has a folder of its own, in those."""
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
    """`root`, then the folders in it, then those in them."""
    level = [root]
    for _ in range(_LEVELS_BELOW):
        yield level
        below = (path for folder in level for path in folder.glob("[!._]*") if os.path.isdir(path))
        level = list(islice(below, _MOST_FOLDERS))
    yield level


def problem_folder_of(solution: Path) -> Path | None:
    """The problem folder that has `solution` at its top or among its solutions.

    A clone of ojstress is none: what a user keeps there is rarely for the built-in problem.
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
    # Its hooks and programs may have any names.
    named = re.findall(r"([\w-]+)(?:\.\w+|:\w)", read_yaml_text(folder / MANIFEST))
    return [path for path in solutions if path.stem not in named]
