"""Finds the compiler warning, if any, that explains a failure.

Most warnings on contest code are harmless. So one is named only if a second build, which differs
in just what the warning is about, shows that it matters on the failing input.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from harness.errors import MissingToolchain, ProblemFault
from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.server import Job, Refused
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.hints.source_lines import quoted_line
from harness.judging.hints.warning_fixes import MENDS, Mend
from harness.results.verdict import Run, Verdict, verdict_of
from harness.text import clipped, visible

_WARNING = re.compile(
    r"^(?P<file>\S[^:\n]*):(?P<line>\d+):\d+: warning: (?P<message>.*?) \[-W(?P<flag>\S+)\]$",
    re.MULTILINE,
)
_UNINITIALISED = ("uninitialized", "maybe-uninitialized", "sometimes-uninitialized")
_MOST_NAMED = 3
"""The most warnings that are reported, or tested one by one. Each such test costs a build."""
_LONGEST_MESSAGE = 160


class _Warning(NamedTuple):
    line: int
    message: str
    flag: str


def warning_facts(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Returns a sentence for each warning that is shown to matter on the failing input.

    Nothing is built unless there is a warning of a kind that can explain a failure.
    """
    warnings = _warnings_of(evaluator.runner.program)
    if not warnings or failure.case.answer is None:
        return []
    trials = _Trials(evaluator, failure, others)
    with suppress(Refused, ProblemFault):
        for mend in MENDS:
            if facts := trials.try_mend(mend, warnings):
                return facts
        uninitialised = [warning for warning in warnings if warning.flag in _UNINITIALISED]
        return trials.try_initialising(uninitialised)
    return []


def _warnings_of(program: Program) -> list[_Warning]:
    """Returns the distinct warnings on the submission's own file."""
    line_count = program.source.content.count(b"\n") + 1
    warnings = []
    for match in _WARNING.finditer(program.with_user_file_names(program.warnings)):
        line = int(match["line"])
        if match["file"] == program.source.path.name and 1 <= line <= line_count:
            warnings.append(_Warning(line, match["message"], match["flag"]))
    return list(dict.fromkeys(warnings))


class _Trials:
    """Builds variants of a failing program, and runs them."""

    def __init__(self, evaluator: Evaluator, failure: Outcome, others: OtherCases) -> None:
        self._program = evaluator.runner.program
        self._jury = evaluator.jury
        self._limits = failure.limits_for_similar(evaluator.limits)
        self._case = failure.case
        self._others = others

    def try_mend(self, mend: Mend, warnings: Sequence[_Warning]) -> list[str]:
        """Returns facts on the warnings that `mend` handles, if applying it cures the failure."""
        content = self._program.source.content
        suspects = [
            warning for warning in warnings if self._mended_source(mend, [warning]) != content
        ]
        if not suspects or not self._is_cured_by(mend, suspects):
            return []
        # Narrow it down to one warning, if one alone cures the failure.
        if len(suspects) > 1:
            for suspect in suspects[:_MOST_NAMED]:
                if self._is_cured_by(mend, [suspect]):
                    suspects = [suspect]
                    break
        return self._facts(suspects, f"{mend.wording}, this input passes")

    def try_initialising(self, warnings: Sequence[_Warning]) -> list[str]:
        """Returns facts on `warnings`, if the failure depends on uninitialised local variables.

        It compares two builds: one fills locals with zeros, and the other with a pattern.
        """
        if not warnings:
            return []
        zero_build = self._build_variant(flag="-ftrivial-auto-var-init=zero")
        if not zero_build:
            return []
        pattern_build = self._build_variant(flag="-ftrivial-auto-var-init=pattern")
        if not pattern_build:
            return []

        zero_run = self._run(zero_build, self._case)
        pattern_run = self._run(pattern_build, self._case)
        if (zero_run.status, zero_run.stdout) == (pattern_run.status, pattern_run.stdout):
            return []
        if not self._is_repeatable(zero_build, zero_run):
            return []  # The two runs may have differed by chance.

        if self._passes(zero_build, self._case):
            return self._facts(warnings, "With local variables set to zero, this input passes")
        if self._passes_other_cases(pattern_build):
            proof = "What it does on this input depends on what local variables hold at first"
            return self._facts(warnings, proof)
        return []

    def _is_repeatable(self, variant: Program, run: Run) -> bool:
        """Whether a second run gives the same result. That of a randomised program may not."""
        rerun = self._run(variant, self._case)
        return (rerun.status, rerun.stdout) == (run.status, run.stdout)

    def _is_cured_by(self, mend: Mend, warnings: Sequence[_Warning]) -> bool:
        variant = self._build_variant(content=self._mended_source(mend, warnings))
        if variant is None or not self._passes(variant, self._case):
            return False
        # A wrong edit may pass one tiny case by luck, so it must not break the passing cases.
        return self._passes_other_cases(variant)

    def _passes_other_cases(self, variant: Program) -> bool:
        return all(self._passes(variant, case) for case in self._others.passes())

    def _mended_source(self, mend: Mend, warnings: Sequence[_Warning]) -> bytes:
        # Latin-1 gives back the same bytes, whatever the file's encoding is.
        lines = self._program.source.content.decode("latin-1").split("\n")
        for warning in warnings:
            lines[warning.line - 1] = mend.applied(lines[warning.line - 1], warning.message)
        return "\n".join(lines).encode("latin-1")

    def _build_variant(
        self, content: bytes | None = None, flag: str | None = None
    ) -> Program | None:
        source, options = self._program.source, self._program.options
        if content:
            source = replace(source, content=content)
        if flag:
            options = replace(options, flags=(*options.flags, flag))
        try:
            return build(source, options, self._program.builder)
        except (BuildFailed, MissingToolchain):
            return None

    def _run(self, variant: Program, case: Case) -> Run:
        return variant.run_once(Job(case.input), self._limits)

    def _passes(self, variant: Program, case: Case) -> bool:
        run = self._run(variant, case)
        if verdict_of(run, self._limits) is not Verdict.AC:
            return False
        return self._jury.check(case.input, run.stdout, case.answer or b"") is None

    def _facts(self, warnings: Sequence[_Warning], proof: str) -> list[str]:
        facts = []
        for warning in warnings[:_MOST_NAMED]:
            place = quoted_line(self._program.source, warning.line)
            message = clipped(visible(warning.message), _LONGEST_MESSAGE)
            facts.append(f"{place}: the compiler warns: {message}")
        if len(facts) == 1:
            return [f"{facts[0]}. {proof}"]
        return [*facts, f"at least one warning of this kind matters. {proof}"]
