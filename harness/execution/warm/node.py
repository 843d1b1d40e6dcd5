"""Warm JavaScript: one Node process, which undoes what each case leaves behind."""

import re
from collections.abc import Sequence

from harness.execution.build import Program
from harness.execution.server import SERVERS, Refused
from harness.execution.warm.plan import Plan
from harness.execution.warm.supervised import supervised
from harness.settings.limits import Limits

# Syntax, so unlike `require` it cannot be intercepted when it runs.
_DYNAMIC_IMPORT = re.compile(r"(?<![\w$.])import\s*\(")
_STACK_OPTION = re.compile(r"--stack[-_]size=(\d+)")
_NODE_STACK_KB = 984


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    if _DYNAMIC_IMPORT.search(program.source.text):
        raise Refused("it uses import()")
    if program.options.files.output and "exit" in program.source.text:
        # Here `process.exit` only throws, so a write that a cold run loses would still be made.
        raise Refused("it may exit before its output file is written")
    *node, script = program.command(limits)
    guest = (*node, _stack_option(node), str(SERVERS / "node" / "guest.cjs"), script)
    return supervised(program, guest)


def _stack_option(node: Sequence[str]) -> str:
    """Half the stack of a cold run, so that a recursion which overflows there does here too.

    Here a program starts on fewer frames, and may get the smaller ones of optimised code sooner.
    """
    asked = [int(option[1]) for option in filter(None, map(_STACK_OPTION.fullmatch, node))]
    return f"--stack-size={(asked[-1] if asked else _NODE_STACK_KB) // 2}"
