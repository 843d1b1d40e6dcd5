import pytest

from harness.judging.cases.case import Case, Outcome
from harness.judging.hints.mismatch import mismatch_of
from harness.problem.model import Problem
from harness.reports.phrases import numbered
from harness.results.verdict import Run, Verdict


def shown(output, answer):
    run = Run(0, False, 0, 0, 0, len(output), output, b"")
    outcome = Outcome(Case(b"", answer, ""), run, Verdict.WA, "", True)
    mismatch = mismatch_of(Problem("", ""), outcome)
    return numbered(mismatch.actual), numbered(mismatch.expected)


@pytest.mark.parametrize(
    ("output", "answer", "got", "expected"),
    [
        (b"1\n", b"1\n2\n", ["  1 │ 1", "→ 2 │ (the end)"], ["  1 │ 1", "→ 2 │ 2"]),
        (b"1 3\n", b"1\n2\n", ["→ 1 │ 1 3"], ["  1 │ 1", "→ 2 │ 2"]),
        (b"\x1b[2J\r\n", b"1", [r"→ 1 │ \x1b[2J"], ["→ 1 │ 1"]),
    ],
)
def test_each_side_marks_its_own_line(output, answer, got, expected):
    assert shown(output, answer) == (got, expected)


def test_a_long_line_is_cut_to_the_place_that_differs_even_after_a_megabyte():
    answer = " ".join(map(str, range(300_000))).encode()
    (got,), (expected,) = shown(answer.replace(b" 250000 ", b" oops "), answer)
    assert got.startswith("→ 1 │ … 249998 249999 oops 250001 ")
    assert expected.startswith("→ 1 │ … 249998 249999 250000 250001 ")
    assert len(got) < 76
