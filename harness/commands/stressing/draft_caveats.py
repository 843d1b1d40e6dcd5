"""Adds caveats to results that rest on a drafted spec which the user has not finished checking.

Such a spec still has marks: `guess` on a guessed line, `not read` on a skipped sentence of the
statement, and `note` on something that needs a flag or a program.
"""

from collections.abc import Sequence
from dataclasses import replace

from harness.problem.draft_marks import Mark, MarkKind, of_kind
from harness.problem.model import Problem
from harness.results.stress import Doubt, Result
from harness.results.verdict import Verdict
from harness.text import clipped

_MOST_LISTED = 4
"""How many marks of each kind a caveat quotes."""
_MAX_QUOTE_CHARS = 200


def with_draft_caveats(result: Result, problem: Problem, has_spec_cases: bool) -> Result:
    """Returns the result with notes added to a failure, or doubts added to a pass.

    `has_spec_cases` is whether any of the spec's families were run.
    """
    if example := result.counterexample:
        notes = _unheeded_notes(example.found.verdict, problem)
        is_as_given = example.found.origin in {case.name for case in problem.corpus}
        if example.original_size or not is_as_given:
            notes += why_maybe_illegal(problem)
        return replace(result, notes=(*result.notes, *notes))
    if result.verdict is Verdict.AC:
        return replace(result, doubts=(*result.doubts, *doubts_of_a_pass(problem, has_spec_cases)))
    return result


def doubts_of_a_pass(problem: Problem, has_spec_cases: bool) -> list[Doubt]:
    """Returns a doubt if cases were generated within guessed bounds, which may be too narrow."""
    guesses = of_kind(MarkKind.GUESS, problem.draft_marks)
    if not (guesses and has_spec_cases):
        return []
    text = "cases kept to guesses, which may be too narrow: " + "; ".join(_listed(guesses))
    return [Doubt(text, meaning="Check each against the statement, and delete its mark.")]


def why_maybe_illegal(problem: Problem) -> list[str]:
    """Returns lines that warn that an input may be illegal and list the marks. Empty if none."""
    marks = [
        *_listed(of_kind(MarkKind.UNREAD, problem.draft_marks)),
        *_listed(of_kind(MarkKind.GUESS, problem.draft_marks)),
    ]
    if not marks:
        return []
    return ["the input may be illegal, as the spec is still a draft; check it against:", *marks]


def _listed(marks: Sequence[Mark]) -> list[str]:
    lines = [
        f"{mark.place}: {mark.kind.value}: {clipped(mark.text, _MAX_QUOTE_CHARS)}"
        for mark in marks[:_MOST_LISTED]
    ]
    if rest := marks[_MOST_LISTED:]:
        lines.append(f"{rest[0].place}: and {len(rest):,} more marked `{rest[0].kind.value}`")
    return lines


def _unheeded_notes(verdict: Verdict, problem: Problem) -> list[str]:
    """Returns a warning for each `note` whose flag was not given, and could change this verdict."""
    compared = verdict is Verdict.WA and not (problem.checker or problem.interactor)
    rule = problem.comparison
    tolerances = (rule.tolerance, rule.absolute_tolerance, rule.relative_tolerance)
    is_missed = {
        "--checker": compared,
        "--tolerance": compared and not any(tolerances),
        "--ignore-case": compared and not rule.ignore_case,
        "--interactor": not problem.interactor,
        "--time-limit": verdict is Verdict.TLE and problem.limits.time_is_default,
        "--memory-limit": verdict is Verdict.MLE and problem.limits.memory_is_default,
    }
    return [
        f"the verdict may be unfair: {mark.place} notes that {clipped(mark.text, _MAX_QUOTE_CHARS)}"
        for mark in of_kind(MarkKind.NOTE, problem.draft_marks)
        if any(is_missed.get(word) for word in mark.text.split())
    ]
