"""Reads the files in which contestants' tools keep a solution's samples and its problem's rules.

Each tool has a module that returns a `ToolFile` (`tool_file.py`, the place to start). To add one,
list its finder in `_FINDERS` and, if `--case` may name its file, its reader in `_READERS`.
"""

from collections.abc import Callable
from pathlib import Path

from harness.problem.tools.atcoder_tools import atcoder_tools_file
from harness.problem.tools.cargo_compete import cargo_compete_file, read_cargo_compete
from harness.problem.tools.cph import cph_file, read_cph
from harness.problem.tools.fast_olympic import SUFFIXES, fast_olympic_file, read_fast_olympic
from harness.problem.tools.tool_file import ToolFile

_FINDERS = (atcoder_tools_file, cargo_compete_file, cph_file, fast_olympic_file)
_READERS: dict[str, Callable[[Path], ToolFile]] = {
    ".prob": read_cph,
    ".yml": read_cargo_compete,
    **dict.fromkeys(SUFFIXES, read_fast_olympic),
}


def tool_files(solution: Path) -> tuple[ToolFile, ...]:
    """Returns the tools' files that are about `solution`. Where they differ, the earlier wins."""
    files = [find(solution) for find in _FINDERS]
    return tuple(file for file in files if file)


def read_tool_file(path: Path) -> ToolFile | None:
    """Reads a tool's file, or returns None if `path` is not named like one."""
    for ending, read in _READERS.items():
        if path.name.endswith(ending):
            return read(path)
    return None
