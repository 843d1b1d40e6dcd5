"""Running a C or C++ program under a sanitizer, apart from the runs that give verdicts."""

import re
from contextlib import suppress
from dataclasses import replace

from harness.errors import MissingToolchain
from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job, Refused
from harness.limits import Allowance, Limits
from harness.text import clipped, visible

OVERFLOWS = ("-fsanitize=signed-integer-overflow,shift-exponent,float-cast-overflow",)
OVERFLOWS_AND_OVERRUNS = (f"{OVERFLOWS[0]},bounds,address",)

_FLAGS = ("-O1", "-g", "-fno-sanitize-recover=all")
_ALLOWANCE = Allowance(time_factor=2, memory_factor=2, extra_mb=320)
_FINDING = re.compile(
    r"^(?P<place>\S.*?:\d+):\d+: runtime error: (?P<what>.*)"
    r"|ERROR: AddressSanitizer: (?P<overrun>(?:global|heap|stack)-buffer-overflow)",
    re.MULTILINE,
)


class Sanitized:
    """A second build of a program that stops at undefined behaviour. It is made on first use."""

    def __init__(self, program: Program, limits: Limits, checks: tuple[str, ...]) -> None:
        self._program = program
        self._limits = _ALLOWANCE.apply(limits)
        self._checks = checks
        self._runner: Runner | None = None
        self._may_build = program.language.sanitizable and not program.sanitized

    def finding(self, input: bytes) -> str | None:
        """Where and how the program goes wrong on `input`. None if it does not, or nobody knows."""
        with suppress(BuildFailed, MissingToolchain, Refused):
            if runner := self._built():
                stderr = runner.cold(Job(input)).stderr.decode(errors="replace")
                if found := _FINDING.search(runner.program.in_users_words(stderr)):
                    said = found["overrun"] or f"{found['place']}: {found['what']}"
                    return clipped(visible(said), 200)
        return None

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _built(self) -> Runner | None:
        if self._may_build:
            self._may_build, plain = False, self._program
            options = replace(
                plain.options,
                flags=(*plain.options.flags, *_FLAGS, *self._checks),
                environment=(*plain.options.environment, ("ASAN_OPTIONS", "detect_leaks=0")),
            )
            program = build(plain.source, options, plain.builder)
            self._runner = Runner(Runnable.prepare(program, self._limits, warm=False))
        return self._runner
