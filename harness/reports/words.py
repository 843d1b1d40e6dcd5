"""The sentences that every kind of report shares. All that they return is safe to show."""

import os
import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness.errors import ProblemFault
from harness.hooks import Renderer
from harness.limits import MB
from harness.results import CaseResult, CostlyCase, Counterexample, Report, Result, Role
from harness.text import counted, visible
from harness.usecases import explaining
from harness.verdict import Verdict

_NAMED_FAMILIES = 4
_NAMED_FILES = 5
_PLAINLY_DATA = ("", ".md", ".in", ".out", ".png", ".jpg", ".pdf", ".class", ".iml", ".xml")
_FILED_INPUT_BYTES = 100_000


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def memory(size_bytes: int) -> str:
    return f"{size_bytes / MB:,.0f} MB"


def costs(case: CaseResult | CostlyCase) -> str:
    time = duration(case.cpu_seconds)
    return f"{time}, {memory(case.peak_bytes)}" if case.peak_bytes else time


def name(result: Result) -> str:
    return visible(result.submission)


def outcome(result: Result) -> str:
    """What happened, in a few words."""
    if result.verdict is None:
        if result.error:
            return visible(result.error)
        return f"stopped after {counted(result.cases, 'case')}" if result.cases else "not judged"
    if result.role is Role.REFERENCE:
        return f"agrees on {counted(result.cases, 'case')}"
    if result.verdict is Verdict.AC:
        return f"passed {counted(result.cases, 'case')}"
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


def coverage(result: Result, most: int = _NAMED_FAMILIES) -> str:
    """Which cases ran."""
    families = Counter(result.families)
    fixed = result.cases - families.total()
    parts = [f"{fixed:,} fixed"] if fixed else []
    if families:
        named = ", ".join(f"{visible(each)}×{count}" for each, count in families.most_common(most))
        rest = f" and {len(families) - most} more" if len(families) > most else ""
        kinds = counted(len(families), "family", "families")
        parts.append(f"{families.total():,} generated, from {kinds}: {named}{rest}")
    return "; ".join(parts)


def facts(result: Result) -> list[str]:
    """All that is known about a failure, but for its input, its outputs and its name."""
    if (example := result.counterexample) is None:
        return []
    lines = []
    if example.found.verdict.is_costly and (limits := result.limits):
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
    if result.failures > 1:
        lines.append(f"{result.failures:,} of {counted(result.cases, 'case')} failed")
    return lines + [visible(fact) for fact in example.facts]


def costly(case: CostlyCase) -> str:
    return (
        f"this case is within the limits, but costs {case.ratio:,.0f}× the median ({costs(case)})"
    )


def replay(report: Report, result: Result) -> str | None:
    """A command that runs the failing case again."""
    example = result.counterexample
    if example is None or example.path is None:
        return None
    program = Path(result.submission)
    if result.role is not Role.SUBMISSION and report.problem and report.problem.root:
        program = report.problem.root / program
    words = ["ojstress judge", _word(program), "--case", _word(example.path)]
    return " ".join([*words, *map(_quoted, report.replay_flags)])


def rendered(renderer: Renderer | None, example: Counterexample) -> str | None:
    """A failing input's drawing or picture. A hook that breaks costs only that."""
    try:
        return explaining.rendered(renderer, example.input) if example.whole else None
    except ProblemFault:
        return None


def by_mistake(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    """The failures under their mistake's name, or else their verdict's: largest group first."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.failed and result.verdict not in (None, Verdict.AC):
            assert result.verdict is not None
            unnamed = result.verdict.meaning
            if result.verdict.is_blow_up:
                unnamed = "time or memory limit exceeded"
            title = visible(result.diagnosis.id) if result.diagnosis else unnamed
            groups.setdefault(title, []).append(result)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def summary(report: Report) -> str:
    results = report.results
    failed = sum(result.failed for result in results)
    good = sum(result.as_expected for result in results)
    own = any(result.role is not Role.SUBMISSION for result in results)
    parts = [f"{good} as expected, {failed} not" if own else f"{good} passed, {failed} failed"]
    if unjudged := len(results) - failed - good:
        parts.append(f"{unjudged} not judged")
    if skipped := report.skipped:
        # Those that may be programs in some other language are the ones to know about.
        names = sorted(skipped, key=lambda name: Path(name).suffix.lower() in _PLAINLY_DATA)
        named = ", ".join(
            [*map(visible, names[:_NAMED_FILES]), *["…"] * bool(names[_NAMED_FILES:])]
        )
        parts.append(f"{counted(len(skipped), 'other file')} skipped ({named})")
    return ", ".join(parts)


def setting(report: Report) -> str:
    parts = [visible(report.problem.name)] if report.problem else []
    return ", ".join(parts + ([] if report.seed is None else [f"seed {report.seed}"]))


def _word(path: Path) -> str:
    home = Path(os.path.expanduser("~"))
    if path.is_relative_to(home) and home != home.parent:
        return f"~/{_quoted(str(path.relative_to(home)))}"
    return _quoted(f"./{path}" if str(path).startswith("-") and len(str(path)) > 1 else str(path))


def _quoted(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"
