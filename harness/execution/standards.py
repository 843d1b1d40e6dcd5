"""Chooses the standards (versions of a language, such as gnu++17) to build a program in."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from harness.execution.builder import BuildFailed
from harness.execution.languages import LanguageRules
from harness.execution.source import Source
from harness.execution.toolchains import toolchain_for
from harness.system.files import write_whole
from harness.system.folders import cache_folder, drop_least_recent, make_private
from harness.system.hashing import key_of

_ERROR = re.compile(r"^(?:\S.*: )?error\b.*", re.MULTILINE)
_CACHE_LIMIT_BYTES = 8 << 10
"""Limits the cache of LastStandard to about a thousand entries."""


class Standard(NamedTuple):
    """A version of a language, and the flags that choose it."""

    name: str = ""
    flags: tuple[str, ...] = ()
    is_older: bool = False


def standards_for(source: Source, rules: LanguageRules, flags: Sequence[str]) -> list[Standard]:
    """Returns the usual standard, followed by those to try if that fails.

    If `flags` already choose one, the list is a single Standard that adds no flags.
    """
    language, toolchain = source.language, toolchain_for(source.language)
    if any(flag.startswith(tuple(language.standard_options)) for flag in flags):
        return [Standard()]

    standards = [Standard(name, tuple(words)) for name, words in language.standards.items()]
    for name, words in language.older_standards.items():
        standards.append(Standard(name, tuple(words), is_older=True))

    # The usual one is the first of the judge's standards that this compiler knows.
    for name in rules.standards:
        usual = Standard(name, (f"-std={name}",))
        if toolchain.takes(usual.flags):
            return [usual, *(other for other in standards if other.flags != usual.flags)]
    if rules.standards or not standards:
        return [Standard(), *standards]
    return standards


def worth_trying(
    others: list[Standard], message: str, build_as: Callable[[Standard], object]
) -> list[Standard]:
    """Returns those of `others` that may accept a program that has failed with `message`.

    An error that the oldest standard has too is a plain mistake, which those between would share.
    That one is the quickest to try, and spares a typing error a build in each of them.
    """
    first_error = _ERROR.search(message)
    if first_error and others and others[-1].is_older:
        try:
            build_as(others[-1])
        except BuildFailed as failure:
            if first_error[0] in str(failure):
                return [other for other in others if not other.is_older]
    return others


class LastStandard:
    """Caches the unusual standard that a source needed, as each failed build takes a second."""

    def __init__(self, source: Source, settings: str) -> None:
        contents = (part for item in sorted(source.files.items()) for part in item)
        key = key_of(toolchain_for(source.language).identity, settings, *contents)
        self._entry = cache_folder() / "standards-v1" / key

    def recall(self) -> str | None:
        with suppress(OSError):
            return self._entry.read_text(encoding="utf-8", errors="replace")
        return None

    def remember(self, name: str) -> None:
        with suppress(OSError):
            make_private(self._entry.parent)
            write_whole(self._entry, name.encode())
            drop_least_recent(self._entry.parent, _CACHE_LIMIT_BYTES)
