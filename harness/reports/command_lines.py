"""Builds commands for the reader to paste into a shell. All results are escaped for display."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from harness.results.stress import CostProfile, Report, Result, Role
from harness.settings.options import Flag
from harness.text import visible

_GENERATING_FLAGS = ("--gen", "--spec", "--completer", "--validator")
_REFERENCE_FLAGS = ("--ref", "--ref-time-limit", "--no-ref")
_FAMILY_FLAGS = ("--problem", "--spec", "--completer")
"""The flags that `ojstress gen` needs to find the same families again."""


def replay(report: Report, result: Result) -> str | None:
    """Returns a command that runs the failing case again, or None if there is no such command."""
    example = result.counterexample
    program = Path(result.submission)
    if example is None:
        return None
    if report.command == "test":  # It tries the last failure first.
        return " ".join(["ojstress test", path_word(program), *_words(report.flags)])
    if example.path is None:
        return None
    if result.role is not Role.SUBMISSION and report.problem and report.problem.root:
        program = report.problem.root / program

    flags = list(report.flags)
    if report.command == "stress":  # The saved case is known to be valid.
        unneeded: tuple[str, ...] = _GENERATING_FLAGS
        if not example.answered:
            unneeded += _REFERENCE_FLAGS
        flags = [flag for flag in flags if flag[0] not in unneeded]
        if not (example.answered or any(flag[0] == "--interactor" for flag in flags)):
            flags.append(("--no-ref",))
    words = ["ojstress judge", path_word(program), "--case", path_word(example.path)]
    return " ".join([*words, *_words(flags)])


def remake(report: Report, profile: CostProfile | None) -> str | None:
    """Returns a labelled line on how to generate a large input again, or None if unknown."""
    if not (profile and profile.made_by):
        return None
    if not profile.made_by.startswith("gen "):
        return f"made by: {visible(profile.made_by)}"
    return f"make it: {_gen_command(report, profile.made_by)}"


def input_source(report: Report, origin: str) -> str:
    """Returns an "input: ..." line with the case's origin, as a command if it was generated."""
    if origin.startswith("gen "):
        source = _gen_command(report, origin)
    else:
        source = visible(origin)
    return f"input: {source}"


def _gen_command(report: Report, origin: str) -> str:
    flags = []
    if report.problem:
        flags = [flag for flag in report.problem.flags if flag[0] in _FAMILY_FLAGS]
    return " ".join(["ojstress", visible(origin), *_words(flags)])


def path_word(path: Path) -> str:
    """Returns a path as one shell word, with the home folder shortened to `~`."""
    home = Path(os.path.expanduser("~"))
    if path.is_relative_to(home) and home != home.parent:
        return f"~/{_quoted(str(path.relative_to(home)))}"
    word = str(path)
    if word.startswith("-") and word != "-":  # It would be taken for a flag.
        word = f"./{word}"
    return _quoted(word)


def _words(flags: Iterable[Flag]) -> list[str]:
    return [_quoted(word) for flag in flags for word in flag]


def _quoted(word: str) -> str:
    """Quotes a word for a shell, as $'...' if it has characters that are unsafe to show."""
    if visible(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(map(_escaped, os.fsencode(word))) + "'"


def _escaped(byte: int) -> str:
    char = chr(byte)
    if " " <= char <= "~" and char not in "'\\":
        return char
    return f"\\x{byte:02x}"
