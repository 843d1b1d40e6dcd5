"""The main job, on the bundled problem."""

import shlex

import pytest

from harness.problem.loading import BUNDLED
from snakes_and_ladders.board import Board
from snakes_and_ladders.oracle import answer
from snakes_and_ladders.validator import validate

SEARCH = ("--no-corpus", "--fresh", "--seed", 7)


def test_a_right_program_passes_and_the_report_says_against_what(ojstress, right):
    document = ojstress.json("stress", right, "--cases", 200, "--seed", 7)
    (result,) = document["results"]
    corpus = len(list(BUNDLED.glob("cases/*.in")))
    assert (document["format"], document["seed"], result["submission"]) == (1, 7, str(right))
    assert (result["verdict"], result["cases"], result["warm"]) == ("AC", 200 + corpus, True)
    assert sum(result["families"].values()) == 200
    assert result["counterexample"] is result["diagnosis"] is None
    assert result["slowest"]["peak_bytes"] > 0


def test_the_published_mistake_is_shrunk_and_named_the_same_at_any_j(ojstress, wrong):
    first, second = (ojstress.result("stress", wrong, *SEARCH, "-j", j, code=1) for j in (1, 3))
    example = first["counterexample"]
    assert (first["cases"], example) == (second["cases"], second["counterexample"])
    validate(example["input"])
    assert len(Board.parse(example["input"]).jumps) == 3
    assert example["expected"] == answer(example["input"]) != example["actual"]
    assert (first["verdict"], first["diagnosis"]["id"]) == ("WA", "optional-ladders")


def test_the_report_fits_a_screen_and_its_last_line_repeats_the_failure(ojstress, wrong):
    done = ojstress("stress", wrong, *SEARCH, "--time-limit", 2, code=1)
    lines = done.stdout.splitlines()
    assert (done.stderr, "\x1b" in done.stdout, len(lines) <= 40) == ("", False, True)
    assert "seed 7" in lines[0]
    assert any(line.startswith("best route: 1 →") for line in lines)
    _, *again = shlex.split(lines[-1].removeprefix("run it again: "))
    assert again[-2:] == ["--time-limit", "2"]
    assert ojstress.result(*again, code=1)["cases"] == 1


def test_an_unknown_bug_gets_no_name_but_a_constant_offset_is_pointed_out(ojstress, right, write):
    source = right.read_text().replace("print(", "(lambda n: print(n + 5))(")
    result = ojstress.result("stress", write("a.py", source), code=1)
    assert result["diagnosis"] is None
    assert any("5 too high" in fact for fact in result["counterexample"]["facts"])


@pytest.mark.needs("c")
def test_the_sanitizer_reports_the_source_line(ojstress):
    program = BUNDLED / "solutions/wrong/reads_past_the_board.c"
    result = ojstress.result("stress", program, "--sanitize", "--fresh", code=1)
    assert result["verdict"] == "RE"
    assert result["counterexample"]["facts"][0].startswith(
        f"the sanitizer stopped it at {program.name}:"
    )


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "import sys\nsys.stdin = open('input.txt')"),
        pytest.param(
            "a.js", "require('fs').readFileSync('input.txt')", marks=pytest.mark.needs("javascript")
        ),
        pytest.param(
            "a.c",
            '#include <stdio.h>\nint main(void) { return getc(fopen("input.txt", "r")); }',
            marks=pytest.mark.needs("c"),
        ),
    ],
)
def test_opening_a_local_file_is_a_runtime_error_with_a_hint(ojstress, write, name, code):
    write("input.txt", "1 1\n2 3\n5 4\n")
    result = ojstress.result("judge", write(name, code), code=1)
    assert result["verdict"] == "RE"
    assert "it opens input.txt" in result["counterexample"]["facts"][0]


def test_python_alone_is_enough_and_a_missing_compiler_is_no_compile_error(ojstress, right, write):
    bare = {"PATH": str(ojstress.folder)}
    assert ojstress.result("stress", right, "--cases", 5, env=bare)["verdict"] == "AC"
    document = ojstress.json("stress", write("a.cpp", "int main() {}"), env=bare, code=2)
    assert "install g++" in document["error"]
    assert document["results"][0]["verdict"] is None


def test_the_posix_fallback_finds_the_same_failure(ojstress, wrong):
    words = ("judge", wrong)
    plain = ojstress.json(*words, env={"OJSTRESS_PORTABLE": "1"}, code=1)
    assert not plain["sandbox"]
    assert (
        plain["results"][0]["counterexample"] == ojstress.result(*words, code=1)["counterexample"]
    )


def test_a_contestants_own_modules_shadow_nothing(ojstress, right, write):
    for module in ("random", "queue", "select", "struct", "collections"):
        write(f"{module}.py", "raise SystemExit(9)")
    write("-뱀과 사다리.py", right.read_text())
    assert ojstress.result("stress", "-뱀과 사다리.py", "--cases", 5)["verdict"] == "AC"


def test_a_crash_is_named_where_the_mistake_leaves_no_answer(ojstress, write):
    code = """ladders, _, *cells = map(int, open(0).read().split())
jumps = dict(zip(cells[::2], cells[1::2]))
rolls, queue = {1: 0}, [1]
for cell in queue:
    for landing in range(cell + 1, min(cell + 7, 101)):
        rest = jumps.get(landing, landing)
        if rest >= landing and rest not in rolls:
            rolls[rest] = rolls[cell] + 1
            queue.append(rest)
print(rolls[100])"""
    walled = (BUNDLED / "cases/answer-25.in").read_text()
    result = ojstress.result("judge", write("a.py", code), "--case", "-", input=walled, code=1)
    assert (result["verdict"], result["diagnosis"]["id"]) == ("RE", "snakes-as-walls")
