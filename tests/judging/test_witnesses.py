"""Problems with several right answers: `first-line`, the advice, and the checker to start from."""

import re
import textwrap

import pytest

from harness.judging.hints.witnesses import witness_advice
from harness.problem.model import Problem

PAIR = """\
n, k = map(int, input().split())
a = list(map(int, input().split()))
pairs = [(i + 1, j + 1) for i in range(n) for j in range(i + 1, n) if a[i] + a[j] == k]
print("YES\\n%d %d" % pairs[0] if pairs else "NO")
"""
LAST_PAIR = PAIR.replace("pairs[0]", "pairs[-1]")
PAIR_SPEC = "n k; a[n]; 1 <= n <= 6; 2 <= k <= 6; 1 <= a <= 3"
MANY_SPEC = "t\nrepeat t:\n  n k\n  a[n]\n1 <= t <= 5; 1 <= n <= 6; 2 <= k <= 6; 1 <= a <= 3"
RUN = ("--cases", "20", "--seed", "1", "-j", "1")
FIRST_LINE = ("--compare", "first-line")
OFFER = "ojstress init --checker checker.py"


def many(code):
    return "a = []\nfor _ in range(int(input())):\n" + textwrap.indent(code, "    ")


def advice(input, output, answer):
    attempt = tuple(text.replace("|", "\n").encode() + b"\n" for text in (input, output, answer))
    return "\n".join(witness_advice(Problem("any", "any"), attempt))


@pytest.mark.parametrize(
    ("output", "answer", "flags"),
    [
        ("YES|2 3", "YES|1 3", "--compare first-line judges"),
        ("Yes|2 3", "YES|1 3", "--compare first-line --ignore-case"),
        ("4|1 2|2 4", "4|1 4", "--compare first-line judges"),
        ("3|1|2|5", "3|1|2|4", "--compare first-line judges"),
        ("2|3|1|2", "2|1|2|3", "--compare first-line judges"),
        ("3 1 2", "2 3 1", "needs a checker"),
        (".#|#.", "#.|.#", "needs a checker"),
    ],
)
def test_outputs_that_look_like_witnesses_get_the_offer(output, answer, flags):
    said = advice("9", output, answer)
    assert OFFER in said
    assert flags in said


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("12", "21"),
        ("1 2 4", "1 2 3"),
        ("3|5|8", "3|5|7"),
        ("0|1|1", "1|0|1"),
        ("YES|NO|YES", "YES|YES|NO"),
        ("YES|1 2|NO", "YES|1 2|YES|1 3"),
        ("5|1 2", "4|1 3"),
        ("YES", "YES|1 2"),
        ("", "YES|1 2"),
        ("7|1 2|3 5", "7|1 2|3 4"),
    ],
)
def test_an_ordinary_wrong_answer_does_not(output, answer):
    assert advice("3", output, answer) == ""


def test_a_shrunk_witness_is_known_by_the_other_cases(ojstress, write):
    board = "n = int(input())\nfor i in range(n): print(('#.' * n)[(i + {}) % 2 :][:n])"
    write("ref.py", board.format(0)), write("sol.py", board.format(1))
    flags = ("--ref", "ref.py", "--spec", "n; n in {1, 2, 4, 6, 8}", *RUN)
    example = ojstress.result("stress", "sol.py", *flags, code=1)["counterexample"]
    assert example["input"] == "1\n"
    assert OFFER in example["facts"][-1]


def test_first_line_passes_other_witnesses_and_catches_a_later_verdict(ojstress, write):
    write("ref.py", many(PAIR)), write("right.py", many(LAST_PAIR))
    write("stale.py", many(LAST_PAIR.replace("a = list", "a += list")))
    flags = ("--ref", "ref.py", "--spec", MANY_SPEC, *RUN, *FIRST_LINE)
    assert "The rest was not checked" in ojstress.result("stress", "right.py", *flags)["notes"][0]
    said = ojstress("stress", "stale.py", *flags, code=1).stdout
    assert re.search(r"→ \d │ (YES|NO)\n", said)
    assert "verdict 2: expected" in said
    assert OFFER not in said


def test_first_line_keeps_the_tolerance_of_a_problem_folder(ojstress, write):
    write("problem.yaml", "format: 1\ntolerance: 0.01\n")
    write("cases/1.in", "1\n"), write("cases/1.out", "0.5\n1 2\n")
    write("sol.py", "print('0.50001\\n2 1')")
    assert ojstress.result("judge", "sol.py", *FIRST_LINE)["verdict"] == "AC"
    write("problem.yaml", "format: 1\ncompare: first-line\n")
    assert "--tolerance" in ojstress("judge", "sol.py", code=1).stdout
    assert ojstress.result("judge", "sol.py", "--tolerance", "0.01")["verdict"] == "AC"


def test_a_reference_with_another_witness_than_the_sample_gets_the_offer(ojstress, write):
    write("brute.py", PAIR), write("sol.py", LAST_PAIR), write("input.spec", PAIR_SPEC)
    write("1.in", "3 2\n1 1 1\n"), write("1.out", "YES\n2 3\n")
    assert OFFER in ojstress("test", "sol.py", *RUN, code=3).stderr


def test_the_checker_gives_no_verdict_until_its_example_is_used(ojstress, write, tmp_path):
    write("ref.py", PAIR), write("right.py", LAST_PAIR)
    write("wrong.py", PAIR.replace("pairs[0]", "(1, 2)"))
    ojstress(*OFFER.split()[1:])
    flags = ("--ref", "ref.py", "--spec", PAIR_SPEC, "--checker", "checker.py", *RUN, "--no-shrink")
    assert "not written yet" in ojstress("stress", "right.py", *flags, code=3).stderr

    head, example, rest = re.split(
        r"it would be:\n|    \"\"\"\n", (tmp_path / "checker.py").read_text()
    )
    body = textwrap.indent(textwrap.dedent(example), "    ")
    edited = f'{head}"""\n{body}\n{rest[rest.index("class Tokens") :]}'
    write("checker.py", edited)
    ojstress("stress", "right.py", *flags)
    assert "do not add up" in ojstress("stress", "wrong.py", *flags, code=1).stdout

    assert "exists already" in ojstress(*OFFER.split()[1:], code=2).stderr
    assert (tmp_path / "checker.py").read_text() == edited


def test_the_count_of_tests_lets_a_later_optimum_be_judged(ojstress, write):
    write("sol.py", "print('5\\n2 1\\n6\\n1 2\\n-1')")
    write("1.in", "3\n1\n2\n3\n"), write("1.out", "5\n1 2\n7\n2 1\n-1\n")
    said = ojstress("test", "sol.py", *FIRST_LINE, code=1).stdout
    assert "verdict 2: expected '7', got '6'" in said


def test_references_with_other_witnesses_get_the_offer_and_agree_by_first_line(ojstress, write):
    write("one.py", PAIR), write("two.py", LAST_PAIR), write("sol.py", PAIR)
    flags = ("--ref", "one.py", "--ref", "two.py", "--spec", PAIR_SPEC, *RUN)
    assert OFFER in ojstress("stress", "sol.py", *flags, code=3).stderr
    assert "verdicts were compared" in ojstress("stress", "sol.py", *flags, *FIRST_LINE).stdout
