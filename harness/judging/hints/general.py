"""Hints that hold for any problem, from what a failing program did.

A source may suggest what to look for, but only a run decides whether a hint is given.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from harness.execution.build import Program
from harness.execution.build_messages import withheld_file_hint, withheld_in
from harness.execution.languages import judges
from harness.execution.server import Job, Refused
from harness.judging.cases.case import Outcome
from harness.judging.cases.files import file_notes
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.hints.file_io import file_hints, notes_on_pass
from harness.judging.hints.flushing import deadlock_hint
from harness.judging.hints.missing_return import missing_return
from harness.judging.hints.witnesses import witness_advice
from harness.problem.comparison import FIRST_LINE, Comparison
from harness.problem.model import ProgramPart
from harness.results.error_output import sanitizer_line
from harness.results.verdict import Run, Verdict
from harness.settings.limits import Limits

_MISSING_MODULE = re.compile(
    r"^(?:ModuleNotFoundError: No module named |Error: Cannot find module )(.*)", re.MULTILINE
)
_FILE_PROBE_SECONDS = 0.5
"""The time limit for rerunning a TLE to see its file use. A program opens its files early."""
_USUAL_TOLERANCE = 1e-4
"""If an output passes with this tolerance, the hint suggests `--tolerance`."""
_OTHER_WRONG_ANSWERS = 30
"""The most further wrong outputs that are read for signs of several right answers."""
_CANNOT_EXECUTE = (126, 127)
"""A shell's exit codes for a command that is not executable, or not found."""


def hints_for(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Returns all the general hints on a failure, in the order in which they are shown."""
    program = evaluator.runner.program
    source = program.source
    problem = evaluator.jury.problem
    run = failure.run
    stderr = program.with_user_file_names(run.stderr.decode(errors="replace"))
    answer = None if problem.interactor else failure.case.answer
    printed_answer = (
        answer is not None
        and run.stdout.strip()
        and not problem.comparison.difference(run.stdout, answer)
    )
    crashed = failure.verdict is Verdict.RE

    hints: list[str | None] = []
    if failure.dialogue:
        hints.append(deadlock_hint(failure.dialogue, program.language.name))
    hints.append(sanitizer_line(stderr, source.path.name, source.text))
    with suppress(Refused):
        if not problem.interactor:
            hints += _hints_from_reruns(program, failure.case.input, run, evaluator.limits)
        if failure.verdict is Verdict.WA and answer is not None:
            hints += _doubts_about_references(evaluator, failure)

    if failure.verdict is Verdict.WA and answer is not None and not problem.checker:
        input = failure.case.input
        if hint := _comparison_hint(problem.comparison, input, run.stdout, answer):
            hints.append(hint)
        else:
            wrong_answers = islice(others.wrong_answers(), _OTHER_WRONG_ANSWERS)
            hints += witness_advice(problem, (input, run.stdout, answer), wrong_answers)

    if failure.verdict is Verdict.TLE:
        hints.append(judges()[program.options.judge].speed_hint(program.language))

    if crashed and (missing := _MISSING_MODULE.search(stderr)):
        hints.append(_module_hint(program, missing[1]))
    if crashed and printed_answer:
        if problem.comparison.rule == FIRST_LINE:
            what = "verdict"
        else:
            what = "answer"
        hints.append(f"it printed the right {what}, and then ended with {run.ending}")
    # A crash is usually rerun under the sanitizers, but that rerun has no interactor. So only here
    # does the user need the flag.
    may_sanitize = problem.interactor and program.language.sanitizable and not program.sanitized
    if crashed and run.status < 0 and may_sanitize:
        hints.append("--sanitize may find the line at fault")

    if run.status in _CANNOT_EXECUTE and program.builder.sandbox and not source.text:
        hints.append("the sandbox hides the files beside it; if it needs them, use --sandbox off")
    if fixed := evaluator.stream.fixed_case(failure.case):
        hints += file_notes(problem, fixed)
    return [hint for hint in hints if hint]


def notes_on_files(evaluator: Evaluator, inputs: list[bytes]) -> tuple[str, ...]:
    """Returns notes for a program that passed by using files that the judge may not offer."""
    with suppress(Refused):
        return tuple(notes_on_pass(evaluator.runner.program, inputs, evaluator.limits))
    return ()


def _hints_from_reruns(program: Program, input: bytes, run: Run, limits: Limits) -> Iterator[str]:
    """Yields hints on file use and missing returns, from more runs on the same input."""
    stderr = program.with_user_file_names(run.stderr.decode(errors="replace"))
    if run.timed_out:
        probe_limits = limits.with_time(_FILE_PROBE_SECONDS)
    else:
        probe_limits = limits
    yield from file_hints(program, input, stderr, probe_limits)
    if hint := missing_return(program, Job(input), run, limits):
        yield hint


def _doubts_about_references(evaluator: Evaluator, failure: Outcome) -> Iterator[str]:
    """Yields reasons to suspect the reference, unless a stored answer backs it."""
    case = failure.case
    references = evaluator.jury.problem.references
    fixed = evaluator.stream.fixed_case(case)
    if not references or (fixed and fixed.answer):
        return
    if not (case.answer or b"").strip():
        yield "the expected answer is empty: check that the reference prints one"

    part = references[0]
    if len(references) == 1 and isinstance(part, ProgramPart):
        runnable = evaluator.jury.built.runnables[part]
        # The reference's own run was not kept, so it is rebuilt from the answer.
        reference_run = failure.run._replace(status=0, stdout=case.answer or b"", stderr=b"")
        for flaw in _hints_from_reruns(
            runnable.program, case.input, reference_run, runnable.limits
        ):
            yield f"the reference {part.name} may be the one at fault: {flaw}"


def _module_hint(program: Program, module: str) -> str:
    if withheld := withheld_in(module, program.source):
        return withheld_file_hint(withheld)
    return (
        "a module is missing: name its folder with --include DIR, "
        "or paste it in, as a judge takes one file"
    )


def _comparison_hint(
    comparison: Comparison, input: bytes, output: bytes, answer: bytes
) -> str | None:
    """Suggests a flag if ignoring case, or a small tolerance, would accept the output."""
    if comparison.only_case_differs(output, answer, input):
        return "only upper and lower case differ; if the judge allows that, add --ignore-case"

    if comparison.rule == FIRST_LINE:
        judged_text = answer.lstrip().partition(b"\n")[0]
    else:
        judged_text = answer
    # Whole numbers that are close are simply wrong, so a tolerance is suggested only for decimals.
    has_decimals = b"." in judged_text
    if comparison.is_tolerant or not has_decimals or not Comparison().difference(output, answer):
        return None
    if not replace(comparison, tolerance=_USUAL_TOLERANCE).difference(output, answer, input):
        return "the numbers are close; if the judge allows an error, add --tolerance 1e-6 or such"
    return None
