"""Messages about a build: notes on one that worked, and hints on one that did not."""

import os
import re

from harness.errors import UsageError
from harness.execution.languages import Judge
from harness.execution.source import Source

_UNDEFINED_BEHAVIOUR_WARNING = re.compile(
    r"^\S[^:\n]*:\d+:\d+: warning: .*(?= \[-W(array-bounds|uninitialized|aggressive-loop)\S*\]$)",
    re.MULTILINE,
)
_MISSING_HEADER = re.compile(
    r"^\S[^:\n]*:(?:\d+:\d+:)? fatal error: '?(.+?)(?:: No such file|' file not found)",
    re.MULTILINE,
)
_PYTHON_2 = re.compile(r"^SyntaxError: Missing parentheses in call to ", re.MULTILINE)
# The linkers' errors for global data that is out of reach of 32-bit addresses.
_TOO_LARGE = re.compile(
    r"^\S.*(?:relocation truncated to fit|relocation \S+ out of range|failed to convert GOTPCREL)",
    re.MULTILINE,
)


def with_user_file_names(message: str, source: Source) -> str:
    """Replaces the build's names for the source, such as Main.cpp, by the user's own."""
    if source.place != ".":
        message = message.replace(f"{source.place}/", "")
    own_name = rf"(?<![\w/])(?:\./)?{re.escape(source.file)}\b"
    return re.sub(own_name, lambda _: source.path.name, message)


def notes_on(source: Source, judge: Judge, warnings: str) -> tuple[str, ...]:
    """Returns remarks on a successful build: what `judge` would refuse, and undefined behaviour."""
    notes = []
    if source.entry and judge.java_class:
        package, _, main = source.entry.rpartition(".")
        fixes = []
        if main != judge.java_class:
            fixes.append(f"rename the class {main} to {judge.java_class}")
        if package:
            fixes.append(f"remove `package {package};`")
        notes += [f"{judge.title} would refuse it: {fix}" for fix in fixes]
    if warning := _UNDEFINED_BEHAVIOUR_WARNING.search(with_user_file_names(warnings, source)):
        notes.append(f"the compiler sees undefined behaviour, so try --sanitize: {warning[0]}")
    return tuple(notes)


def with_hint(message: str, source: Source) -> str:
    """Returns a compiler's errors, followed by a hint if the cause is a known one.

    Raises UsageError if testlib.h is missing.
    """
    message = with_user_file_names(message, source)
    missing = _MISSING_HEADER.search(message)
    if missing and missing[1] == "testlib.h":
        raise UsageError(
            f"{source.path}: needs testlib.h; get it from "
            "https://github.com/MikeMirzayanov/testlib and name its folder with --include DIR"
        )

    withheld = withheld_in(message, source)
    if missing and missing[1] == "bits/stdc++.h":
        hint = "only GCC has bits/stdc++.h: install it, and name it in CXX (as in CXX=g++-14)"
    elif withheld:
        hint = withheld_file_hint(withheld)
    elif missing:
        hint = f"name the folder that holds {missing[1]} with --include DIR"
    elif _PYTHON_2.search(message):
        hint = "if it is Python 2, start it with `#!/usr/bin/env python2`, or give --lang python2"
    elif _TOO_LARGE.search(message):
        hint = "its global arrays take more than 2 GB, which cannot be linked; make them smaller"
    else:
        return message
    return f"{message.rstrip()}\nhint: {hint}\n"


def withheld_in(message: str, source: Source) -> str | None:
    """Returns the first file that `message` mentions and that `source` is not allowed to use."""
    for name in source.withheld:
        if re.search(rf"\b{re.escape(_stem(name))}\b", message):
            return name
    return None


def withheld_file_hint(name: str) -> str:
    """Returns the hint for a submission that names a file which it is not allowed to use."""
    return f"{name} is not part of this submission; to share it, name its folder with --include DIR"


def _stem(name: str) -> str:
    return os.path.splitext(os.path.basename(name))[0]
