"""Renders a report as JSON. docs/formats.md lists the fields, which later releases must keep."""

import json
from dataclasses import asdict

from harness.errors import ProblemFault
from harness.reports import fix_phrases, phrases
from harness.results.dialogue import Dialogue
from harness.results.stress import (
    KEPT_BYTES,
    CaseResult,
    CostlyCase,
    Counterexample,
    DefaultsUsed,
    Fix,
    FixHint,
    FixSearch,
    Report,
    Result,
    StageCost,
)
from harness.text import as_text

FORMAT = 1
"""The version of the document's format."""

Json = dict[str, object]


def render(report: Report) -> str:
    document: Json = {
        "format": FORMAT,
        "problem": report.problem and as_text(report.problem.name),
        "seed": report.seed,
        "sandbox": report.sandboxed,
        "interrupted": report.interrupted,
        "skipped_files": len(report.skipped),
        "warnings": [as_text(warning) for warning in report.warnings],
        "defaults": report.defaults and _defaults(report.defaults),
        "results": [_result(report, result) for result in report.results],
    }
    if error := report.first_error:
        document["error"] = as_text(str(error))
    if isinstance(error, ProblemFault):
        document["evidence"] = _evidence(error)
    return json.dumps(document, indent=2) + "\n"


def _evidence(fault: ProblemFault) -> Json:
    input = None
    if fault.input is not None:
        input = as_text(fault.input[:KEPT_BYTES])
    outputs = {as_text(who): as_text(out[:KEPT_BYTES]) for who, out in fault.outputs.items()}
    return {"input": input, "outputs": outputs}


def _result(report: Report, result: Result) -> Json:
    diagnosis = result.diagnosis
    search = result.fix_search or FixSearch()
    notes = (result.advice, *result.notes, *_fix_notes(report, result))
    groups = result.marks.groups if result.marks else ()
    return {
        "submission": as_text(result.submission),
        "role": result.role,
        "language": result.language or None,
        "verdict": result.verdict,
        "as_expected": result.as_expected,
        "doubts": phrases.doubts(report, result),
        "cases": result.cases,
        "families": {as_text(name): count for name, count in result.families.items()},
        "coverage": [as_text(sentence) for sentence in result.coverage],
        "stages": [_stage(stage) for stage in result.stages],
        "found_by": result.found_by,
        "warm": result.warm,
        "slowest": result.slowest and _case(result.slowest),
        "passed": result.marks and result.marks.passed,
        "score": result.marks and result.marks.score,
        "groups": [asdict(group) for group in groups],
        "failures": result.failures,
        "case_results": [_case(case) for case in result.case_results],
        "counterexample": result.counterexample and _counterexample(result.counterexample),
        "diagnosis": diagnosis and {"id": diagnosis.id, "text": diagnosis.text},
        "fix": search.fix and _fix(search.fix),
        "fix_hints": [_fix_hint(hint) for hint in search.hints],
        "costly": result.costly and _costly(result.costly),
        "compiler_output": "\n".join(result.compiler_said) or None,
        "notes": [as_text(note) for note in notes if note],
        "error": result.error and as_text(result.error),
    }


def _fix(fix: Fix) -> Json:
    return {"line": fix.line, "diff": as_text(fix.diff), "cases": fix.cases}


def _fix_hint(hint: FixHint) -> Json:
    return {"line": hint.line, "mended": hint.mended, "failing": hint.failing}


def _fix_notes(report: Report, result: Result) -> list[str]:
    """Returns the reason why a search gave no fix, or else the doubts and notes on its fix."""
    search = result.fix_search
    if search is None:
        return []
    fix = search.fix
    if fix is None:
        return [fix_phrases.outcome(search)]
    notes = [f"a doubt about the fix: {phrases.doubt(report, doubt)}" for doubt in fix.doubts]
    if fix.note:
        notes.append(fix.note)
    return notes


def _stage(stage: StageCost) -> Json:
    return {"name": stage.name, "seconds": round(stage.seconds, 3), "cases": stage.cases}


def _case(case: CaseResult) -> Json:
    return {
        "number": case.number,
        "origin": as_text(case.origin),
        "verdict": case.verdict,
        "cpu_seconds": case.cpu_seconds,
        "peak_bytes": case.peak_bytes,
        "share": case.share,
    }


def _counterexample(example: Counterexample) -> Json:
    exit_code = None
    signal = None
    if example.status >= 0:
        exit_code = example.status
    else:
        signal = example.ending

    dialogue = None
    if example.dialogue is not None:
        dialogue = _dialogue(example.dialogue)

    return {
        "input": as_text(example.input),
        "expected": as_text(example.expected),
        "actual": as_text(example.actual),
        "truncated": not example.whole,
        "path": example.path and as_text(str(example.path)),
        "answered": example.answered,
        "exit_code": exit_code,
        "signal": signal,
        "difference": example.difference,
        "stderr": "\n".join(example.errors),
        "facts": [as_text(fact) for fact in example.facts],
        "runs": example.runs,
        "failed_runs": example.failed_runs,
        "profile": example.profile and asdict(example.profile),
        "dialogue": dialogue,
    }


def _dialogue(dialogue: Dialogue) -> Json:
    lines = []
    for by_solution, text in dialogue.lines:
        speaker = "solution" if by_solution else "interactor"
        lines.append({"from": speaker, "text": as_text(text)})
    return {"lines": lines, "omitted": dialogue.omitted, "deadlocked": dialogue.deadlocked}


def _costly(case: CostlyCase) -> Json:
    return {
        "input": as_text(case.input),
        "ratio": round(case.ratio, 1),
        "profile": case.profile and asdict(case.profile),
    }


def _defaults(used: DefaultsUsed) -> Json:
    return {"path": as_text(str(used.path)), "settings": [*map(as_text, used.settings)]}
