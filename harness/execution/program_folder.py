"""Finds the language and the main file of a program that is a folder, as in ICPC packages."""

import os
import re
from pathlib import Path

from harness.errors import UsageError
from harness.execution.companions.collection import files_below
from harness.execution.languages import EXECUTABLE, SCRIPTS, Language, language_of, languages
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.system.files import read_limited

_MAIN_NAMES = ("__main__", "main", "index")
_ENTRY_POINT = re.compile(rb"\bmain\s*\(|__main__")


def language_of_folder(folder: Path) -> Language | None:
    """Returns `scripts` for a folder with a `build` or `run` script, or else its sources' language.

    None if it has no sources, or they are in several languages.
    """
    if any(os.path.isfile(folder / script) for script in ("build", "run")):
        return languages()[SCRIPTS]

    names = {language.name for language in map(language_of, files_below(folder)) if language}
    names.discard(EXECUTABLE)
    if "cpp" in names:
        names.discard("c")
    if "python2" in names:
        names.discard("python")  # Only a file with a `#!` line is recognised as Python 2.
    if len(names) != 1:
        return None
    return languages()[names.pop()]


def sources_in(folder: Path, language: Language) -> list[Path]:
    """Returns the files to compile, the main one first. Raises UsageError if that is unclear."""
    if language.name == SCRIPTS:
        if os.path.isfile(folder / "run"):
            return [folder / "run"]
        return [folder / "build"]

    # Languages are compared by their build file's name, which all kinds of Python share.
    build_files = {language.file}
    if language.name == "cpp":
        build_files.add(languages()["c"].file)
    paths = []
    for path in files_below(folder):
        implied = language_of(path)
        if implied and implied.file in build_files:
            paths.append(path)
    if not paths:
        raise UsageError(f"{folder}: holds no {language.title} source; check the folder")

    texts = {path: read_limited(path, EXECUTABLE_LIMIT_BYTES, "a source file") for path in paths}
    everything = b"\n".join(texts.values())
    included = set(re.findall(rb'#\s*include\s*"(?:[^"\n]*/)?([^"\n]+)"', everything))
    # A source that another one includes is not compiled by itself.
    paths = [path for path in paths if os.fsencode(path.name) not in included] or paths

    imported = set(re.findall(rb"\b(?:import|from)\s+(\w+)", everything))
    top = [path for path in paths if path.parent == folder]
    starting = [path for path in paths if _ENTRY_POINT.search(texts[path])]
    # The main file is chosen by the first of these rules that leaves exactly one.
    for candidates in (
        paths,
        *([p for p in top or paths if p.stem.lower() == name] for name in _MAIN_NAMES),
        starting,
        [path for path in top if path.stem == folder.name],
        [path for path in top if os.fsencode(path.stem) not in imported],
    ):
        if len(candidates) == 1:
            return [*candidates, *(path for path in paths if path not in candidates)]
    raise UsageError(
        f"{folder}: cannot tell which of its files starts the program; "
        f"call that one main{paths[0].suffix}"
    )
