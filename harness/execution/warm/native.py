"""C and C++: the program's object file, linked a second time with a fork server."""

from dataclasses import replace

from harness.execution.build import Program
from harness.execution.languages import fill
from harness.execution.server import SERVERS
from harness.execution.warm.plan import Plan
from harness.limits import MB, Limits

_BUFFER_BYTES = 256 * MB
# The user's flags stay out: the server must not be sanitized, profiled or held to -Werror.
_SERVER_FLAGS = ("-x", "c", "-std=gnu11", "-O1", "-w", "-fPIC", "-ffreestanding")


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    objects = {"Main.o": (program.folder / "Main.o").read_bytes(), "server.o": _server(program)}
    link = list(fill(program.language.build[-1], program.values))
    link.insert(link.index("Main.o") + 1, "server.o")
    folder = program.workshop.make(objects, [link], program.toolchain).folder
    setting = replace(program.setting, readable=(folder,), environment=_environment(program))
    return Plan((str(folder / "Main"), *["-"] * argument_count), setting, _BUFFER_BYTES)


def _server(program: Program) -> bytes:
    """The server's object file. It is built apart, so that all programs share it in the cache."""
    sources = {path.name: path.read_bytes() for path in (SERVERS / "native").glob("*.[ch]")}
    step = (program.toolchain.tools["cc"], *_SERVER_FLAGS, "-c", "server.c", "-o", "server.o")
    folder = program.workshop.make(sources, [step], program.toolchain).folder
    return (folder / "server.o").read_bytes()


def _environment(program: Program) -> dict[str, str]:
    environment = dict(program.setting.environment)
    if not program.values["static"]:
        environment["LD_BIND_NOW"] = "1"  # Once in the server, and not again in every case.
    if program.sanitized:
        # Looking up source lines is slow, and only a cold run's report is shown.
        for options in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
            environment[options] += ":symbolize=0"
    return environment
