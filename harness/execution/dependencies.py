"""Finds the files outside its folder that a build read, and detects changes to them."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

# A word of a `make` rule, in which a space or a `#` may be escaped.
_WORD = re.compile(r"(?:\\[ #]|\S)+")
# File times come from a clock that may lag by a tick.
_CLOCK_SLACK_NS = 10_000_000


def listed_in(rule: bytes) -> list[str]:
    """Returns the absolute paths in a compiler's dependency file, which is a rule for `make`."""
    words = (re.sub(r"\\([ #])", r"\1", word) for word in _WORD.findall(os.fsdecode(rule)))
    return [word.replace("$$", "$") for word in words if word.startswith("/")]


def of_build(folder: Path, printed: bytes) -> set[str]:
    """Returns the files outside `folder` that a build read.

    Compilers list theirs in `*.d` files. The linker's are in `printed`, the build's standard
    output.
    """
    rules = [rule for rule in folder.glob("*.d") if rule.is_file() and not rule.is_symlink()]
    paths = {path for rule in rules for path in listed_in(rule.read_bytes())}
    paths |= {line.partition("(")[0] for line in os.fsdecode(printed).splitlines()}
    outside = (path for path in paths if path.startswith("/") and os.path.isfile(path))
    return {path for path in outside if not path.startswith(f"{folder}/")}


def named_in(steps: Iterable[Sequence[str]]) -> set[str]:
    """Returns the files that the commands name by absolute path, which no tool may have listed."""
    paths = (path for step in steps for word in step for path in re.findall("/[^:=,]+", word))
    return set(filter(os.path.isfile, paths))


def stamp(path: str | Path) -> str:
    """Returns a string that changes whenever the file does, or "" if it is missing.

    It uses ctime, which moves even if the size and the time of modification are kept.
    """
    try:
        info = os.stat(path)
    except OSError:
        return ""
    return f"{info.st_ino} {info.st_size} {info.st_ctime_ns}"


def unchanged(stamps: Mapping[str, str]) -> bool:
    """Whether each path still has the stamp that is given for it."""
    return all(stamp(path) == old for path, old in stamps.items())


def touched_since(paths: Iterable[str], time_ns: int) -> bool:
    """Whether any of the files may have changed since `time_ns`, or is missing."""
    try:
        return any(os.stat(path).st_ctime_ns > time_ns - _CLOCK_SLACK_NS for path in paths)
    except OSError:
        return True
