"""What refutes a candidate that has passed the cases at hand."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from harness.edits.code import Clues, Code
from harness.edits.dialects import DIALECTS
from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.fixing.bench import prepare
from harness.fixing.evidence import gather
from harness.fixing.proof import Prover
from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.loading import overridden
from harness.problem.model import Problem
from harness.results.verdict import Verdict
from harness.settings.budget import SearchBudget
from harness.settings.options import ProblemOptions

ECHO = "n = int(input())\nprint(n)\n"
IN_C = """\
#include <stdio.h>
int main() {
    int n;
    scanf("%d", &n);
    volatile int unused = n;
    printf("%d", n + 1);
}
"""


def quietly(*_):
    pass


@pytest.fixture
def prover_of(write, tmp_path):
    """prover_of(name, source) proves edits of a program that should print its one number."""
    with ExitStack() as stack:

        def prover_of(name, source, spec="n; 1 <= n <= 1000", cases=30, judge=DEFAULT_JUDGE):
            references = (write("ref.py", ECHO),)
            given = ProblemOptions(references=references, spec=spec, judge="none", time_limit=1)
            problem = overridden(Problem("test", "test"), given)
            jury = stack.enter_context(open_jury(problem))
            stream = Stream((), selected(problem.generators), seed=1)
            options = RunOptions(stream, SearchBudget(cases=cases))
            submission = Submission(write(name, source), name, options=BuildOptions(judge=judge))
            built = BuiltSubmission(submission, problem, options, tmp_path)
            reported = Case(b"1\n", b"1\n")
            with built.evaluator(jury, stream) as evaluator:
                evidence = gather(evaluator, reported)
            code = Code(source, DIALECTS[built.program.language.name], Clues())
            bench = prepare(built, code, evidence, jury)
            return Prover(submission, bench, options, jury, 1, False, [reported])

        yield prover_of


def test_a_case_that_has_failed_before_is_run_again(prover_of):
    prover = prover_of("a.py", "print(0)\n", "n; 1 <= n <= 1e9")
    text = ECHO + "if n * 3 == 23331: print(0)\n"
    assert prover.prove(text, quietly).holds
    prover.known.append(Case(b"7777\n", b"7777\n"))
    assert prover.prove(text, quietly).refuting_case.input == b"7777\n"


def test_a_short_case_that_a_proof_has_found_gets_the_real_limits(prover_of):
    bench = prover_of("a.py", "print(0)\n", "n; 1 <= n <= 1e9").bench
    found, at_hand = Case(b"987654\n", b"987654\n"), bench.evidence.failing[-1]
    assert bench.limits_for(found).cpu_seconds > bench.limits_for(at_hand).cpu_seconds
    assert bench.fuel_for(found) > bench.fuel_for(at_hand)


def test_the_flood_refutes_first_and_its_cases_count(prover_of):
    prover = prover_of("a.py", "print(0)\n")
    refuted = prover.prove("print(1)\n", quietly)
    assert refuted.result.stages[0].cases == 0  # It had no remembered case to run.
    assert prover.known[-1] == refuted.refuting_case
    assert prover.prove(ECHO, quietly).result.cases > 50


@pytest.mark.needs("c")
def test_an_overflow_refutes_an_edit_only_if_the_edit_brings_it_in(prover_of):
    def overflowing(text):
        return text.replace("unused = n", "unused = n + 2147483647")

    mended = IN_C.replace("n + 1", "n")
    proof = prover_of("a.c", IN_C, cases=2).prove(overflowing(mended), quietly)
    assert (proof.result.verdict, proof.holds) == (Verdict.AC, False)
    assert prover_of("a.c", overflowing(IN_C), cases=2).prove(overflowing(mended), quietly).holds


def test_after_a_time_out_an_edit_must_be_clearly_in_time(prover_of):
    prover = prover_of("a.py", "print(0)\n", cases=2, judge="none")
    limit = prover.bench.built.limits.cpu_seconds
    busy = f"import time\nwhile n == 7 and time.process_time() < {0.8 * limit}: pass\n"
    prover = replace(prover, was_slow=True, known=[Case(b"7\n", b"7\n")])
    assert not prover.prove(ECHO + busy, quietly).holds
    assert prover.prove(ECHO, quietly).holds
