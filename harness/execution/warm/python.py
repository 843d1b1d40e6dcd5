"""Warm CPython and PyPy: an interpreter that has compiled the program and loaded its imports.

One fork of it runs many cases if the program allows that (servers/restorer.py). Otherwise each case
gets a fork of its own (servers/forker.py).
"""

import re
from dataclasses import replace

from harness.execution.build import Program
from harness.execution.generator_host import OUR_MODULES, modules_of
from harness.execution.server import SERVERS, Refused, our_server
from harness.execution.source import Source
from harness.execution.warm.plan import Plan
from harness.execution.warm.python_survey import Survey, survey
from harness.settings.limits import MB, Limits

# The memory that the server may use beyond the program's limit, for inputs and outputs.
_BUFFER_BYTES = 256 * MB

# Importing one of these reads no input, prints nothing and keeps nothing that differs from run to
# run, but for `random`, which seeds itself again after a fork. Other imports are left to each case.
_PRELOADABLE = frozenset(
    """
    __future__ abc argparse array base64 bisect calendar cmath collections contextlib copy
    dataclasses datetime decimal enum fractions functools graphlib hashlib heapq io itertools json
    math numbers operator os pathlib pprint queue random re resource statistics string struct
    textwrap threading time traceback types typing unicodedata
    """.split()  # noqa: SIM905
)
# The ways to reach a module without importing it. `collections.abc.Set` fails after a bare
# `import collections`, unless something like `typing` happens to have been loaded before.
_SEES_OTHER_IMPORTS = re.compile(rb"\.abc\b(?! import)|\.modules\b|\bimportlib\b")
_IMPORT_LINE = re.compile(rb"^.*\bimport\b.*", re.MULTILINE)
# A host's promise that `main` sets all of its state afresh, and keeps nothing of the program's.
_RESTORABLE_HOST = re.compile(rb"^RESTORABLE = True$", re.MULTILINE)


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    """Returns the restoring server's plan if the program suits it, or else the forking one's."""
    *interpreter, script = program.command(limits)
    source = program.source
    text = b"\n".join([source.content, *modules_of(source).values()])
    # Library calls are then bound once in the zygote, and not again in every case.
    variables = {**program.environment.variables, "LD_BIND_NOW": "1"}
    environment = replace(program.environment, variables=variables)

    def plan_of(server: str, preloads: set[str], *words: str) -> Plan:
        zygote = (str(SERVERS / "zygote.py"), script, " ".join(sorted(preloads)), *words)
        command = (*our_server(server), *interpreter, *zygote)
        return Plan(command, environment, _BUFFER_BYTES)

    if indirect_use := _SEES_OTHER_IMPORTS.search(text):
        reason = f"it uses {indirect_use[0].decode().lstrip('.')}"
        return replace(plan_of("forker", set()), why_slower=reason)

    preloads = _preloads(text)
    forking = plan_of("forker", preloads)
    try:
        found = _survey(source)
    except Refused as reason:
        return replace(forking, why_slower=str(reason))
    return replace(plan_of("restorer", preloads | found.imports, *found.words()), fallback=forking)


def _survey(source: Source) -> Survey:
    """Surveys the user's files. The modules that we add need only declare `RESTORABLE`."""
    modules = modules_of(source)
    ours = {name for name in modules if name.startswith(OUR_MODULES)}
    if not all(_RESTORABLE_HOST.search(modules[name]) for name in ours):
        raise Refused("its host needs a process for each case")
    theirs = [text for name, text in modules.items() if name not in ours]
    return survey([source.content, *theirs], {re.split("[./]", name)[0] for name in modules})


def _preloads(text: bytes) -> set[str]:
    """Returns the modules on the program's import lines that are safe to load in advance."""
    # A word that only looks like an import loads a module in vain, which no program can see.
    words = re.findall(r"\w+", b" ".join(_IMPORT_LINE.findall(text)).decode(errors="replace"))
    return {word for word in words if word in _PRELOADABLE or word.startswith(OUR_MODULES)}
