"""Precompiles `bits/stdc++.h` and `testlib.h`, which take most of a C++ build's time.

A header is precompiled in the background after the first build that could have used it, so nobody
waits. It is made from the header alone, never from a submission, and a sandbox can only read it.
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
"""How many precompiled headers the cache holds. Each takes about 100 MB."""

_DISABLING_VARIABLE = "OJSTRESS_NO_PRECOMPILE"
# With less disk space free than this, no header is precompiled.
_MIN_FREE_BYTES = 2048 * MB
_HEADER = "precompiled.h"
# Only comments may come first: a macro or a pragma there would change what the header means.
_FIRST_INCLUDE = re.compile(
    r"(?:\s|//[^\n\\]*+\n|/\*(?:[^*\\]|\*(?!/))*+\*/)*+"
    r'#[ \t]*include[ \t]*[<"](bits/stdc\+\+\.h|testlib\.h)[>"]'
)
# Flags for the linker, and those that lead to the copies of the user's own files.
_IRRELEVANT_FLAG = re.compile(r"-(?:I|isystem)(?!/)|-iquote|-idirafter|-[Ll]|-Wl,|[^-].*\.[oa]$")
# These make the compiler read further files, which the cache's key would not cover.
_FILE_READING_FLAGS = ("-include", "-imacros", "-fplugin", "-fprofile", "-specs", "-B", "@")
_SYSTEM_FOLDER = re.compile(r".*/(?:include|c\+\+/[\w.]+|\w+-linux-gnu)/")
_DAMAGED = re.compile(r"^(?!\s).*(?:PCH|precompiled|internal compiler error)", re.MULTILINE)
# The shell returns at once. Its child keeps the lock, which is its standard input, until it ends.
_IN_BACKGROUND = f"""exec 3<&0; umask 022; ulimit -t 120
{{ nice -n 19 "$@" && mv draft {_HEADER}.gch || {{ [ $? = 1 ] && : >failed; rm -f draft; }}; }} &
"""


@dataclass(frozen=True)
class PrecompiledHeader:
    """The cache entry of one header, compiled with one set of flags. It may not exist yet."""

    folder: Path
    text: bytes
    command: tuple[str, ...]

    @property
    def flags(self) -> tuple[str, ...]:
        """The flags that use it. If the compiler rejects the `.gch`, it reads the plain header."""
        return ("-include", str(self.folder / _HEADER))

    def files_read(self) -> list[str] | None:
        """Returns the files that it was compiled from, or None if it is missing or out of date."""
        try:
            read = dependencies.listed_in((self.folder / "read.d").read_bytes())
            began = (self.folder / _HEADER).stat().st_mtime_ns
            (self.folder / f"{_HEADER}.gch").stat()  # Raises if it is not finished.
            os.utime(self.folder)  # Marks it as recently used.
        except OSError:
            return None
        if dependencies.touched_since(read, began):
            return None
        return read

    def start_making(self) -> None:
        """Starts compiling it in the background. If that cannot be done now, a later build will."""
        with suppress(OSError), (make_private(self.folder.parent) / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if (self.folder / "failed").exists() or self.files_read() is not None:
                return

            self.discard()
            entries = sorted(self.folder.parent.glob("*/"), key=os.path.getmtime, reverse=True)
            for old in entries[MOST_KEPT - 1 :]:
                shutil.rmtree(old)
            if shutil.disk_usage(self.folder.parent).free < _MIN_FREE_BYTES:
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
    """Returns the precompiled header for the build step that compiles `source`.

    None if there is none, or if using it could change the program's meaning.
    """
    if os.environ.get(_DISABLING_VARIABLE) or source.language.name != "cpp" or "-c" not in step:
        return None
    flags = step[1 : step.index("-c")]
    include = _FIRST_INCLUDE.match(source.text)
    if not include or any(flag.startswith(_FILE_READING_FLAGS) for flag in flags):
        return None

    copies = [text for name, text in source.companions.items() if _is_named(name, include[1])]
    if include[1] == "testlib.h":
        # It is compiled outside the sandbox, so it must not be a submission's own copy.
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

    kept = [flag for flag in flags if not _IRRELEVANT_FLAG.match(flag)]
    command = (step[0], *kept, "-MD", "-MF", "read.d", "-x", "c++-header")
    key = key_of(toolchain.identity_with(command), repr(command), text)
    return PrecompiledHeader(cache_folder() / "headers-v1" / key, text, command)


def shadows(source: Source, files_read: Sequence[str]) -> bool:
    """Whether a header of the user's could take the place of one of the system's."""
    names = tuple(_SYSTEM_FOLDER.sub("/", path) for path in files_read)
    return any(f"/{own}".endswith(names) for own in source.companions)


def may_be_at_fault(message: str) -> bool:
    """Whether a compiler's error suggests that the precompiled header is damaged."""
    return bool(_DAMAGED.search(message))


def _is_named(path: str, name: str) -> bool:
    return f"/{path}".endswith(f"/{name}")
