"""Profiles a run, to find the lines of the user's source that it spends its work on."""

from collections import Counter

from harness.errors import MissingToolchain
from harness.execution.build import Program
from harness.execution.builder import BuildFailed
from harness.execution.counting import native, python
from harness.execution.counting.meter import CountingBuild, keeping_stdout
from harness.execution.counting.work import NANOSECONDS, Profile
from harness.execution.server import Refused
from harness.settings.limits import Limits

# A profiled run may take this many times as long as its cap on work stands for.
_SLOWDOWN = 10


def line_shares(
    program: Program, counting: CountingBuild | None, input: bytes, cap: int, limits: Limits
) -> dict[int, float]:
    """Returns each line's share of the work, hottest first, or {} if it cannot be profiled.

    A line is also charged for the library calls that it makes. `cap` is in the unit of `Work`.
    """
    # The cap ends these runs, and they are slower than those that the time limit is for.
    limits = limits.with_time(_SLOWDOWN * cap / NANOSECONDS + 1)
    try:
        if program.language.name == "python":
            profile = python.profile(keeping_stdout(program), input, cap, limits)
        elif counting:
            profile = native.profile(counting.runnable.program, input, cap, limits)
        else:
            return {}
    except (BuildFailed, MissingToolchain, Refused):
        return {}

    work = _by_line(profile)
    return {line: part / work.total() for line, part in work.most_common() if line and part}


def _by_line(profile: Profile) -> Counter[int]:
    """Sums the weights of the samples for each line.

    Of a run that reached the cap only the second half counts, as the first may be mostly reading.
    """
    weight_to_skip: float = 0
    if profile.cut_short:
        weight_to_skip = sum(weight for weight, _ in profile.samples) / 2

    work: Counter[int] = Counter()
    for weight, line in profile.samples:
        weight_to_skip -= weight
        if weight_to_skip < 0:
            work[line] += weight
    return work
