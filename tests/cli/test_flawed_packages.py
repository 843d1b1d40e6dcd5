"""A spec over a package whose accepted solutions are wrong on some legal cases."""

import pytest

pytestmark = pytest.mark.usefixtures("one_worker")

SPEC = "n; 0 <= n <= 50"
READ = "n = int(input())\n"
RIGHT = READ + "print(n * 2)\n"
CRASHES_ON_0 = READ + "print(n * 2 * n // n)\n"
WRONG_BELOW_5 = READ + "print(n * 2 + (n < 5))\n"
WRONG_FROM_40 = READ + "print(n * 2 - (n >= 40))\n"


@pytest.fixture
def package(write):
    def package(first, second):
        write("p/problem.yaml", "name: Twice\n")
        write("p/.timelimit", "2")
        write("p/data/sample/1.in", "7\n")
        write("p/data/sample/1.ans", "14\n")
        write("p/submissions/accepted/a.py", first)
        write("p/submissions/accepted/b.py", second)
        return ("--problem", "p", "--spec", SPEC, "--seed", 1, "--cases", 25)

    return package


@pytest.mark.parametrize(
    ("first", "solution", "reason"),
    [
        (WRONG_BELOW_5, WRONG_FROM_40, "the references disagree"),
        (CRASHES_ON_0, WRONG_FROM_40 + "1 // n\n", "the reference a.py crashed"),
    ],
)
def test_a_failure_that_both_references_prove_is_still_found(
    ojstress, write, package, first, solution, reason
):
    write("sol.py", solution)
    result = ojstress.result("stress", "sol.py", *package(first, RIGHT), code=1)
    assert (result["verdict"], result["counterexample"]["input"]) == ("WA", "40\n")
    assert any("set aside" in note and reason in note for note in result["notes"])


@pytest.mark.parametrize(
    ("first", "second", "solution"),
    [
        (WRONG_BELOW_5, RIGHT, RIGHT),
        (CRASHES_ON_0, RIGHT, CRASHES_ON_0),
        (CRASHES_ON_0, CRASHES_ON_0, CRASHES_ON_0),
        (WRONG_FROM_40, RIGHT + "assert n < 40\n", RIGHT),
        (RIGHT + "assert n < 40\n", RIGHT, WRONG_FROM_40),
    ],
)
def test_a_program_that_fails_only_such_cases_is_neither_passed_nor_accused(
    ojstress, write, package, first, second, solution
):
    write("sol.py", solution)
    said = ojstress("stress", "sol.py", *package(first, second), code=3).stderr
    assert "No submission is to blame" in said


def test_a_shrink_keeps_to_cases_on_which_the_references_agree(ojstress, write, package):
    write("sol.py", READ + "print(14)\n")
    result = ojstress.result("stress", "sol.py", *package(RIGHT, WRONG_BELOW_5), code=1)
    assert result["counterexample"]["input"] == "5\n"


def test_one_undecided_program_does_not_end_the_run_of_a_folder(ojstress, write, package):
    write("class/right.py", RIGHT)
    write("class/wrong.py", WRONG_FROM_40)
    done = ojstress("stress", "class", *package(WRONG_BELOW_5, RIGHT), code=3)
    assert "wrong answer" in done.stdout
    assert "the references disagree" in done.stdout


@pytest.mark.parametrize("flawed", [CRASHES_ON_0, WRONG_BELOW_5])
def test_verify_stops_at_the_flaw(ojstress, package, flawed):
    assert "reference" in ojstress("verify", *package(flawed, RIGHT)[:4], code=3).stderr


def test_the_users_own_reference_gets_no_such_patience(ojstress, write, package):
    write("sol.py", WRONG_FROM_40)
    write("ref.py", CRASHES_ON_0)
    said = ojstress("stress", "sol.py", *package(RIGHT, RIGHT), "--ref", "ref.py", code=3).stderr
    assert "the reference ref.py crashed" in said


def test_verify_names_a_solution_that_compiles_only_in_an_old_standard(ojstress, write, package):
    package(RIGHT, RIGHT)
    code = 'int main() { int a[] = {2.5, 0}; scanf("%d", a + 1); printf("%d", a[0] * a[1]); }'
    write("p/submissions/accepted/old.cpp", f"#include <cstdio>\n{code}")
    assert "old.cpp compiles as gnu++98" in ojstress("verify", "--problem", "p").stderr
