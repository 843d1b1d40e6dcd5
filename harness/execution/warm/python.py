"""CPython: a fork of an interpreter that has compiled the program and loaded its imports."""

import re
from dataclasses import replace

from harness.execution.build import Program
from harness.execution.hosting import OUR_MODULES
from harness.execution.server import SERVERS, our_server
from harness.execution.warm.plan import Plan
from harness.limits import MB, Limits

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
# The order of a set of strings depends on the hash seed, which all forks of a process share.
_MAY_HASH = re.compile(rb"set\b|\bhash\b|\{[^:}]+[{}]|\.(?:keys|items)\(\)\s*[-&|^]")
_IMPORT_LINE = re.compile(rb"^.*\bimport\b.*", re.MULTILINE)


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    *interpreter, script = program.command(limits)
    zygote = (*interpreter, str(SERVERS / "zygote.py"), script, *_preloads(program))
    # Library calls are then bound once in the zygote, and not again in every case.
    environment = {**program.setting.environment, "LD_BIND_NOW": "1"}
    setting = replace(program.setting, environment=environment)
    hashes = "PYTHONHASHSEED" not in environment and _MAY_HASH.search(program.source.content)
    return Plan(
        (*our_server("forker"), "renew" if hashes else "keep", *zygote), setting, _BUFFER_BYTES
    )


def _preloads(program: Program) -> list[str]:
    text = b"\n".join([program.source.content, *program.source.companions.values()])
    if _SEES_OTHER_IMPORTS.search(text):
        return []
    # A word that only looks like an import loads a module in vain, which no program can see.
    words = re.findall(r"\w+", b" ".join(_IMPORT_LINE.findall(text)).decode(errors="replace"))
    return sorted({word for word in words if word in _PRELOADABLE or word.startswith(OUR_MODULES)})
