"""The sentences that every kind of report shares. All that they return is safe to show."""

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
_PLAINLY_DATA = ("", ".md", ".in", ".out", ".png", ".jpg", ".pdf", ".class", ".iml", ".xml")
_FILED_INPUT_BYTES = 100_000


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.0f} ms"


def memory(size_bytes: int) -> str:
    return f"{size_bytes / MB:,.0f} MB"


def costs(case: CaseResult | CostlyCase) -> str:
    time = duration(case.cpu_seconds)
    if case.peak_bytes:
        return f"{time}, {memory(case.peak_bytes)}"
    return time


def name(result: Result) -> str:
    return visible(result.submission)


def outcome(result: Result) -> str:
    """What happened, in a few words."""
    if result.verdict is None:
        if result.error:
            return visible(result.error)
        if result.cases:
            return f"stopped after {counted(result.cases, 'case')}"
        return "not judged"
    if result.role is Role.REFERENCE:
        return f"agrees on {counted(result.cases, 'case')}"
    if result.verdict is Verdict.AC:
        doubts = f", with {counted(len(result.doubts), 'doubt')}" if result.doubts else ""
        return f"passed {counted(result.cases, 'case')}{doubts}"
    if (example := result.counterexample) is None:
        return result.verdict.meaning
    ending = f" ({example.ending})" if result.verdict is Verdict.RE else ""
    found = example.found
    return f"{result.verdict.meaning}{ending} on case {found.number:,} ({visible(found.origin)})"


def finding(result: Result) -> str:
    """The outcome, with what a known-wrong program should have got instead."""
    if result.role is Role.KNOWN_WRONG and result.failed:
        return f"{outcome(result)}, but should get {' or '.join(sorted(result.expected))}"
    return outcome(result)


def input_text(data: bytes, whole: bool = True) -> tuple[str, str | None]:
    """An input as a report's file holds it, and how that differs from the input if it does."""
    text = visible(data[:_FILED_INPUT_BYTES], keep="\t\r\n")
    if not whole or len(data) > _FILED_INPUT_BYTES:
        return text, "this is only the start of a long input"
    return text, None if text.encode() == data else "bytes that are not text are shown escaped"


def shrinkage(example: Counterexample) -> str:
    if example.original_size is None:
        return ""
    if example.original_size == example.size:
        return "simplified"
    return visible(f"shrunk from {example.original_size} to {example.size}")


def doubts(report: Report, result: Result) -> list[str]:
    return [doubt(report, each) for each in result.doubts]


def doubt(report: Report, doubt: Doubt) -> str:
    """As one text, with its line and its input."""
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
    """All that is known about a failure, but for its input, its outputs and its name."""
    if (example := result.counterexample) is None:
        return []
    lines = []
    deadlocked = example.dialogue and example.dialogue.deadlocked
    if example.found.verdict.is_costly and not deadlocked and (limits := result.limits):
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
    """Why a case that passes is worth a look."""
    case, limits = result.costly, result.limits
    assert case is not None
    if not (case.near_limit and limits):
        ratio = f"{case.ratio:,.0f}× the median"
        return f"this case is within the limits, but costs {ratio} ({costs(case)})"
    if case.cpu_seconds / limits.cpu_seconds >= case.peak_bytes / limits.memory_bytes:
        used, allowed = duration(case.cpu_seconds), f"{limits.cpu_seconds:g} s"
    else:
        used, allowed = memory(case.peak_bytes), memory(limits.memory_bytes)
    return f"this case passes, but takes {used} of the {allowed} allowed"


def growth(profile: CostProfile | None) -> list[str]:
    if not (profile and (found := profile.growth)):
        return []
    if found.factor < 99.5:
        factor = f"{found.factor:.2g}"
    else:
        factor = f"{found.factor:,.0f}"
    return [
        f"the work grows {factor} times for each doubling of {visible(found.size_name)} "
        f"(measured from {found.measured_from:,} to {found.measured_to:,})"
    ]


def hot_lines(result: Result, profile: CostProfile | None) -> list[tuple[str, str, str]]:
    """For each, its place, its share of the work and its text."""
    file = visible(Path(result.submission).name)
    return [
        (f"{file}:{line.number}", f"{line.share:4.0%}", clipped(visible(line.text.strip()), 60))
        for line in (profile.hot_lines if profile else ())
    ]


def numbered(passage: Passage) -> list[str]:
    """Its lines with their numbers, and an arrow at the one that differs."""
    lines = [visible(line.removesuffix(b"\r"), keep="\t") for line in passage.lines]
    if passage.marked_number >= passage.first_number + len(lines):
        lines.append("(the end)")
    width = len(str(passage.first_number + len(lines) - 1))
    return [
        f"{'→' if number == passage.marked_number else ' '} {number:{width}} │ {line}"
        for number, line in enumerate(lines, passage.first_number)
    ]


def by_mistake(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    """The failures under their mistake's name, or else their verdict's: largest group first."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.failed and result.verdict not in (None, Verdict.AC):
            assert result.verdict is not None
            unnamed = result.verdict.meaning
            if result.verdict.is_blow_up:
                unnamed = "time or memory limit exceeded"
            if result.diagnosis:
                title = visible(result.diagnosis.id)
            else:
                title = unnamed
            groups.setdefault(title, []).append(result)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def passed(marks: Marks) -> str:
    return f"{marks.passed:,}/{len(marks.verdicts):,}"


def score(marks: Marks) -> list[str]:
    """The score, and then what each group gave."""
    cases = f"{marks.passed:,} of {counted(len(marks.verdicts), 'case')} passed"
    partial = f", {len(marks.shares):,} earned part of the marks" if marks.shares else ""
    groups = (f"{visible(g.name)} {round(g.earned, 2):g}/{g.points:g}" for g in marks.groups)
    by_group = [f"by group: {', '.join(groups)}"] if marks.groups else []
    return [f"score {marks.score:g}: {cases}{partial}", *by_group]


def summary(report: Report) -> str:
    results = report.results
    failed = sum(result.failed for result in results)
    good = sum(result.as_expected for result in results)
    own = any(result.role is not Role.SUBMISSION for result in results)
    parts = [f"{good} as expected, {failed} not" if own else f"{good} passed, {failed} failed"]
    if unjudged := len(results) - failed - good:
        parts.append(f"{unjudged} not judged")
    if (scores := [result.marks.score for result in results if result.marks])[1:]:
        parts.append(f"mean score {sum(scores) / len(scores):.1f}")
    if skipped := report.skipped:
        # Those that may be programs in some other language are the ones to know about.
        names = sorted(skipped, key=lambda name: Path(name).suffix.lower() in _PLAINLY_DATA)
        named = ", ".join(
            [*map(visible, names[:_NAMED_FILES]), *["…"] * bool(names[_NAMED_FILES:])]
        )
        parts.append(f"{counted(len(skipped), 'other file')} skipped ({named})")
    return ", ".join(parts)


def setting(report: Report) -> str:
    name = visible(report.problem.name) if report.problem else None
    return ", ".join(filter(None, [name, seed(report)]))


def seed(report: Report) -> str | None:
    if report.seed is None:
        return None
    return f"seed {report.seed}"


def defaults(report: Report) -> str | None:
    if not (used := report.defaults):
        return None
    return f"from {path_word(used.path)}: {visible(', '.join(used.settings))}"
