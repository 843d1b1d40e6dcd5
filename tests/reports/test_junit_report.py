from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from harness.errors import MissingToolchain, ProblemFault, UsageError
from harness.reports import junit_report
from harness.results.stress import Report, Result, Role
from harness.results.verdict import Verdict

PASS = Result("a.py", verdict=Verdict.AC, cases=3)
KNOWN_WRONG = Result("a.py", Role.KNOWN_WRONG, frozenset({Verdict.WA}))


def parsed(report):
    (suite,) = ElementTree.fromstring(junit_report.render(report).encode())
    return suite


def suite_of(*results, **fields):
    return parsed(Report("stress", None, results=results, **fields))


def totals(suite):
    return [int(suite.get(total)) for total in ("tests", "failures", "errors", "skipped")]


def test_a_failure_holds_its_counterexample(judged_class, shrunk_board):
    suite = parsed(judged_class)
    failures = {Path(t.get("name")).name: t.find("failure") for t in suite.iter("testcase")}
    assert totals(suite) == [5, 4, 0, 0]
    assert failures["김민준.py"] is None
    failure = failures["student2.py"]
    assert failure.get("type") == "WA"
    assert failure.get("message").endswith(": optional-ladders")
    assert failure.text.count("\n".join(shrunk_board)) == 1
    assert "expected 4, got 3" in failure.text
    assert "KeyError: 'lost'" in failures["crash.py"].text
    assert "SyntaxError" in failures["typo.py"].text


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (PASS, [1, 0, 0, 0]),
        (Result("a.py", error="unreadable"), [1, 0, 1, 0]),
        (Result("a.py", cases=2), [1, 0, 0, 1]),
        (replace(KNOWN_WRONG, verdict=Verdict.WA), [1, 0, 0, 0]),
        (replace(KNOWN_WRONG, verdict=Verdict.AC), [1, 1, 0, 0]),
        (replace(KNOWN_WRONG, error="no compiler", error_kind=MissingToolchain), [1, 0, 0, 1]),
    ],
)
def test_failures_errors_and_skips_are_told_apart(result, expected):
    assert totals(suite_of(result)) == expected


@pytest.mark.parametrize("ending", [{"interrupted": True}, {"error": UsageError("no such file")}])
def test_a_run_that_ends_early_is_not_green(ending):
    assert totals(suite_of(PASS, **ending)) == [2, 0, 1, 0]
    assert totals(suite_of(**ending)) == [1, 0, 1, 0]


def test_a_fault_of_the_problem_comes_with_its_evidence():
    fault = ProblemFault("they disagree", b"1 2\n", {"slow.py": b"3\n", "fast.py": b"4\n"})
    error = suite_of(error=fault).find("testcase/error")
    assert (error.get("type"), error.get("message")) == ("ProblemFault", "they disagree")
    assert "1 2\n\nslow.py  3\nfast.py  4\n" in error.text


def test_an_input_too_long_for_a_terminal_is_given_in_full(wrong):
    input = "".join(f"{number}\n" for number in range(1000))
    assert suite_of(wrong(input=input.encode())).findtext("testcase/failure").endswith(input)


@given(st.binary())
@example(bytes(range(256)))
@example("]]></failure><error/>&x;\ufffe\uffff".encode())
def test_any_bytes_give_valid_xml(wrong, data):
    text = "x" + data.decode(errors="surrogateescape")
    failed = wrong(text, input=data, actual=data, errors=(text,), facts=(text,))
    results = (failed, replace(PASS, notes=(text,)), Result(text, error=text))
    suite = suite_of(*results, warnings=(text,), error=ProblemFault(text, data, {text: data}))
    assert totals(suite) == [4, 1, 2, 0]
