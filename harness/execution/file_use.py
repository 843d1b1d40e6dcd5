"""Finding out, by running a program, which files and streams it uses."""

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
_STRING = re.compile(r"""(?=["'`]([^"'`\n]{1,200})["'`])""")
_FILE_NAME = re.compile(r".*\w\.(?:txt|in|inp|dat)", re.IGNORECASE)
_WORD = re.compile(r"[\w-]+")
_INPUT_SUFFIXES = ("", ".in", ".inp", ".INP", ".txt")
_MOST_OFFERED = 300
_MOVED = "moved-input-"


class FileUse(NamedTuple):
    """What one run did with its streams, and with the files in its folder."""

    read_stdin: bool
    printed: bool
    read: tuple[str, ...]
    written: tuple[str, ...]
    """Those that it made, and did not leave empty."""
    finished: bool


def may_open_files(program: Program) -> bool:
    """If not, there is no need to look."""
    texts = (content.decode(errors="replace") for content in program.files.values())
    return any(map(_MAY_OPEN.search, texts))


def observe(
    program: Program, input: bytes, limits: Limits, offered: tuple[str, ...] = ()
) -> FileUse:
    """Run it cold. Each of the `offered` files holds the start of the input."""
    environment = replace(program.environment, offered=offered)
    with closing(ColdRunner(program.command(limits), environment, limits)) as runner:
        run = runner.run(Job(input))
    # servers/case_folder.py has put these words in place of the output.
    words = os.fsdecode(run.stdout).split("\0")
    read = tuple(word.removeprefix("read/") for word in words if word.startswith("read/"))
    written = tuple(word.removeprefix("wrote/") for word in words if word.startswith("wrote/"))
    return FileUse("stdin" in words, "stdout" in words, read, written, not run.timed_out)


def wanted_input(program: Program, input: bytes, limits: Limits) -> str | None:
    """The missing file that a program reads if it is there.

    A failed `fopen` leaves no trace. So each string in the source is tried as a file's name, and
    as its stem. One with a folder cannot be offered, and is first replaced in the source.
    """
    strings = list(dict.fromkeys(_STRING.findall(program.source.text)))
    files = [string for string in strings if _FILE_NAME.fullmatch(string)]
    stems = [string for string in strings if _WORD.fullmatch(string)]
    names = [*files, *(stem + suffix for stem in stems for suffix in _INPUT_SUFFIXES)]
    offered = {name: name for name in names[:_MOST_OFFERED] if is_plain_name(name)}
    content = program.source.content
    for number, path in enumerate(name for name in files if not is_plain_name(name)):
        offered[f"{_MOVED}{number}"] = path
        content = content.replace(path.encode(), f"{_MOVED}{number}".encode())
    if content != program.source.content:
        with suppress(BuildFailed):
            source = replace(program.source, content=content)
            program = build(source, program.options, program.builder)
    read = observe(program, input, limits, tuple(offered)).read
    return next((offered[name] for name in read if name in offered), None)


def depends_on(program: Program, name: str, input: bytes, limits: Limits) -> bool:
    """Whether it does something else on `input` without `name`, one of its data files."""
    with scratch_folder(program.builder.scratch) as scratch:
        folder = shutil.copytree(program.folder, scratch / "build")
        (folder / program.source.placed(name)).unlink()
        without = replace(program, folder=folder).run_once(Job(input), limits)
    usual = program.run_once(Job(input), limits)
    return (usual.status, usual.stdout) != (without.status, without.stdout)
