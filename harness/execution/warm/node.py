"""Warm JavaScript: one Node process, which undoes what each case leaves behind."""

import re
from collections.abc import Sequence

from harness.execution.build import Program
from harness.execution.server import SERVERS, Refused
from harness.execution.warm.plan import Plan
from harness.execution.warm.supervised import supervised_plan
from harness.settings.limits import Limits

# `import()` is syntax, so unlike `require` it cannot be intercepted when it runs.
_DYNAMIC_IMPORT = re.compile(r"(?<![\w$.])import\s*\(")
_STACK_OPTION = re.compile(r"--stack[-_]size=(\d+)")
# Node's default stack size.
_NODE_STACK_KB = 984


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    """Returns the plan of a Node process that runs the program's script for each case."""
    if _DYNAMIC_IMPORT.search(program.source.text):
        raise Refused("it uses import()")
    if program.options.files.output and "exit" in program.source.text:
        # Here `process.exit` only throws, so a write that a cold run loses would still be made.
        raise Refused("it may exit before its output file is written")
    *node, script = program.command(limits)
    guest = (*node, _stack_option(node), str(SERVERS / "node" / "guest.cjs"), script)
    return supervised_plan(program, guest)


def _stack_option(node: Sequence[str]) -> str:
    """Returns an option for half the cold stack, so that a cold overflow also happens warm.

    Here a program starts on fewer frames, and may get the smaller ones of optimised code sooner.
    """
    cold_kb = _NODE_STACK_KB
    for option in filter(None, map(_STACK_OPTION.fullmatch, node)):
        cold_kb = int(option[1])
    return f"--stack-size={cold_kb // 2}"
