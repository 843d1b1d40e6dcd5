"""One program that is a folder of files, as in ICPC packages: its language and its main file."""

import os
import re
from pathlib import Path

from harness.errors import UsageError
from harness.execution.companions.collection import files_below
from harness.execution.languages import EXECUTABLE, SCRIPTS, Language, language_of, languages
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.system.files import read_limited

_MAIN_NAMES = ("__main__", "main", "index")
_STARTS = re.compile(rb"\bmain\s*\(|__main__")


def language_of_folder(folder: Path) -> Language | None:
    """None unless it has a `build` or `run` script, or all its sources are in one language."""
    if any(os.path.isfile(folder / script) for script in ("build", "run")):
        return languages()[SCRIPTS]
    names = {language.name for language in map(language_of, files_below(folder)) if language}
    names -= {EXECUTABLE, *["c"] * ("cpp" in names), *["python"] * ("python2" in names)}
    if len(names) != 1:
        return None
    return languages()[names.pop()]


def sources_in(folder: Path, language: Language) -> list[Path]:
    """The files to compile, of which the first starts the program."""
    if language.name == SCRIPTS:
        return [folder / ("run" if os.path.isfile(folder / "run") else "build")]
    kinds = {language.file, *[languages()["c"].file] * (language.name == "cpp")}
    paths = [p for p in files_below(folder) if (kind := language_of(p)) and kind.file in kinds]
    if not paths:
        raise UsageError(f"{folder}: holds no {language.title} source; check the folder")
    texts = {path: read_limited(path, EXECUTABLE_LIMIT_BYTES, "a source file") for path in paths}
    everything = b"\n".join(texts.values())
    included = set(re.findall(rb'#\s*include\s*"(?:[^"\n]*/)?([^"\n]+)"', everything))
    paths = [path for path in paths if os.fsencode(path.name) not in included] or paths
    imported = set(re.findall(rb"\b(?:import|from)\s+(\w+)", everything))
    top = [path for path in paths if path.parent == folder]
    starting = [path for path in paths if _STARTS.search(texts[path])]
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
