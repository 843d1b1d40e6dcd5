"""What the sanitizers find on a failing case, and not on passing ones."""

import time

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.evaluation.undefined_behaviour import Finding
from harness.judging.hints.source_lines import quoted_line
from harness.text import counted

_FAILING_RUN_SECONDS = 2
_PASSING_RUNS_SECONDS = 1


def sanitizer_facts(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """The first finding that sets the failure apart. Later ones often just follow from it."""
    findings = evaluator.sanitized.findings_and_crash(failure.case.input, _FAILING_RUN_SECONDS)
    # A crash counts only if the judged build has ended in the same way.
    findings = [each for each in findings if each.signal in (None, failure.run.ending)]
    if not findings:
        return []
    findings, compared = _not_on_passes(evaluator, findings, others.passes())
    for finding in findings:
        if finding.line is None:
            continue
        place = quoted_line(evaluator.runner.program.source, finding.line)
        if finding.signal:
            return [f"{place}: it crashes here, with {finding.message}"]
        if compared:
            contrast = f"and not on {counted(compared, 'passing case')}"
        else:
            contrast = "but no passing case was found to compare it with"
        return [f"{place}: {finding.message}. The sanitizers find that on this input, {contrast}"]
    return []


def _not_on_passes(
    evaluator: Evaluator, findings: list[Finding], passes: list[Case]
) -> tuple[list[Finding], int]:
    """The findings that no passing case shares, and the number of cases that were run."""
    deadline = time.monotonic() + _PASSING_RUNS_SECONDS
    compared = 0
    for case in passes:
        if not findings or time.monotonic() > deadline:
            break
        on_pass = evaluator.sanitized.findings_and_crash(case.input, _FAILING_RUN_SECONDS)
        harmless = set(map(_kind, on_pass))
        findings = [finding for finding in findings if _kind(finding) not in harmless]
        compared += 1
    return findings, compared


def _kind(finding: Finding) -> tuple[int | None, bool, str | None]:
    """What is the same from one input to the next: a message has the values in it."""
    return finding.line, finding.is_overrun, finding.signal
