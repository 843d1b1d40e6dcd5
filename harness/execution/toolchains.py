"""Finding a language's real compiler or interpreter, and what it can do."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from harness.errors import MissingToolchain
from harness.execution.languages import Language

_PROBE_SECONDS = 60
_probing = Lock()


@dataclass(frozen=True)
class Toolchain:
    tools: Mapping[str, str]
    """The path of each tool, past any version manager's shim."""
    roots: tuple[Path, ...]
    """The folders that the tools are installed in."""
    standards: tuple[str, ...]
    """The judge's standards that this compiler knows, newest first."""
    links_statically: bool
    identity: str
    """Changes when a tool is replaced."""


def toolchain_for(language: Language) -> Toolchain:
    with _probing:  # Or builds that start together would all ask the same questions.
        return _probed(language)


@cache
def _probed(language: Language) -> Toolchain:
    tools: dict[str, str] = {}
    roots: list[Path] = []
    for role, names in language.tools.items():
        path, homes = _find(language, names, locate=not tools)
        tools[role] = str(path)
        roots += [path.parent.parent, path.resolve().parent.parent, *homes]
    compiler = next(iter(tools.values()), "")
    standards = tuple(
        standard
        for standard in language.standards
        if _ask(compiler, f"-std={standard}", "-E", "-x", language.title.lower(), os.devnull)
        is not None
    )
    static = bool(language.static_libraries) and all(
        os.path.isabs(_ask(compiler, f"-print-file-name={library}") or "")
        for library in language.static_libraries
    )
    stats = [(path, os.stat(path)) for path in tools.values()]
    identity = repr([(os.path.realpath(path), s.st_size, s.st_mtime_ns) for path, s in stats])
    return Toolchain(tools, tuple(dict.fromkeys(roots)), standards, static, identity)


def _find(language: Language, names: Sequence[str], locate: bool) -> tuple[Path, list[Path]]:
    """The first of `names` that works, and any further folders that it says it lives in."""
    for name in names:
        found = shutil.which(name.format(ours=sys.executable))
        if found is None:
            continue
        path = Path(found).absolute()
        if not (locate and language.locate):
            real = path.resolve()
            # ccache and its like act on the name that they are called by.
            return (real if real.name == path.name else path), []
        answer = _ask(found, *language.locate)
        if answer:
            first, *homes = map(Path, answer.splitlines())
            real = first / "bin" / path.name if first.is_dir() else first
            if real.exists():
                return real, homes
    raise MissingToolchain(
        f"{language.title} needs `{names[0]}`, which is missing or does not start; "
        f"{language.install}"
    )


def _ask(*command: str) -> str | None:
    """What a tool prints, or None if it fails."""
    try:
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(result.stdout).strip() if result.returncode == 0 else None
