"""Running a Python generator inside a program of ours that controls its randomness."""

import re
from dataclasses import replace
from pathlib import Path

from harness.execution.server import SERVERS
from harness.execution.source import Source

OUR_MODULES = "_ojstress_"
"""What the names of the modules that we add to a program begin with."""

_COMPILING = """import os
RESTORABLE = True
path = os.path.join(os.path.dirname(__file__), {file!r})
with open(path, "rb") as source:
    CODE = compile(source.read(), path, "exec", dont_inherit=True)
"""
_READS_ARGUMENTS = re.compile(rb"\b(?:argv|argparse|optparse|click|typer)\b")
_SEEDS_WITH_A_VALUE = re.compile(rb"\b(?:seed|Random|RandomState|default_rng)\((?!\)|.*\btime\b)")


def uses_random(source: Source) -> bool:
    return source.file.endswith(".py") and b"random" in _all_text(source)


def hosted(source: Source, host: Path) -> Source:
    """A program that calls `main(code)` in `host`, with the compiled code of `source`.

    The host and the compiling are modules of their own, so that a warm server runs them only once.
    A host with the line `RESTORABLE = True` promises that `main` sets all of its state afresh,
    keeps nothing of the program's and uses no descriptor. Only then may many cases share a process.
    """
    name = OUR_MODULES + host.stem
    file = f"{host.stem}-host/{source.path.name}"
    companions = {
        **source.companions,
        f"{name}.py": host.read_bytes(),
        f"{name}_code.py": _COMPILING.format(file=file).encode(),
        file: source.content,
    }
    content = f"import {name}, {name}_code\n{name}.main({name}_code.CODE)\n"
    return replace(source, content=content.encode(), companions=companions)


def steadied(source: Source) -> Source | None:
    """For a generator that ignores its seed, a version whose output follows from the seed."""
    text = _all_text(source)
    if not uses_random(source) or (
        _READS_ARGUMENTS.search(text) and _SEEDS_WITH_A_VALUE.search(text)
    ):
        return None
    return hosted(source, SERVERS / "steady.py")


def modules_of(source: Source) -> dict[str, bytes]:
    """The companions that are code."""
    return {
        name: content
        for name, content in source.companions.items()
        if name.endswith(".py") or name not in source.data
    }


def _all_text(source: Source) -> bytes:
    return b"\n".join([source.content, *modules_of(source).values()])
