"""Reports undefined behaviour that the sanitizers find on a failing case but not on passes.

A finding that passing cases have too, such as a hash that wraps, does not explain the failure.
"""

import time

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.evaluation.undefined_behaviour import Finding
from harness.judging.hints.source_lines import quoted_line
from harness.text import counted

_RUN_SECONDS = 2
"""The time limit of each sanitized run."""
_PASSING_RUNS_SECONDS = 1
"""No further passing case is started after this long."""


def sanitizer_facts(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Describes the first finding that passes do not share. Later ones often follow from it."""
    findings = evaluator.sanitized.findings_and_crash(failure.case.input, _RUN_SECONDS)
    # A crash counts only if the judged build has ended in the same way.
    findings = [finding for finding in findings if finding.signal in (None, failure.run.ending)]
    if not findings:
        return []

    findings, passes_run = _not_on_passes(evaluator, findings, others.passes())
    for finding in findings:
        if finding.line is None:
            continue
        place = quoted_line(evaluator.runner.program.source, finding.line)
        if finding.signal:
            return [f"{place}: it crashes here, with {finding.message}"]
        if passes_run:
            contrast = f"and not on {counted(passes_run, 'passing case')}"
        else:
            contrast = "but no passing case was found to compare it with"
        return [f"{place}: {finding.message}. The sanitizers find that on this input, {contrast}"]
    return []


def _not_on_passes(
    evaluator: Evaluator, findings: list[Finding], passes: list[Case]
) -> tuple[list[Finding], int]:
    """The findings that no passing case shares, and the number of cases that were run."""
    deadline = time.monotonic() + _PASSING_RUNS_SECONDS
    passes_run = 0
    for case in passes:
        if not findings or time.monotonic() > deadline:
            break
        pass_findings = evaluator.sanitized.findings_and_crash(case.input, _RUN_SECONDS)
        harmless_signatures = set(map(_signature, pass_findings))
        findings = [
            finding for finding in findings if _signature(finding) not in harmless_signatures
        ]
        passes_run += 1
    return findings, passes_run


def _signature(finding: Finding) -> tuple[int | None, bool, str | None]:
    """Identifies a finding across inputs. The message is left out, as it contains values."""
    return finding.line, finding.is_overrun, finding.signal
