"""What a run says if its spec still has a draft's marks."""

import pytest

SPEC = """\
n
1 <= n <= 9  # guess: the samples go no further
# not read: n is never <b>seven</b>\x1b[2J.
"""
RIGHT = "print(input())\n"
WRONG = "n = int(input())\nprint(n + (n >= 3))\n"
FEW = ("--cases", 30, "--seed", 1, "-j", 1)
STRESS = ("stress", "sol.py", "--ref", "brute.py", "--spec", "input.spec", *FEW)
UNREAD = "input.spec:3: not read: n is never <b>seven</b>"
GUESS = "input.spec:2: guess: 1 <= n <= 9 (the samples go no further)"


@pytest.fixture(autouse=True)
def problem(write):
    write("input.spec", SPEC), write("brute.py", RIGHT), write("sol.py", WRONG)


def test_a_failure_says_what_may_make_its_input_illegal_in_every_report(ojstress, tmp_path):
    files = ("--csv", "r.csv", "--junit", "r.xml", "--html", "r.html")
    said = ojstress(*STRESS, *files, code=1).stdout
    assert "the input may be illegal" in said
    assert f"{UNREAD}\\x1b[2J." in said
    assert GUESS in said
    for name in files[1::2]:
        assert "input.spec:3: not read: n is never" in (tmp_path / name).read_text()
    assert "<b>seven" not in (tmp_path / "r.html").read_text()
    assert GUESS in ojstress.result("test", "sol.py", *FEW, code=1)["notes"]


def test_a_problem_folders_spec_has_the_same_caveat(ojstress, write):
    write("problem.yaml", "format: 1\nreferences: brute.py\nspec: input.spec\n")
    assert UNREAD in ojstress("stress", "sol.py", *FEW, code=1).stdout


def test_a_given_case_has_the_caveat_only_if_it_was_shrunk(ojstress, write):
    write("least.in", "3\n"), write("other.in", "7\n")
    assert "illegal" not in ojstress(*STRESS, "--case", "least.in", code=1).stdout
    assert "illegal" in ojstress(*STRESS, "--case", "other.in", "--fresh", code=1).stdout


def test_a_finished_spec_has_none(ojstress, write):
    write("input.spec", "n\n1 <= n <= 9  # guessing is over\n")
    assert "illegal" not in ojstress(*STRESS, code=1).stdout


def test_a_reference_that_crashes_may_have_had_an_illegal_input(ojstress, write):
    write("brute.py", "n = int(input())\nassert n != 1\nprint(n)\n"), write("sol.py", RIGHT)
    assert UNREAD in ojstress(*STRESS, code=3).stderr


def test_a_pass_within_guesses_has_a_doubt(ojstress, write):
    write("sol.py", RIGHT)
    (doubt,) = ojstress.result(*STRESS)["doubts"]
    assert "too narrow" in doubt
    assert GUESS in doubt
    write("input.spec", SPEC.replace("# guess", "#"))
    assert ojstress.result(*STRESS)["doubts"] == []


def test_many_marks_are_counted_and_a_long_one_is_clipped(ojstress, write):
    write("input.spec", "n; 1 <= n <= 9\n" + f"# not read: {'long ' * 300}\n" * 10)
    notes = ojstress.result(*STRESS, code=1)["notes"]
    assert notes[-1] == "input.spec:6: and 6 more marked `not read`"
    assert max(map(len, notes)) < 250


def test_a_wrong_answer_recalls_a_note_whose_flag_is_missing(ojstress, write):
    notes = "# note: may be off; give --tolerance 1e-6\n# note: 3 s; give --time-limit 3\n"
    write("input.spec", f"n; 1 <= n <= 9\n{notes}")
    assert ojstress.result(*STRESS, code=1)["notes"] == [
        "the verdict may be unfair: input.spec:2 notes that may be off; give --tolerance 1e-6"
    ]
    assert ojstress.result(*STRESS, "--tolerance", "1e-6", code=1)["notes"] == []
