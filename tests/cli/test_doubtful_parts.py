"""Parts that are missing, unfinished or left out are named before a verdict rests on them."""

import pytest

ADDER = "print(sum(map(int, input().split())))\n"
SPEC = "a b; 1 <= a, b <= 9"


@pytest.fixture
def package(write):
    write("problem.yaml", "name: Add\n"), write(".timelimit", "1\n")
    for folder in ("sample", "secret"):
        write(f"data/{folder}/1.in", "1 2\n"), write(f"data/{folder}/1.ans", "3\n")
    write("submissions/accepted/add.py", ADDER), write("mine.py", ADDER)


@pytest.mark.usefixtures("package")
def test_a_reference_that_fails_a_packages_sample_accuses_no_one(ojstress, write):
    write("bad.py", "print(0)\n")
    words = ("stress", "mine.py", "--problem", ".", "--ref", "bad.py", "--spec", SPEC, "-j", 1)
    assert "the reference bad.py fails" in ojstress(*words, code=3).stderr


@pytest.mark.usefixtures("package")
def test_a_flag_that_sets_this_folders_problem_aside_says_so(ojstress):
    words = ("gen", "--ref", "mine.py", "--spec", SPEC)
    assert "add --problem ." in ojstress(*words).stderr
    assert "warning" not in ojstress(*words, "--problem", ".").stderr


def test_a_spec_with_guessed_bounds_gets_a_warning(ojstress, write):
    write("1.in", "1 2\n"), write("1.out", "3\n"), write("a.py", ADDER)
    ojstress("spec", "1.in", "--out", "input.spec")
    assert "still marked `guess`" in ojstress("test", "--cases", 0).stderr


def test_a_recipe_needs_a_reference_unless_the_problem_is_interactive(ojstress, write, tmp_path):
    write("problem.yaml", f"format: 1\nspec: {SPEC}\n"), write("case.txt", "1 2\n")
    assert "has no reference" in ojstress("corpus", "add", "case.txt", code=2).stderr
    write("problem.yaml", "format: 1\ninteractor: talk.py\n"), write("talk.py", "")
    ojstress("corpus", "add", "case.txt"), ojstress("corpus", "check")
    assert (tmp_path / "cases/found-1.in").read_text() == "1 2\n"
