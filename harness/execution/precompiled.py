"""Precompiled `bits/stdc++.h` and `testlib.h`, which are most of the time that a build takes.

One is made in the background after the first build that could have used it, so nobody waits. It
is made from the header alone, never from a submission, and a sandbox can only read it.
"""

import fcntl
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.execution import dependencies
from harness.execution.source import Source
from harness.execution.toolchains import Toolchain
from harness.settings.limits import MB
from harness.system.folders import cache_folder, make_private
from harness.system.hashing import key_of

MOST_KEPT = 5
"""Each takes about 100 MB."""

_OFF = "OJSTRESS_NO_PRECOMPILE"
_LEAST_FREE_BYTES = 2048 * MB
_HEADER = "precompiled.h"
# Only comments may come first: a macro or a pragma there would change what the header means.
_FIRST_INCLUDE = re.compile(
    r"(?:\s|//[^\n\\]*+\n|/\*(?:[^*\\]|\*(?!/))*+\*/)*+"
    r'#[ \t]*include[ \t]*[<"](bits/stdc\+\+\.h|testlib\.h)[>"]'
)
# Flags for the linker, and those that lead to the copies of the user's own files.
_IRRELEVANT = re.compile(r"-(?:I|isystem)(?!/)|-iquote|-idirafter|-[Ll]|-Wl,|[^-].*\.[oa]$")
_READS_FILES = ("-include", "-imacros", "-fplugin", "-fprofile", "-specs", "-B", "@")
_SYSTEM_FOLDER = re.compile(r".*/(?:include|c\+\+/[\w.]+|\w+-linux-gnu)/")
_DAMAGED = re.compile(r"^(?!\s).*(?:PCH|precompiled|internal compiler error)", re.MULTILINE)
# The shell returns at once. Its child keeps the lock, which is its standard input, until it ends.
_IN_BACKGROUND = f"""exec 3<&0; umask 022; ulimit -t 120
{{ nice -n 19 "$@" && mv draft {_HEADER}.gch || {{ [ $? = 1 ] && : >failed; rm -f draft; }}; }} &
"""


@dataclass(frozen=True)
class PrecompiledHeader:
    """The place in the cache of one header, compiled with one set of flags."""

    folder: Path
    text: bytes
    command: tuple[str, ...]

    @property
    def flags(self) -> tuple[str, ...]:
        """If the compiler finds that it does not fit after all, it reads the text beside it."""
        return ("-include", str(self.folder / _HEADER))

    def files_read(self) -> list[str] | None:
        """What it was made of, if it is ready and up to date."""
        try:
            read = dependencies.listed_in((self.folder / "read.d").read_bytes())
            began = (self.folder / _HEADER).stat().st_mtime_ns
            (self.folder / f"{_HEADER}.gch").stat()
            os.utime(self.folder)
        except OSError:
            return None
        if dependencies.touched_since(read, began):
            return None
        return read

    def start_making(self) -> None:
        """Does nothing if it cannot be done now: a later build tries again."""
        with suppress(OSError), (make_private(self.folder.parent) / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if (self.folder / "failed").exists() or self.files_read() is not None:
                return
            self.discard()
            entries = sorted(self.folder.parent.glob("*/"), key=os.path.getmtime, reverse=True)
            for old in entries[MOST_KEPT - 1 :]:
                shutil.rmtree(old)
            if shutil.disk_usage(self.folder.parent).free < _LEAST_FREE_BYTES:
                return
            self.folder.mkdir()
            (self.folder / _HEADER).write_bytes(self.text)
            for path in (self.folder, self.folder / _HEADER):
                path.chmod(0o755)  # For the sandbox's spare user.
            subprocess.run(
                ["/bin/sh", "-c", _IN_BACKGROUND, "sh", *self.command, _HEADER, "-o", "draft"],
                stdin=lock,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=self.folder,
                env={"PATH": os.environ.get("PATH", os.defpath), "TMPDIR": str(self.folder)},
                start_new_session=True,
            )

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def header_for(
    source: Source, step: Sequence[str], toolchain: Toolchain
) -> PrecompiledHeader | None:
    """The one for the `step` that compiles `source`, if it cannot change what that means."""
    if os.environ.get(_OFF) or source.language.name != "cpp" or "-c" not in step:
        return None
    flags = step[1 : step.index("-c")]
    first = _FIRST_INCLUDE.match(source.text)
    if not first or any(flag.startswith(_READS_FILES) for flag in flags):
        return None
    copies = [text for name, text in source.companions.items() if _is_named(name, first[1])]
    if first[1] == "testlib.h":
        trusted = source.own or not source.folder
        if len(copies) != 1 or not trusted or re.search(rb'#\s*include\s*"', copies[0]):
            return None
        # The source includes it again, and must then get nothing.
        if b"#ifndef _TESTLIB_H_" not in copies[0]:
            return None
        text = b'#line 1 "testlib.h"\n' + copies[0]
    elif copies:
        return None
    else:
        text = b"#include <bits/stdc++.h>\n"
    kept = [flag for flag in flags if not _IRRELEVANT.match(flag)]
    command = (step[0], *kept, "-MD", "-MF", "read.d", "-x", "c++-header")
    key = key_of(toolchain.identity_with(command), repr(command), text)
    return PrecompiledHeader(cache_folder() / "headers-v1" / key, text, command)


def shadows(source: Source, files_read: Sequence[str]) -> bool:
    """Whether a header of the user's could take the place of one of the system's."""
    names = tuple(_SYSTEM_FOLDER.sub("/", path) for path in files_read)
    return any(f"/{own}".endswith(names) for own in source.companions)


def may_be_at_fault(message: str) -> bool:
    return bool(_DAMAGED.search(message))


def _is_named(path: str, name: str) -> bool:
    return f"/{path}".endswith(f"/{name}")
