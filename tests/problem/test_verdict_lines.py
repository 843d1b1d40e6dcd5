"""`first-line` catches a wrong verdict where it can tell one, and never minds a witness."""

import random

import pytest

from harness.problem.comparison import FIRST_LINE, Comparison


def lines(text):
    return text.replace("|", "\n").encode() + b"\n"


def difference(first_of_input, output, answer, **settings):
    rule = Comparison(FIRST_LINE, **settings)
    return rule.difference(lines(output), lines(answer), lines(first_of_input))


@pytest.mark.parametrize(
    ("input", "output", "answer", "number"),
    [
        ("5", "NO", "YES|1 2", 1),
        ("5", "", "YES|1 2", 1),
        ("5", "0", "", 1),
        ("5", "-1", "2|1 2", 1),
        ("5", "3 8|1 2 3", "3 7|1 2 3", 1),
        ("5", "Yes|1 2", "YES|1 2", 1),
        ("5", "YESS|1 2", "YES|1 2", 1),
        ("3 4", "YES|2|1|NO|NO", "YES|1|NO|YES|4", 3),
        ("3", "YES|#.|.#|NO", "YES|.#|#.|NO|NO", 3),
        ("2", "NO|NO|NO", "NO|NO", 3),
        ("2", "YES|NO|1 2", "YES|YES", 2),
        ("2", "YES|DR|NO", "YES|RD|YES|RRD", 2),
        ("2", "Possible|1|Impossible", "Possible|2|Possible|1", 2),
        ("3", "5|2 1|6|1 2|-1", "5|1 2|7|1 2|-1", 2),
        ("2", "5|2 1|-1", "5|1 2|7|1 2", 2),
        ("3", "1|1 2|0|2|1 2|2 3", "1|2 1|0|1|1 3", 3),
        ("3", "5|2 1", "5|1 2|7|1 2|4|3 1", 2),
        ("9 9", "Case #1: 4|2|Case #2: 5|1", "Case #1: 4|1|Case #2: 6|1", 2),
    ],
)
def test_a_wrong_verdict_is_named(input, output, answer, number):
    assert difference(input, output, answer).startswith(f"verdict {number}: ")


@pytest.mark.parametrize(
    ("input", "output", "answer"),
    [
        ("1", "|  YES \r|2 1\r", "YES|1 2"),
        ("2", "YES 2 1|NO", "YES|1 2|NO"),
        ("2", "5 1 2", "5|1 2"),
        ("2", "YES|ON", "YES|NO"),
        ("2", "YES|ab|cd", "YES|ab|no"),
        ("2", "YES|NO|YES", "YES|YES|NO"),
        ("2", "0|1", "0|0"),
        ("2", "1|1 3|0", "1|2 3|-1"),
        ("2", "0|2|1 2", "0|0"),
        ("2", "7|1 2|2|1 2|2 1", "7|1 2|1|1 2"),
        ("2", "7|1 2|2|1 2", "7|1 2|3|1 2 1"),
        ("3", "2|1 2|1 3|0", "2|2 2 3|0|0"),
    ],
)
def test_a_witness_that_looks_like_a_verdict_is_not_judged(input, output, answer):
    assert difference(input, output, answer) is None


def test_tolerance_and_case_bear_on_each_verdict():
    assert difference("3", "0.51|2 1|0.31|1 2|-1", "0.5|1 2|0.3|1 2|-1", tolerance=0.02) is None
    assert difference("3", "0.51|2 1|0.41|1 2|-1", "0.5|1 2|0.3|1 2|-1", tolerance=0.02)
    assert difference("2", "yes|2|no", "YES|1|NO", ignore_case=True) is None
    assert difference("2", "yes|2|yes|1", "YES|1|NO", ignore_case=True)


def row(dice, least=0, most=3):
    return " ".join(str(dice.randint(-1, 3)) for _ in range(dice.randint(least, most)))


def counted(rows):
    return [str(len(rows)), *rows]


WITNESSES = {
    "a list": lambda dice, n: [row(dice)],
    "a number a line": lambda dice, n: [row(dice, 1, 1) for _ in range(dice.randint(0, n + 1))],
    "a count and steps": lambda dice, n: counted(
        [row(dice, 2, 2) for _ in range(dice.randint(0, 3))]
    ),
    "an array, a count and steps": lambda dice, n: [
        row(dice, n, n),
        *counted([row(dice, 2, 2) for _ in range(dice.randint(0, 3))]),
    ],
    "a sized list for each item": lambda dice, n: [
        " ".join(counted(row(dice).split())) for _ in range(n)
    ],
    "a list for each item": lambda dice, n: [row(dice, 1) for _ in range(n)],
    "a grid of letters": lambda dice, n: ["".join(dice.choices("NO", k=n)) for _ in range(n)],
    "a grid of digits": lambda dice, n: ["".join(dice.choices("01", k=n)) for _ in range(n)],
}


@pytest.mark.parametrize("many", [False, True], ids=["one test", "many tests"])
@pytest.mark.parametrize("verdicts", [("YES", "NO"), ("0", "1", "2", "-1")], ids=["word", "number"])
@pytest.mark.parametrize("witness", WITNESSES)
def test_no_choice_of_witnesses_is_accused(witness, verdicts, many):
    dice = random.Random(1)

    def printed(tests):
        rows = []
        for n, verdict in tests:
            rows += [verdict] if verdict in ("NO", "-1") else [verdict, *make(dice, n)]
        return "|".join(rows)

    make = WITNESSES[witness]
    for _ in range(100):
        count = dice.randint(1, 4) if many else 1
        tests = [(dice.randint(1, 4), dice.choice(verdicts)) for _ in range(count)]
        input = str(count if many else tests[0][0])
        output, answer = printed(tests), printed(tests)
        assert difference(input, output, answer) is None, (input, output, answer)


@pytest.mark.parametrize(
    ("spec", "code"), [("n; a[n]; n = 3; a = 1", 0), ("t; repeat t: a; t = 3; a = 1", 1)]
)
def test_a_spec_says_whether_the_first_number_counts_tests(ojstress, write, spec, code):
    write("sol.py", "print('7', '1 2', '1', '1 1', '2', '1 2', sep='\\n')")
    write("ref.py", "print('7', '1 2', '2', '1 2', '1', '1 1', sep='\\n')")
    words = ("--ref", "ref.py", "--spec", spec, "--compare", "first-line", "--cases", 5)
    verdict = ojstress.result("stress", "sol.py", *words, "-j", 1, code=code)["verdict"]
    assert verdict == ("AC", "WA")[code]
