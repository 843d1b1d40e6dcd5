"""The time, memory and output limits of a run, and the caps on the files that are read."""

from dataclasses import dataclass, field, replace

MB = 1 << 20
OUTPUT_LIMIT_BYTES = 64 * MB
INPUT_LIMIT_BYTES = 128 * MB
SOURCE_LIMIT_BYTES = 2 * MB
STATEMENT_LIMIT_BYTES = 2 * MB
EXECUTABLE_LIMIT_BYTES = 256 * MB

# The greatest time and memory limits that a user or a problem may state.
MOST_SECONDS = 3600
MOST_MEMORY_MB = 65536


@dataclass(frozen=True)
class Limits:
    """The time, memory and output that one run may use."""

    cpu_seconds: float
    memory_bytes: int
    output_bytes: int = OUTPUT_LIMIT_BYTES
    own_wall_seconds: float | None = None
    """An explicit wall limit. By default it is twice the CPU limit."""
    time_is_default: bool = field(default=False, compare=False)
    memory_is_default: bool = field(default=False, compare=False)
    """This and `time_is_default` say that nobody stated the limit, so the judge's may differ."""

    @property
    def wall_seconds(self) -> float:
        return self.own_wall_seconds or 2 * self.cpu_seconds

    def with_time(self, cpu_seconds: float, wall_seconds: float | None = None) -> "Limits":
        return replace(self, cpu_seconds=cpu_seconds, own_wall_seconds=wall_seconds)

    def stated(self, seconds: float | None, megabytes: float | None) -> "Limits":
        """Returns these limits, overridden by any that a user or a problem has given."""
        limits = self
        if seconds:
            limits = replace(limits.with_time(seconds), time_is_default=False)
        if megabytes:
            limits = replace(limits, memory_bytes=int(megabytes * MB), memory_is_default=False)
        return limits


@dataclass(frozen=True)
class Allowance:
    """The extra time and memory that a judge grants a language."""

    time_factor: float = 1
    extra_seconds: float = 0
    memory_factor: float = 1
    extra_mb: float = 0

    def apply(self, limits: Limits) -> Limits:
        return replace(
            limits,
            cpu_seconds=limits.cpu_seconds * self.time_factor + self.extra_seconds,
            memory_bytes=int(limits.memory_bytes * self.memory_factor + self.extra_mb * MB),
        )
