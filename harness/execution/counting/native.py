"""Counts the basic blocks that a C or C++ program executes, and maps addresses to lines.

`-fsanitize-coverage=trace-pc` puts a call into every block, and guests/counter.c counts the calls.
"""

import re
import shutil
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from harness.execution.build import Program, build
from harness.execution.builder import BUILD_LIMITS
from harness.execution.cold import ColdRunner
from harness.execution.counting.records import SAMPLE, records
from harness.execution.counting.work import Profile
from harness.execution.languages import fill
from harness.execution.server import Job
from harness.settings.limits import Limits

# The nominal time of one step, which is a basic block.
STEP_NANOSECONDS = 1

_COUNTER = Path(__file__).with_name("guests") / "counter.c"
_COUNTER_FLAGS = ("-x", "c", "-std=gnu11", "-O2", "-w", "-fPIC", "-fno-stack-protector")
# With DWARF 5, addr2line takes some lines of a header for the source's own. A fortified call goes
# to another function than the one that is wrapped.
_COMPILE_FLAGS = ("-gdwarf-4", "-g1", "-w", "-fsanitize-coverage=trace-pc", "-U_FORTIFY_SOURCE")
# The counter wraps `main` to hide our arguments, and the others to charge for their bytes.
_WRAPPED_FUNCTIONS = "main strlen memset memcpy memmove memcmp memchr strcpy strcat strstr"
# Without relocation, an address means the same in a run as in the file.
_LINK_FLAGS = (
    "-no-pie",
    "-Wl," + ",".join(f"--wrap={name}" for name in _WRAPPED_FUNCTIONS.split()),
)
_NO_LINK = "-Wl,--version"
"""Makes the linker do nothing, as it could not link the program without the counter."""
_ADDRESS = re.compile(r"^0x([0-9a-f]+)$", re.MULTILINE)


def counting(program: Program) -> Program:
    """Returns a build that counts its steps. Raises BuildFailed if the toolchain cannot."""
    builder = program.builder
    toolchain = program.toolchain
    cc = toolchain.tools["cc"]
    step = (cc, *_COUNTER_FLAGS, "-c", "counter.c", "-o", "counter.o")
    folder = builder.make({"counter.c": _COUNTER.read_bytes()}, [step], toolchain).folder
    counter = {"counter.o": (folder / "counter.o").read_bytes()}

    user_flags = [flag for flag in program.options.flags if not flag.startswith("-fsanitize")]
    options = replace(
        program.options, flags=(*user_flags, *_COMPILE_FLAGS, _NO_LINK), sanitize=False
    )
    compiled = build(program.source, options, builder)

    # A warm server links Main.o alone, so the counter becomes part of that.
    objects = {**counter, "program.o": (compiled.folder / "Main.o").read_bytes()}
    flags = [flag for flag in compiled.values["flags"] if flag != _NO_LINK]
    values = {**compiled.values, "flags": (*flags, *_LINK_FLAGS)}
    merge = (cc, "-r", "-nostdlib", *objects, "-o", "Main.o")
    link = fill(program.language.build[-1], values)
    linked = builder.make(objects, [merge, link], toolchain).folder
    for name in ("Main", "Main.o"):
        shutil.copy(linked / name, compiled.folder)
    return replace(compiled, values=values)


def profile(counted: Program, input: bytes, cap: int, limits: Limits) -> Profile:
    """Runs a counting build, and samples its stack.

    Samples are taken by the count of steps, so that the same input gives the same ones.
    """
    max_steps = cap // STEP_NANOSECONDS
    run = counted.run_once(Job(input, (str(max_steps), SAMPLE)), limits)
    stacks = list(filter(None, records(run.stdout)))
    lines = _lines_of(counted, {address for _, *stack in stacks for address in stack})

    samples = []
    for steps, *stack in stacks:
        user_lines = [lines[address] for address in stack if address in lines]
        innermost = user_lines[0] if user_lines else 0
        samples.append((steps, innermost))
    return Profile(samples, sum(steps for steps, _ in samples) >= max_steps)


def _lines_of(counted: Program, addresses: Collection[int]) -> dict[int, int]:
    """Maps each address in the user's code, or inlined into it, to its innermost line there."""
    command = ("addr2line", "--addresses", "--inlines", "-e", str(counted.folder / "Main"))
    with closing(ColdRunner(command, counted.environment, BUILD_LIMITS)) as runner:
        run = runner.run(Job(b"".join(b"%x\n" % address for address in addresses)))

    # The parts alternate: an address, and then its file:line locations, innermost first.
    _, *parts = _ADDRESS.split(run.stdout.decode(errors="replace"))
    user_line = re.compile(rf"(?:^|/){re.escape(counted.source.file)}:([1-9]\d*)", re.MULTILINE)
    found = zip(parts[::2], map(user_line.search, parts[1::2]), strict=True)
    return {int(address, 16): int(place[1]) for address, place in found if place}
