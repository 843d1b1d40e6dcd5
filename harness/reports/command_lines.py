"""Commands for the reader to paste into a shell. All that is returned is safe to show."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from harness.results.stress import CostProfile, Report, Result, Role
from harness.settings.options import Flag
from harness.text import visible

_MAKE_CASES = ("--gen", "--spec", "--completer", "--validator")
_ANSWER_CASES = ("--ref", "--ref-time-limit", "--no-ref")
_NAME_FAMILIES = ("--problem", "--spec", "--completer")


def replay(report: Report, result: Result) -> str | None:
    """A command that runs the failing case again."""
    example, program = result.counterexample, Path(result.submission)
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
        unneeded = _MAKE_CASES if example.answered else _MAKE_CASES + _ANSWER_CASES
        flags = [flag for flag in flags if flag[0] not in unneeded]
        if not (example.answered or any(flag[0] == "--interactor" for flag in flags)):
            flags.append(("--no-ref",))
    words = ["ojstress judge", path_word(program), "--case", path_word(example.path)]
    return " ".join([*words, *_words(flags)])


def remake(report: Report, profile: CostProfile | None) -> str | None:
    """How to get a large input again, with a label."""
    if not (profile and profile.made_by):
        return None
    if not profile.made_by.startswith("gen "):
        return f"made by: {visible(profile.made_by)}"
    return f"make it: {_gen_command(report, profile.made_by)}"


def input_source(report: Report, origin: str) -> str:
    """Where an input comes from, with a label."""
    if origin.startswith("gen "):
        source = _gen_command(report, origin)
    else:
        source = visible(origin)
    return f"input: {source}"


def _gen_command(report: Report, origin: str) -> str:
    flags = [f for f in (report.problem.flags if report.problem else ()) if f[0] in _NAME_FAMILIES]
    return " ".join(["ojstress", visible(origin), *_words(flags)])


def path_word(path: Path) -> str:
    home = Path(os.path.expanduser("~"))
    if path.is_relative_to(home) and home != home.parent:
        return f"~/{_quoted(str(path.relative_to(home)))}"
    return _quoted(f"./{path}" if str(path).startswith("-") and len(str(path)) > 1 else str(path))


def _words(flags: Iterable[Flag]) -> list[str]:
    return [_quoted(word) for flag in flags for word in flag]


def _quoted(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(map(_escaped, os.fsencode(word))) + "'"


def _escaped(byte: int) -> str:
    char = chr(byte)
    if " " <= char <= "~" and char not in "'\\":
        return char
    return f"\\x{byte:02x}"
