"""Wraps a generator so that a seed of ours decides its randomness.

A Python generator is run by a *host*: a module of ours, such as servers/steady.py, that prepares
the interpreter and then executes the generator's code. A testlib generator gets a line added.
"""

import re
from dataclasses import replace
from pathlib import Path

from harness.execution.server import SERVERS
from harness.execution.source import Source

OUR_MODULES = "_ojstress_"
"""The prefix of the names of the modules that we add to a program."""

# The text of a module that compiles the hosted program.
_CODE_MODULE = """import os
RESTORABLE = True
path = os.path.join(os.path.dirname(__file__), {file!r})
with open(path, "rb") as source:
    CODE = compile(source.read(), path, "exec", dont_inherit=True)
"""
_READS_ARGUMENTS = re.compile(rb"\b(?:argv|argparse|optparse|click|typer)\b")
_SEEDS_WITH_A_VALUE = re.compile(rb"\b(?:seed|Random|RandomState|default_rng)\((?!\)|.*\btime\b)")
_REGISTER_GEN_CALL = re.compile(rb"\bregisterGen\s*\([^;{]*\)\s*;")
# C++ that reads a seed from standard input. testlib hashes all arguments but the first, which mixes
# neighbouring seeds well.
_RESEEDING_CODE = (
    b" { char seed[32], *words[] = {seed, seed};"
    b' if (fscanf(stdin, "%31s", seed) == 1) rnd.setSeed(2, words); }'
)


def uses_random(source: Source) -> bool:
    """Whether the source is Python, and it or one of its modules mentions `random`."""
    return source.file.endswith(".py") and b"random" in _all_text(source)


def hosted(source: Source, host: Path, entry: str = "main") -> Source:
    """Returns a program that calls `entry(code)` in `host`, with the compiled code of `source`.

    The host and the compiling are modules of their own, so that a warm server runs them only once.
    A host with the line `RESTORABLE = True` promises that `main` sets all of its state afresh,
    keeps nothing of the program's and uses no descriptor. Only then may many cases share a process.
    """
    name = OUR_MODULES + host.stem
    file = f"{host.stem}-host/{source.path.name}"
    companions = {
        **source.companions,
        f"{name}.py": host.read_bytes(),
        f"{name}_code.py": _CODE_MODULE.format(file=file).encode(),
        file: source.content,
    }
    content = f"import {name}, {name}_code\n{name}.{entry}({name}_code.CODE)\n"
    return replace(source, content=content.encode(), companions=companions)


def with_seeded_randomness(source: Source) -> Source | None:
    """Returns a version of a Python generator whose output follows from its seed argument.

    None if it does not use `random`, or seems to seed that from its arguments already.
    """
    if not uses_random(source):
        return None
    text = _all_text(source)
    if _READS_ARGUMENTS.search(text) and _SEEDS_WITH_A_VALUE.search(text):
        return None
    return hosted(source, SERVERS / "steady.py")


def reseeded(source: Source) -> Source | None:
    """Returns a version that takes a seed on standard input, and leaves its arguments alone.

    With no input, it prints what the original does. None if its randomness is out of our reach.
    """
    if uses_random(source) and source.language.name != "python2":
        return hosted(source, SERVERS / "steady.py", "main_with_seed_on_stdin")
    if b"testlib.h" in source.content and _REGISTER_GEN_CALL.search(source.content):
        return replace(
            source, content=_REGISTER_GEN_CALL.sub(rb"\g<0>" + _RESEEDING_CODE, source.content)
        )
    return None


def modules_of(source: Source) -> dict[str, bytes]:
    """Returns the contents of the companion files that are code and not data, by name."""
    return {
        name: content
        for name, content in source.companions.items()
        if name.endswith(".py") or name not in source.data
    }


def _all_text(source: Source) -> bytes:
    return b"\n".join([source.content, *modules_of(source).values()])
