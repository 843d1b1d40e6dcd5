"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    """The cores in our affinity mask, less what a container's CPU quota takes away."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *map(math.ceil, cpu_quotas(Path("/")))])


def cpu_quotas(system: Path) -> Iterator[float]:
    """The CPU quota, in cores, of our control group and of each one above it."""
    base = system / "sys/fs/cgroup"
    with suppress(OSError):
        for line in (system / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            if controllers:
                files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
            else:
                files = ["cpu.max"]
            for folder in (Path(group), *Path(group).parents):
                place = base / controllers / folder.relative_to("/")
                with suppress(OSError, ValueError):
                    quota, period = " ".join((place / name).read_text() for name in files).split()
                    if int(quota) > 0:
                        yield int(quota) / int(period)
