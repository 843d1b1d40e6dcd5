"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    """Returns the number of cores in our affinity mask, capped by any container's CPU quota."""
    cores: int | None
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count()
    return min([cores or 1, *map(math.ceil, cpu_quotas(Path("/")))])


def cpu_quotas(system: Path) -> Iterator[float]:
    """Yields the CPU quota, in cores, of our cgroup and its ancestors. `system` is the root, /."""
    base = system / "sys/fs/cgroup"
    with suppress(OSError):
        for line in (system / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            if controllers:  # cgroup v1 names its controllers, and v2 does not.
                files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
            else:
                files = ["cpu.max"]
            for folder in (Path(group), *Path(group).parents):
                place = base / controllers / folder.relative_to("/")
                with suppress(OSError, ValueError):
                    quota, period = " ".join((place / name).read_text() for name in files).split()
                    if int(quota) > 0:
                        yield int(quota) / int(period)
