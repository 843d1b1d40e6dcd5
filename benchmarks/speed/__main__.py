"""Measures ojstress on two cores, and prints Markdown tables. Use a quiet machine."""

import argparse
import compileall
import os
import platform
import sys
from contextlib import suppress

from benchmarks.speed import clock, memory, throughput, waiting
from benchmarks.speed.lab import CORES, ROOT, SOLUTIONS, Lab, MeasurementFailed
from harness.errors import MissingToolchain
from harness.system.folders import scratch_folder

SECTIONS = {
    "rates": throughput.rates,
    "edit": waiting.edit,
    "sandbox": throughput.sandbox,
    "start-up": waiting.start_up,
    "counterexample": waiting.counterexample,
    "default-run": waiting.default_run,
    "clock": clock.clock,
    "memory": memory.memory,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        epilog="\n".join(f"{name:16}{section.__doc__}" for name, section in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all")
    parser.add_argument("--seconds", type=float, default=5, help="time for each rate (default: 5)")
    parser.add_argument("--baseline", metavar="COMMAND", help="another release's `ojstress`")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"unknown section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    return arguments


def describe_machine(lab: Lab) -> str:
    cores, load = len(os.sched_getaffinity(0)), os.getloadavg()[0]
    lines = [f"{platform.platform()}, {cores} cores, load {load:.1f} at the start.\n"]
    for name, path in SOLUTIONS.items():
        with suppress(MissingToolchain):
            lines.append(f"- {name}: {', '.join(lab.built(path).toolchain.tools.values())}")
    return "\n".join(lines) + "\n"


def main() -> None:
    arguments = parse_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    # As pip does. Under PYTHONDONTWRITEBYTECODE, a checkout would be compiled at every start.
    for package in ("harness", "generators", "snakes_and_ladders"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with scratch_folder() as scratch:
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        lab = Lab(scratch, arguments.seconds)
        if arguments.baseline:
            lab.baseline = Lab(scratch, arguments.seconds, arguments.baseline)
        print(describe_machine(lab), flush=True)
        try:
            for name in arguments.sections or SECTIONS:
                for table in SECTIONS[name](lab):
                    print(table, flush=True)
        except (MeasurementFailed, MissingToolchain) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
