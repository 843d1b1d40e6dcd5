"""The wording that all report formats share. All results are escaped for display."""

from collections.abc import Sequence
from pathlib import Path

from harness.reports.command_lines import input_source, path_word
from harness.results.stress import (
    CaseResult,
    CostlyCase,
    CostProfile,
    Counterexample,
    Doubt,
    Marks,
    Passage,
    Report,
    Result,
    Role,
)
from harness.results.verdict import Verdict
from harness.settings.limits import MB
from harness.text import clipped, counted, visible

_NAMED_FILES = 5
"""How many skipped files the summary names."""
_NON_PROGRAM_SUFFIXES = ("", ".md", ".in", ".out", ".png", ".jpg", ".pdf", ".class", ".iml", ".xml")
_MAX_EMBEDDED_INPUT_BYTES = 100_000
"""How much of an input an HTML or JUnit report includes."""

_HOT_LINE_WIDTH = 60


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.0f} ms"


def memory(size_bytes: int) -> str:
    return f"{size_bytes / MB:,.0f} MB"


def costs(case: CaseResult | CostlyCase) -> str:
    """Returns a case's CPU time, and its peak memory if that is known."""
    time = duration(case.cpu_seconds)
    if case.peak_bytes:
        return f"{time}, {memory(case.peak_bytes)}"
    return time


def name(result: Result) -> str:
    return visible(result.submission)


def outcome(result: Result) -> str:
    """Returns what happened in a few words, such as "wrong answer on case 3 (sample)"."""
    if result.verdict is None:
        if result.error:
            return visible(result.error)
        if result.cases:
            return f"stopped after {counted(result.cases, 'case')}"
        return "not judged"
    if result.role is Role.REFERENCE:
        return f"agrees on {counted(result.cases, 'case')}"
    if result.verdict is Verdict.AC:
        text = f"passed {counted(result.cases, 'case')}"
        if result.doubts:
            text += f", with {counted(len(result.doubts), 'doubt')}"
        return text

    text = result.verdict.meaning
    example = result.counterexample
    if example is None:
        return text
    if result.verdict is Verdict.RE:
        text += f" ({example.ending})"
    found = example.found
    return f"{text} on case {found.number:,} ({visible(found.origin)})"


def finding(result: Result) -> str:
    """Returns the outcome, adding the expected verdict if a known-wrong program got another."""
    if result.role is Role.KNOWN_WRONG and result.failed:
        return f"{outcome(result)}, but should get {' or '.join(sorted(result.expected))}"
    return outcome(result)


def input_text(data: bytes, whole: bool = True) -> tuple[str, str | None]:
    """Returns an input's text for a report file, and a caveat if that text is not exact."""
    text = visible(data[:_MAX_EMBEDDED_INPUT_BYTES], keep="\t\r\n")
    if not whole or len(data) > _MAX_EMBEDDED_INPUT_BYTES:
        return text, "this is only the start of a long input"
    if text.encode() != data:
        return text, "bytes that are not text are shown escaped"
    return text, None


def shrinkage(example: Counterexample) -> str:
    """Says how far the input was shrunk, or returns "" if it was not."""
    if example.original_size is None:
        return ""
    if example.original_size == example.size:
        return "simplified"
    return visible(f"shrunk from {example.original_size} to {example.size}")


def doubts(report: Report, result: Result) -> list[str]:
    return [doubt(report, each) for each in result.doubts]


def doubt(report: Report, doubt: Doubt) -> str:
    """Returns a doubt as one multi-line text, with its source line and its input."""
    parts = [visible(doubt.text)]
    if doubt.source_line:
        parts.append(f"the line: {visible(doubt.source_line)}")
    if doubt.meaning:
        parts.append(doubt.meaning)
    if doubt.origin:
        parts.append(input_source(report, doubt.origin))
    if doubt.input is not None:
        parts.append(visible(doubt.input, keep="\n").rstrip("\n"))
    return "\n".join(parts)


def facts(result: Result) -> list[str]:
    """Returns sentences about a failure: the limits that it broke, flakiness, and other facts."""
    example = result.counterexample
    if example is None:
        return []

    lines = []
    limits = result.limits
    deadlocked = example.dialogue and example.dialogue.deadlocked
    if example.found.verdict.is_costly and not deadlocked and limits:
        allowed = f"{limits.cpu_seconds:g} s and {memory(limits.memory_bytes)}"
        if example.found.verdict is Verdict.OLE:
            lines.append(f"it printed more than {memory(limits.output_bytes)}")
        else:
            lines.append(f"it had used {costs(example.found)}; {result.language} gets {allowed}")
        if example.found.verdict is Verdict.TLE and example.found.cpu_seconds < limits.cpu_seconds:
            lines.append(f"it was asleep or waiting when {limits.wall_seconds:g} s had passed")
    if example.failed_runs < example.runs:
        lines.append(
            f"it failed {example.failed_runs} of {example.runs} runs on this input, "
            "so look for uninitialised memory or randomness"
        )
    if result.failures > 1 and not result.marks:
        lines.append(f"{result.failures:,} of {counted(result.cases, 'case')} failed")
    return lines + [visible(fact) for fact in example.facts]


