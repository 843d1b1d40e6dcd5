"""Finds a language's real compiler or interpreter, and the flags that it supports."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from harness.errors import MissingToolchain
from harness.execution.dependencies import stamp
from harness.execution.languages import Language
from harness.system.files import write_whole
from harness.system.folders import cache_folder, make_private
from harness.system.hashing import key_of
from harness.system.inherited import limits_in_force

# A tool that takes longer to answer a query counts as not working.
_PROBE_SECONDS = 60
_probing = Lock()


@dataclass(frozen=True)
class Toolchain:
    """The installed programs that build and run one language."""

    tools: Mapping[str, str]
    """The path of each tool, past any version manager's shim."""
    roots: tuple[Path, ...]
    """The folders that the tools are installed in."""
    links_statically: bool
    identity: str
    """A string that changes when a tool is replaced, for the keys of caches."""
    flags: tuple[str, ...] = ()
    """The flags that CC or CXX holds besides the compiler's name."""
    is_our_python: bool = False
    """Whether the first tool is the interpreter that runs ojstress."""
    is_cpp: bool = False

    def takes(self, flags: Sequence[str]) -> bool:
        """Whether the C or C++ compiler knows these flags."""
        return self._macros(flags) is not None

    def taken(self, flags: Sequence[str]) -> list[str]:
        """Returns those of `flags` that the compiler knows."""
        if not flags or self.takes(flags):
            return list(flags)
        return [flag for flag in flags if self.takes([flag])]

    def identity_with(self, flags: Sequence[str]) -> str:
        """Returns `identity`, plus the processor's features if `flags` have `-march=native`."""
        if "cc" in self.tools and "-march=native" in flags:
            return f"{self.identity} {self._macros(['-march=native'])}"
        return self.identity

    def _macros(self, flags: Sequence[str]) -> str | None:
        """Returns the macros that the compiler predefines, or None if it rejects `flags`."""
        kind = "c++" if self.is_cpp else "c"
        return _output_of(self.tools["cc"], *flags, "-E", "-dM", "-x", kind, os.devnull)


def toolchain_for(language: Language) -> Toolchain:
    """Returns the language's toolchain. Raises MissingToolchain if a tool is not installed."""
    with _probing:  # Or builds that start together would all ask the same questions.
        return _probe(language, os.environ.get(language.tool_variable, ""))


@cache
def _probe(language: Language, chosen: str) -> Toolchain:
    """Finds the tools. `chosen` is the value of CC or CXX, such as `ccache g++ -m32`, or ""."""
    words = chosen.split()
    programs = []
    for word in words:
        if word.startswith("-"):
            break
        programs.append(word)
    flags = words[len(programs) :]
    if shutil.which(chosen):
        named = [chosen]
    else:
        # Only the last, as what comes before it is a cache such as ccache.
        named = programs[-1:]
    if named and not shutil.which(named[0]):
        raise MissingToolchain(
            f"{language.tool_variable} names `{chosen}`, which is missing; correct it or unset it"
        )

    tools: dict[str, str] = {}
    roots: list[Path] = []
    for role, names in language.tools.items():
        path, homes = _find_tool(language, named or names, locate=not tools)
        tools[role] = str(path)
        roots += [path.parent.parent, path.resolve().parent.parent, *homes]
        if path.parent.name != "bin":
            roots.append(path)

    compiler = next(iter(tools.values()), "")
    # A compiler prints a library's absolute path only if it has found the library.
    static = bool(language.static_libraries) and all(
        os.path.isabs(_output_of(compiler, f"-print-file-name={library}") or "")
        for library in language.static_libraries
    )
    stats = [(path, os.stat(path)) for path in tools.values()]
    identity = repr([(os.path.realpath(path), s.st_size, s.st_mtime_ns) for path, s in stats])
    return Toolchain(
        tools,
        tuple(dict.fromkeys(roots)),
        static,
        identity,
        tuple(flags),
        is_our_python=_is_our_python(Path(compiler)),
        is_cpp=language.name == "cpp",
    )


def _find_tool(language: Language, names: Sequence[str], locate: bool) -> tuple[Path, list[Path]]:
    """Returns the path of the first of `names` that works, and any further folders it lives in."""
    for name in names:
        found = shutil.which(name.format(ours=sys.executable))
        if found is None:
            continue
        path = Path(found).absolute()
        if not (locate and language.locate):
            real = path.resolve()
            if real.name != path.name:
                return path, []  # ccache and its like act on the name that they are called by.
            return real, []
        if language.name == "python" and _is_our_python(path):
            return path, [Path(sys.base_prefix)]
        answer = _locate(path, language.locate)
        if answer:
            first, *homes = map(Path, answer.splitlines())
            if first.is_dir():
                real = first / "bin" / path.name
            else:
                real = first
            if real.exists():
                return real, homes

    if any(map(shutil.which, names)):
        limit = limits_in_force()
        if limit:
            raise MissingToolchain(f"`{names[0]}` does not start under {limit}")
    raise MissingToolchain(
        f"{language.title} needs `{names[0]}`, which is missing or does not start; "
        f"{language.install}"
    )


def _is_our_python(python: Path) -> bool:
    return python.resolve() == Path(sys.executable).resolve()


def _locate(tool: Path, question: Sequence[str]) -> str | None:
    """Runs `tool` with the arguments that make it print its real location, and returns that.

    pyenv's shim takes longer than a whole run, so its answer is cached under all that decides it.
    """
    pyenv = tool.parent.parent
    if not (tool.parent.name == "shims" and (pyenv / "versions").is_dir()):
        return _output_of(str(tool), *question)

    start = Path(os.path.abspath(os.environ.get("PYENV_DIR", ".")))
    choices = [folder / ".python-version" for folder in (start, *start.parents)]
    stamps = filter(None, map(stamp, (*choices, pyenv / "version", pyenv / "versions")))
    settings = (os.environ.get(name, "") for name in ("PYENV_VERSION", "PATH"))
    entry = cache_folder() / "tools-v1" / tool.name
    key = key_of(str(tool), *question, *settings, *stamps)
    with suppress(OSError, ValueError):
        cached_key, _, cached_answer = entry.read_text().partition("\n")
        if cached_key == key and os.path.isfile(cached_answer.partition("\n")[0]):
            return cached_answer

    if answer := _output_of(str(tool), *question):
        with suppress(OSError, ValueError):
            write_whole(make_private(entry.parent) / entry.name, f"{key}\n{answer}".encode())
    return answer


@cache
def _output_of(*command: str) -> str | None:
    """Returns what a command prints, or None if it fails."""
    try:
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    if result.returncode != 0:
        return None
    return os.fsdecode(result.stdout).strip()
