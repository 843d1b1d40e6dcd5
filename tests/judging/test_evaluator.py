import math
from contextlib import closing

import pytest

from harness import InvalidInput
from harness.errors import UsageError
from harness.execution.runner import Runnable, Runner
from harness.inputs.spec import parse_spec
from harness.judging.cases.case import Case
from harness.problem.model import FixedCase
from harness.results.verdict import Verdict

OBEYS = """
import sys
word = input()
if word == "crash":
    sys.exit(3)
print(word)
"""


def digits(rng):
    return f"{rng.randint(0, 9)}\n"


def cases(*words, answer=b"ok\n"):
    return [Case(f"{word}\n".encode(), answer) for word in words]


def test_each_failure_comes_from_a_cold_run_and_passes_stay_warm(evaluator_of):
    outcomes = list(evaluator_of(OBEYS, digits).evaluate(cases("ok", "no", "crash")))
    assert [(each.verdict, each.cold) for each in outcomes] == [
        (Verdict.AC, False),
        (Verdict.WA, True),
        (Verdict.RE, True),
    ]
    assert outcomes[1].reason == "token 1: expected 'ok', got 'no'"


def test_without_an_answer_only_the_run_is_judged(evaluator_of):
    outcomes = evaluator_of(OBEYS, digits).evaluate(cases("anything", "crash", answer=None))
    assert [each.verdict for each in outcomes] == [Verdict.AC, Verdict.RE]


def test_with_no_reference_the_checker_judges_alone(evaluator_of, part):
    checker = part("checker", lambda input, output, answer: None if output == "ok\n" else "not ok")
    evaluator = evaluator_of(OBEYS, digits, reference=None, checker=checker)
    outcomes = evaluator.evaluate(cases("ok", "no", answer=None))
    assert [each.reason for each in outcomes] == [None, "not ok"]


def test_an_input_from_elsewhere_is_validated_and_answered(evaluator_of):
    def validator(text):
        if "bad" in text:
            raise InvalidInput("bad")

    evaluator = evaluator_of(OBEYS, digits, validator)
    assert evaluator.case_for(b"bad\n") is None
    assert evaluator.case_for(b"good", "here")[:3] == (b"good\n", b"ok\n", "here")


@pytest.mark.parametrize("cold_output", ["no", "ok"])
def test_a_cold_run_overrules_a_warm_one_and_voids_its_passes(evaluator_of, write, cold_output):
    """The program's second run, which is the cold one, differs from its first."""
    count = write("count", "")
    outputs = ["ok" if cold_output == "no" else "no", cold_output]
    solution = f"with open({str(count)!r}, 'a') as f: print({outputs}[f.tell() > 0]); f.write('.')"
    evaluator = evaluator_of(solution, digits)
    (outcome,) = evaluator.evaluate(evaluator.cases(range(1)))
    assert (outcome.failed, outcome.cold) == (cold_output == "no", True)
    assert evaluator.trust.contradictions(math.inf) == 1
    assert "a warm run gave" in evaluator.trust.note


def test_a_warm_failure_is_not_taken_for_a_cold_one_if_another_worker_goes_cold_meanwhile(
    evaluator_of, write, monkeypatch
):
    count = write("count", "")
    first_is_wrong = "print('ok' if f.tell() else 'no'); f.write('.')"
    evaluator = evaluator_of(f"with open({str(count)!r}, 'a') as f: {first_is_wrong}", digits)
    evaluator.runner.fall_back("the fastest server has refused it")
    next_runs = evaluator.runner.next_runs

    def overtaken(*order):
        runs = next_runs(*order)
        evaluator.trust.give_up("another worker has seen a cold run differ")
        return runs

    monkeypatch.setattr(evaluator.runner, "next_runs", overtaken)
    (outcome,) = evaluator.evaluate(cases("ok"))
    assert outcome.verdict is Verdict.AC


def test_with_no_reference_only_an_interactive_problem_has_agreed_answers(jury_of, part):
    interactive = jury_of(digits, reference=None, interactor=part("interactor.py", ""))
    assert interactive.references.agreed_answers([b"1\n"]) == [b""]
    with pytest.raises(UsageError, match="has no reference"):
        jury_of(digits, reference=None).references.agreed_answers([b"1\n"])


@pytest.fixture
def part(part):
    """A part's name says Python, unless its text is C."""
    return lambda name, code: part("part.c" if str(code).startswith("#include") else name, code)


@pytest.mark.needs("c")
def test_an_overflowing_reference_accuses_nobody_by_any_way_of_running(evaluator_of, write):
    doubles = 'int main(void) { int n; scanf("%d", &n); printf("%d", n + n); }'
    evaluator = evaluator_of(
        "print(2 * int(input()))",
        digits,
        reference=f"#include <stdio.h>\n{doubles}",
        spec=parse_spec("n; 1 <= n <= 2e9", "spec"),
        corpus=(FixedCase("no answer on file", write("1.in", "2000000000\n")),),
    )
    (fixed,) = evaluator.cases(range(1))
    made = fixed._replace(position=None)
    outcomes = [evaluator.cold(made), *evaluator.evaluate([made, fixed])]
    assert fixed.answer.startswith(b"-")
    assert [(each.verdict, each.case.answer) for each in outcomes] == [(Verdict.AC, None)] * 3
    assert evaluator.trust.is_intact


def test_a_submission_that_is_judged_cold_is_warm_only_inside_the_block(evaluator_of):
    evaluator = evaluator_of(OBEYS, digits)
    evaluator.runner = Runner(Runnable.prepare(evaluator.runner.program, evaluator.limits, False))
    with closing(evaluator.runner):
        with evaluator.warmed():
            (inside,) = evaluator.quick(cases("ok"))
        (after,) = evaluator.quick(cases("ok"))
    assert (inside.cold, after.cold) == (False, True)
