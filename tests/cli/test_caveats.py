"""Verdicts that rest on a default, a lenient comparison or a case that may be illegal."""

import pytest

pytestmark = pytest.mark.usefixtures("one_worker")

PYRAMID = "n = int(input())\nfor i in range(n):\n    print({} + '*' * (2 * i + 1))\n"
HUNGRY = "input()\nblock = b'x' * (300 << 20)\nprint(1)\n"
ODD_ONE = "input()\nprint([x for x in map(int, input().split()) if x % 2][0])\n"
LIST_SPEC = "n; a[n]; 1 <= n <= 5; 1 <= a[i] <= 9"
FILES = ("--input-file", "f.in", "--output-file", "f.out")
NO_RETURN = """#include <cstdio>
int a[9];
int fill(int n) { for (int i = 0; i < n; i++) a[i % 9] += getchar(); }
int main() { fill(5); printf("%d", a[0]); }
"""
PROMISE = "may break a promise of the statement"


@pytest.fixture
def notes(ojstress, write):
    """notes(solution, reference, *flags) are those on a program that gets the input 3."""

    def notes(solution, reference, *flags, code):
        write("a.py", solution), write("ref.py", reference), write("1.in", "3\n")
        words = ("a.py", "--ref", "ref.py", "--case", "1.in", "--judge", "none", *flags)
        return ojstress.result("judge", *words, code=code)["notes"]

    return notes


def test_a_default_memory_limit_is_named_and_so_is_a_reference_that_exceeds_it(notes):
    assert notes(HUNGRY, HUNGRY, code=1) == [
        "the memory limit of 256 MB is only a default, and the reference exceeds it too on this "
        "input; give the problem's own with --memory-limit"
    ]
    (note,) = notes(HUNGRY, "print(1)", "--time-limit", 5, code=1)
    assert "is only a default; give" in note
    assert notes(HUNGRY, HUNGRY, "--memory-limit", 256, code=1) == []


def test_a_default_time_limit_is_named(ojstress, write):
    write("a.py", "while True: pass"), write("cases/1.in", "1\n"), write("cases/1.out", "1\n")
    write("problem.yaml", "format: 1\njudge: none\nmemory_limit: 64\n")
    (note,) = ojstress.result("judge", "a.py", code=1)["notes"]
    assert note.startswith("the time limit of 2 s is only a default;")
    write("problem.yaml", "format: 1\njudge: none\ntime_limit: 0.2\n")
    assert ojstress.result("judge", "a.py", code=1)["notes"] == []


def test_an_unindented_pyramid_passes_with_a_note(notes):
    flat, indented = PYRAMID.format("''"), PYRAMID.format("' ' * (n - i - 1)")
    (note,) = notes(flat, indented, code=0)
    assert "line 1: expected '  *', got '*'" in note
    assert notes(flat, indented, "--compare", "tokens", code=0) == []


@pytest.mark.parametrize(
    ("code", "spec"),
    [(ODD_ONE, LIST_SPEC), ("assert int(input()) < 100; print(1)", "n; 1 <= n <= 120")],
)
def test_a_reference_that_crashes_on_a_specs_case_points_to_a_promise(ojstress, write, code, spec):
    """In the second spec, the illegal cases are also larger than all others."""
    write("a.py", code), write("ref.py", code)
    done = ojstress("stress", "a.py", "--ref", "ref.py", "--spec", spec, "--seed", 1, code=3)
    said = done.stderr
    assert done.stdout == ""
    assert said.count(PROMISE) == 1
    assert "add that rule to the spec, or refuse such cases in a validator" in " ".join(
        said.split()
    )


def test_a_crash_on_the_users_own_case_does_not(ojstress, write):
    write("a.py", ODD_ONE), write("ref.py", ODD_ONE), write("1.in", "1\n2\n")
    words = ("stress", "a.py", "--ref", "ref.py", "--spec", LIST_SPEC, "--case", "1.in")
    said = ojstress(*words, code=3).stderr
    assert ("ref.py crashed" in said, PROMISE in said) == (True, False)


@pytest.mark.parametrize(("room", "reference_room"), [(110, 110), (60, 12)])
def test_a_crash_beyond_the_reference_says_that_the_reference_crashes_too(
    ojstress, write, room, reference_room
):
    code = "n = int(input())\nassert n < {}\nprint(n)\n"
    write("a.py", code.format(room)), write("ref.py", code.format(reference_room))
    spec = "n; a[n]; 1 <= n <= 1000; 1 <= a <= 9"
    result = ojstress.result(
        "stress", "a.py", "--ref", "ref.py", "--spec", spec, "--seed", 1, code=1
    )
    assert result["counterexample"]["input"].startswith(f"{room}\n")
    assert result["notes"][0].startswith("the reference crashes on this input too; the case may")


@pytest.mark.parametrize(
    ("name", "code", "words", "said"),
    [
        ("ref.py", "print(open('f.in').read())", (), "give --input-file f.in"),
        ("ref.py", "print(open('f.in').read())", FILES, "the judge reads f.out"),
        ("ref.cpp", NO_RETURN, ("--ref-time-limit", 0.3), "ends without its `return`"),
    ],
)
def test_a_reference_gets_the_hint_that_a_solution_would(ojstress, write, name, code, words, said):
    write("a.py", "print(input())"), write(name, code)
    code = 2 if words == FILES else 3
    done = ojstress("stress", "a.py", "--ref", name, "--spec", "n; 1 <= n <= 9", *words, code=code)
    assert said in " ".join(done.stderr.split())
    assert PROMISE not in done.stderr
