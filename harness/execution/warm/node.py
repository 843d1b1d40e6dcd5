"""Warm JavaScript: one Node process, which undoes what each case leaves behind."""

import re

from harness.execution.build import Program
from harness.execution.server import SERVERS, Refused
from harness.execution.warm.plan import Plan
from harness.execution.warm.supervised import supervised
from harness.limits import Limits

# Syntax, so unlike `require` it cannot be intercepted when it runs.
_DYNAMIC_IMPORT = re.compile(r"(?<![\w$.])import\s*\(")


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    if _DYNAMIC_IMPORT.search(program.source.text):
        raise Refused("it uses import()")
    *node, script = program.command(limits)
    return supervised(program, (*node, str(SERVERS / "node" / "guest.cjs"), script))
