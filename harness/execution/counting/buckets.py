"""Finds the bucket counts of the local C++ library's hash tables, for inputs that collide."""

from functools import cache
from pathlib import Path

from harness.errors import MissingToolchain
from harness.execution.builder import Builder, BuildFailed
from harness.execution.languages import language_named
from harness.execution.toolchains import toolchain_for
from harness.system.folders import scratch_folder

_PROBE = Path(__file__).with_name("guests") / "buckets.cpp"


@cache
def bucket_counts() -> tuple[int, ...]:
    """Returns the sizes of a growing `unordered_map`, to over a million, or () with no compiler.

    The probe runs as a step of its build, so the build cache keeps its answer for each compiler.
    """
    try:
        toolchain = toolchain_for(language_named("cpp"))
        steps = [(toolchain.tools["cc"], _PROBE.name, "-o", "probe"), ("./probe",)]
        with scratch_folder() as scratch:
            built = Builder(scratch).make({_PROBE.name: _PROBE.read_bytes()}, steps, toolchain)
            return tuple(map(int, (built.folder / "counts.txt").read_text().split()))
    except (BuildFailed, MissingToolchain):
        return ()
