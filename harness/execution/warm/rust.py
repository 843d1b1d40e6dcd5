"""Warm Rust: the unchanged executable, with servers/native loaded by LD_PRELOAD."""

from dataclasses import replace

from harness.errors import MissingToolchain
from harness.execution.build import Program
from harness.execution.languages import language_named
from harness.execution.server import Refused
from harness.execution.toolchains import toolchain_for
from harness.execution.warm.native import build_server, server_plan
from harness.execution.warm.plan import Plan
from harness.settings.limits import Limits

# A shell sets these. In the plan's environment they would reach the launcher too, and make a server
# of it.
_PRELOADING = 'LD_PRELOAD=$0 LD_BIND_NOW=1 exec "$@"'


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    """Builds the server as a shared library, and returns the plan that preloads it."""
    executable = program.folder / "Main"
    if b"libc.so.6\0" not in executable.read_bytes():
        raise Refused("it does not load glibc")
    try:
        toolchain = toolchain_for(language_named("c"))
    except MissingToolchain:
        raise Refused("its warm server needs a C compiler") from None

    server = build_server(program, toolchain, "server.so", "-shared", "-DPRELOADED")
    if {" ", ":"} & set(str(server)):  # LD_PRELOAD has no way to quote them.
        raise Refused("the temporary folder has a space or a colon in its path")
    cold = program.environment
    environment = replace(cold, readable=(*cold.readable, server.parent))
    command = ("/bin/sh", "-c", _PRELOADING, str(server), str(executable))
    return server_plan(program, command, argument_count, environment)