def costly(result: Result) -> str:
    """Says why a passing case is worth a look: it is near a limit, or far above the median."""
    case = result.costly
    limits = result.limits
    assert case is not None
    if not (case.near_limit and limits):
        ratio = f"{case.ratio:,.0f}× the median"
        return f"this case is within the limits, but costs {ratio} ({costs(case)})"
    # Time or memory is named, whichever is nearer its limit.
    if case.cpu_seconds / limits.cpu_seconds >= case.peak_bytes / limits.memory_bytes:
        used = duration(case.cpu_seconds)
        allowed = f"{limits.cpu_seconds:g} s"
    else:
        used = memory(case.peak_bytes)
        allowed = memory(limits.memory_bytes)
    return f"this case passes, but takes {used} of the {allowed} allowed"


def growth(profile: CostProfile | None) -> list[str]:
    """Returns a sentence on how the work grows with the input's size, if that was measured."""
    if not (profile and profile.growth):
        return []
    found = profile.growth
    if found.factor < 99.5:  # From there on, `.2g` would print an exponent.
        factor = f"{found.factor:.2g}"
    else:
        factor = f"{found.factor:,.0f}"
    return [
        f"the work grows {factor} times for each doubling of {visible(found.size_name)} "
        f"(measured from {found.measured_from:,} to {found.measured_to:,})"
    ]


def hot_lines(result: Result, profile: CostProfile | None) -> list[tuple[str, str, str]]:
    """Returns a row for each hot line: (file:line, share of the work, source text)."""
    if not profile:
        return []
    file = visible(Path(result.submission).name)
    rows = []
    for line in profile.hot_lines:
        text = clipped(visible(line.text.strip()), _HOT_LINE_WIDTH)
        rows.append((f"{file}:{line.number}", f"{line.share:4.0%}", text))
    return rows


def numbered(passage: Passage) -> list[str]:
    """Returns the passage's lines with line numbers, and an arrow at the one that differs."""
    lines = [visible(line.removesuffix(b"\r"), keep="\t") for line in passage.lines]
    if passage.marked_number >= passage.first_number + len(lines):
        lines.append("(the end)")
    width = len(str(passage.first_number + len(lines) - 1))

    rows = []
    for number, line in enumerate(lines, passage.first_number):
        arrow = "→" if number == passage.marked_number else " "
        rows.append(f"{arrow} {number:{width}} │ {line}")
    return rows


def by_mistake(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    """Groups the failures by diagnosed mistake, or else by verdict. The largest group is first."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.failed and result.verdict not in (None, Verdict.AC):
            assert result.verdict is not None
            if result.diagnosis:
                title = visible(result.diagnosis.id)
            elif result.verdict.is_blow_up:
                title = "time or memory limit exceeded"
            else:
                title = result.verdict.meaning
            groups.setdefault(title, []).append(result)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def passed(marks: Marks) -> str:
    return f"{marks.passed:,}/{len(marks.verdicts):,}"


def score(marks: Marks) -> list[str]:
    """Returns a line with the score and, if there are groups, a line with their points."""
    cases = f"{marks.passed:,} of {counted(len(marks.verdicts), 'case')} passed"
    if marks.shares:
        cases += f", {len(marks.shares):,} earned part of the marks"
    lines = [f"score {marks.score:g}: {cases}"]
    if marks.groups:
        groups = (f"{visible(g.name)} {round(g.earned, 2):g}/{g.points:g}" for g in marks.groups)
        lines.append(f"by group: {', '.join(groups)}")
    return lines


def summary(report: Report) -> str:
    """Returns the totals of a run, such as "3 passed, 1 failed, 1 not judged"."""
    results = report.results
    failed = sum(result.failed for result in results)
    good = sum(result.as_expected for result in results)
    if any(result.role is not Role.SUBMISSION for result in results):
        parts = [f"{good} as expected, {failed} not"]
    else:
        parts = [f"{good} passed, {failed} failed"]
    if unjudged := len(results) - failed - good:
        parts.append(f"{unjudged} not judged")

    scores = [result.marks.score for result in results if result.marks]
    if len(scores) > 1:
        parts.append(f"mean score {sum(scores) / len(scores):.1f}")

    if skipped := report.skipped:
        # Files that may be programs in some other language are named first.
        names = sorted(skipped, key=lambda name: Path(name).suffix.lower() in _NON_PROGRAM_SUFFIXES)
        shown = [visible(name) for name in names[:_NAMED_FILES]]
        if len(names) > _NAMED_FILES:
            shown.append("…")
        parts.append(f"{counted(len(skipped), 'other file')} skipped ({', '.join(shown)})")
    return ", ".join(parts)


def setting(report: Report) -> str:
    """Returns the problem's name and the seed, as far as the report has them."""
    name = visible(report.problem.name) if report.problem else None
    return ", ".join(filter(None, [name, seed(report)]))


def seed(report: Report) -> str | None:
    if report.seed is None:
        return None
    return f"seed {report.seed}"


def defaults(report: Report) -> str | None:
    """Says which of the user's defaults affected the run, or returns None if none did."""
    used = report.defaults
    if not used:
        return None
    return f"from {path_word(used.path)}: {visible(', '.join(used.settings))}"
