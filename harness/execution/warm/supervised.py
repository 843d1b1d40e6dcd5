"""The plan for a warm server that runs under servers/supervisor.py."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.execution.build import Program
from harness.execution.server import our_server
from harness.execution.warm.plan import Plan
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, OUTPUT_LIMIT_BYTES

# The launcher watches only the supervisor, which holds an input and two copies of an output.
# The guest is held to the memory limit itself.
_SUPERVISOR_BYTES = 32 * MB + INPUT_LIMIT_BYTES + 2 * OUTPUT_LIMIT_BYTES


def supervised_plan(program: Program, guest: Sequence[str], readable: Sequence[Path] = ()) -> Plan:
    """Returns a plan that runs `guest` under the supervisor.

    `guest` is a command that speaks servers/supervisor.md, and needs to see the `readable` folders.
    """
    environment = replace(program.environment, readable=(*program.environment.readable, *readable))
    return Plan((*our_server("supervisor"), *guest), environment, _SUPERVISOR_BYTES)
