"""Finds out which files and standard streams a program uses, by running it."""

import os
import re
import shutil
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.cold import ColdRunner
from harness.execution.server import Job
from harness.settings.limits import Limits
from harness.settings.named_files import is_plain_name
from harness.system.folders import scratch_folder

_MAY_OPEN = re.compile(r"[Oo]pen|fstream|File|Path|fs::")
# A string literal. As a lookahead, it also matches after a stray or closing quote.
_STRING = re.compile(r"""(?=["'`]([^"'`\n]{1,200})["'`])""")
_FILE_NAME = re.compile(r".*\w\.(?:txt|in|inp|dat)", re.IGNORECASE)
_WORD = re.compile(r"[\w-]+")
_INPUT_SUFFIXES = ("", ".in", ".inp", ".INP", ".txt")
# Limits the guessed names in `wanted_input`, as a file is written for each.
_MAX_OFFERED_FILES = 300
# How the plain name begins that replaces a path with a folder in the source.
_REPLACEMENT_PREFIX = "moved-input-"


class FileUse(NamedTuple):
    """What one run did with its streams, and with the files in its folder."""

    read_stdin: bool
    printed: bool
    read: tuple[str, ...]
    written: tuple[str, ...]
    """The files that it created, and did not leave empty."""
    finished: bool


def may_open_files(program: Program) -> bool:
    """Whether the source has a word such as `open`. If not, it need not be observed."""
    texts = (content.decode(errors="replace") for content in program.files.values())
    return any(map(_MAY_OPEN.search, texts))


def observe(
    program: Program, input: bytes, limits: Limits, offered: tuple[str, ...] = ()
) -> FileUse:
    """Runs the program cold, and returns the files and streams that it used.

    A file is provided under each of the `offered` names, and holds the start of the input.
    """
    environment = replace(program.environment, offered=offered)
    with closing(ColdRunner(program.command(limits), environment, limits)) as runner:
        run = runner.run(Job(input))
    # servers/case_folder.py has put these words in place of the output.
    words = os.fsdecode(run.stdout).split("\0")
    read = tuple(word.removeprefix("read/") for word in words if word.startswith("read/"))
    written = tuple(word.removeprefix("wrote/") for word in words if word.startswith("wrote/"))
    return FileUse("stdin" in words, "stdout" in words, read, written, not run.timed_out)


def wanted_input(program: Program, input: bytes, limits: Limits) -> str | None:
    """Returns the name of a missing input file that the program tries to read, or None.

    A failed `fopen` leaves no trace. So each string in the source is tried as a file's name, and as
    its stem. A path with a folder cannot be offered, and is first replaced in the source.
    """
    strings = list(dict.fromkeys(_STRING.findall(program.source.text)))
    files = [string for string in strings if _FILE_NAME.fullmatch(string)]
    stems = [string for string in strings if _WORD.fullmatch(string)]
    names = [*files, *(stem + suffix for stem in stems for suffix in _INPUT_SUFFIXES)]
    offered: dict[str, str] = {
        name: name for name in names[:_MAX_OFFERED_FILES] if is_plain_name(name)
    }

    content = program.source.content
    paths = [name for name in files if not is_plain_name(name)]
    for number, path in enumerate(paths):
        replacement = f"{_REPLACEMENT_PREFIX}{number}"
        offered[replacement] = path
        content = content.replace(path.encode(), replacement.encode())
    if content != program.source.content:
        with suppress(BuildFailed):
            source = replace(program.source, content=content)
            program = build(source, program.options, program.builder)

    for name in observe(program, input, limits, tuple(offered)).read:
        if name in offered:
            return offered[name]
    return None


def depends_on(program: Program, name: str, input: bytes, limits: Limits) -> bool:
    """Whether the exit status or the output on `input` changes without the data file `name`."""
    with scratch_folder(program.builder.scratch) as scratch:
        folder = shutil.copytree(program.folder, scratch / "build")
        (folder / program.source.placed(name)).unlink()
        without = replace(program, folder=folder).run_once(Job(input), limits)
    usual = program.run_once(Job(input), limits)
    return (usual.status, usual.stdout) != (without.status, without.stdout)
