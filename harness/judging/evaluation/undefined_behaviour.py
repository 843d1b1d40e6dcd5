"""Runs a C or C++ program under ASan and UBSan. These runs never give a verdict."""

import re
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from harness.errors import MissingToolchain
from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job, Refused
from harness.settings.limits import Allowance, Limits
from harness.text import clipped, visible

_CHECKS = "address,bounds,signed-integer-overflow,shift-exponent,float-cast-overflow"
# UBSan is left to go on after a finding. Otherwise a harmless overflow, as in a hash that wraps,
# would hide all later findings.
_FLAGS = ("-O1", "-g1", "-w", f"-fsanitize={_CHECKS}")
_ANY_SIGNAL = "handle_abort=1:handle_sigill=1"
"""Makes ASan print a stack for SIGABRT and SIGILL too, so that those crashes get a line."""
_ENVIRONMENT = (
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0:" + _ANY_SIGNAL),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
)
_ALLOWANCE = Allowance(time_factor=3, memory_factor=2, extra_mb=320)
"""Extra time and memory for the sanitizers' overhead."""
_REPORT = re.compile(
    r"^.*?runtime error: (?P<undefined>.*)"
    r"|ERROR: AddressSanitizer: (?P<overrun>[\w-]*(?:buffer-(?:over|under)flow|use-after-free))"
    r"|ERROR: AddressSanitizer: (?P<crash>SEGV|BUS|FPE|ILL|ABRT|stack-overflow)",
    re.MULTILINE,
)
_LONGEST_MESSAGE = 200


class Finding(NamedTuple):
    """Undefined behaviour that a sanitizer has seen."""

    file: str
    line: int | None
    """The innermost line of the program's own file that led to it."""
    message: str
    is_overrun: bool
    """True for a bad memory access, False for an arithmetic overflow or a crash."""
    signal: str | None = None
    """The signal's name, such as "SIGSEGV", if it is a crash."""

    def __str__(self) -> str:
        if self.line is None:
            place = self.file
        else:
            place = f"{self.file}:{self.line}"
        return f"{place}: {self.message}"


class Sanitized:
    """A second build of a program, made on first use, which reports overflows and overruns."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self._program = program
        self._limits = _ALLOWANCE.apply(limits)

    @property
    def is_available(self) -> bool:
        """Whether the language, the compiler and its libraries support a sanitized build."""
        return self._runner is not None

    def findings(self, input: bytes, most_seconds: float | None = None) -> list[Finding]:
        """Returns the overflows and overruns on `input`, in order. Empty if it cannot be run."""
        # This build has larger stack frames, so its crash alone proves nothing.
        findings = self.findings_and_crash(input, most_seconds)
        return [finding for finding in findings if not finding.signal]

    def findings_and_crash(self, input: bytes, most_seconds: float | None = None) -> list[Finding]:
        """Returns the same as `findings`, followed by the crash if the run ended in one."""
        if self._runner is None:
            return []
        limits = self._limits
        if most_seconds is not None and most_seconds < limits.cpu_seconds:
            limits = limits.with_time(most_seconds, most_seconds)
        try:
            stderr = self._runner.cold(Job(input), limits).stderr.decode(errors="replace")
        except Refused:
            return []
        program = self._runner.program
        return _findings_in(program.with_user_file_names(stderr), program.source.path.name)

    def close(self) -> None:
        # Reading the cached property itself would start a build.
        if runner := self.__dict__.get("_runner"):
            runner.close()

    @cached_property
    def _runner(self) -> Runner | None:
        original = self._program
        if original.sanitized or not original.language.sanitizable:
            return None
        options = replace(
            original.options,
            flags=(*original.options.flags, *_FLAGS),
            environment=(*original.options.environment, *_ENVIRONMENT),
        )
        try:
            program = build(original.source, options, original.builder)
        except (BuildFailed, MissingToolchain):
            return None
        return Runner(Runnable.prepare(program, self._limits, warm=False))


def _findings_in(stderr: str, file: str) -> list[Finding]:
    """Parses the sanitizers' reports, and locates each in the source file named `file`."""
    reports = list(_REPORT.finditer(stderr))
    ends = [*(report.start() for report in reports[1:]), len(stderr)]
    own_line = re.compile(rf"(?:^|[\s/]){re.escape(file)}:(\d+)", re.MULTILINE)
    findings = []
    for report, end in zip(reports, ends, strict=False):
        # The stack follows the message, with the innermost call first.
        place = own_line.search(stderr[report.start() : end])
        line = int(place[1]) if place else None
        if crash := report["crash"]:
            if crash == "stack-overflow":
                signal = "SIGSEGV"
                message = "a stack overflow"
            else:
                signal = f"SIG{crash}"
                message = signal
            findings.append(Finding(visible(file), line, message, False, signal))
            continue
        message = clipped(visible(report["overrun"] or report["undefined"]), _LONGEST_MESSAGE)
        is_overrun = bool(report["overrun"]) or "out of bounds" in message
        findings.append(Finding(visible(file), line, message, is_overrun))
    return findings
