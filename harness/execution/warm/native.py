"""Warm C and C++: the program's object file, linked a second time with servers/native."""

import platform
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock

from harness.execution.build import Program
from harness.execution.languages import fill
from harness.execution.server import SERVERS, RunEnvironment
from harness.execution.toolchains import Toolchain
from harness.execution.warm.plan import Plan
from harness.settings.limits import MB, Limits

# The memory that the server may use beyond the program's limit, for inputs and outputs.
_BUFFER_BYTES = 256 * MB
# The user's flags stay out: the server must not be sanitized, profiled or held to -Werror. A first
# run waits for this build, so only the few functions that ask for it are optimised.
_SERVER_FLAGS = (
    *("-x", "c", "-std=gnu11", "-O0", "-w", "-fPIC", "-ffreestanding"),
    *("-fno-stack-protector", "-fno-asynchronous-unwind-tables"),
)
_building = Lock()


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    """Links the program with the server, and returns the plan that runs the result."""
    server = build_server(program, program.toolchain, "server.o", "-c")
    objects = {path.name: path.read_bytes() for path in (program.folder / "Main.o", server)}
    objects |= {name: data for name, data in program.files.items() if name.endswith((".a", ".o"))}
    link = list(fill(program.language.build[-1], program.values))
    link.insert(link.index("Main.o") + 1, server.name)
    folder = program.builder.make(objects, [link], program.toolchain).folder

    cold = program.environment
    environment = replace(cold, readable=(*cold.readable, folder), variables=_variables(program))
    return server_plan(program, (str(folder / "Main"),), argument_count, environment)


def build_server(program: Program, toolchain: Toolchain, name: str, *flags: str) -> Path:
    """Compiles the server to a file called `name`. All programs share it in the cache."""
    sources = {path.name: path.read_bytes() for path in (SERVERS / "native").glob("*.[ch]")}
    step = (toolchain.tools["cc"], *_SERVER_FLAGS, *flags, "server.c", "-o", name)
    with _building:  # Or parts that are built side by side would each miss the cache.
        return program.builder.make(sources, [step], toolchain).folder / name


def server_plan(
    program: Program, command: Sequence[str], argument_count: int, environment: RunEnvironment
) -> Plan:
    """Returns a plan that restores one process between cases, or else forks for each case."""
    environment = replace(environment, variables={**environment.variables, "OJSTRESS_SERVE": "1"})
    # The server needs a placeholder in its `argv` for each argument of a job.
    forking = Plan((*command, *["-"] * argument_count), environment, _BUFFER_BYTES)
    if platform.machine() != "x86_64":
        return replace(forking, why_slower="a process can be restored only on x86-64")
    if any(flag.startswith("-fsanitize=") for flag in program.values["flags"]):
        return replace(forking, why_slower="it is built with a sanitizer")
    restoring = replace(environment, variables={**environment.variables, "OJSTRESS_RESTORE": "1"})
    return replace(forking, environment=restoring, fallback=forking)


def _variables(program: Program) -> dict[str, str]:
    """Returns the program's environment variables, with those that speed up the server."""
    variables = dict(program.environment.variables)
    if not program.values["static"]:
        variables["LD_BIND_NOW"] = "1"  # Once in the server, and not again in every case.
    if program.sanitized:
        # Looking up source lines is slow, and only a cold run's report is shown.
        for options in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
            variables[options] += ":symbolize=0"
    return variables
