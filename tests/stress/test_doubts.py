"""A pass that should not be taken at its word says so first."""

import csv

import pytest

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
STOPS_AT_40 = READ + "while n > 40: pass\nprint(sum(a))\n"


def in_c(body, size=3000):
    return f"""#include <stdio.h>
int n, a[{size}];
int main(void) {{
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];
    {body}
    printf("%lld\\n", sum);
}}
"""


WRAPS = "volatile int hash = 7; for (int i = 0; i < 20; i++) hash = hash * 1000003 + 1;"
PEEKS = "volatile int next = a[n];"
TWO_FAMILIES = ("--family", "tiny,largest")
needs_c = pytest.mark.needs("c")


@needs_c
def test_a_clean_pass_has_its_tick_and_at_most_four_lines(ojstress, words_for):
    shown = ojstress(*words_for(in_c(""), SUM), "--cases", 300).stdout
    _, report = shown.split("\n\n")
    assert (report[0], len(report.splitlines())) == ("✓", 4)


@needs_c
def test_an_overflow_beyond_the_reference_leads_the_pass_with_its_line_and_input(
    ojstress, words_for
):
    solution = in_c("int narrow = 0; for (int i = 0; i < n; i++) narrow += a[i]; sum = narrow;")
    words = (*words_for(solution, STOPS_AT_40), "--seed", 1, "--cases", 20)
    words += ("--family", "tiny,values-greatest", "--ref-time-limit", 0.2)
    (doubt,) = ojstress.result(*words)["doubts"]
    assert doubt.startswith("sol.c:7: signed integer overflow")
    assert "int narrow = 0;" in doubt
    assert "output may be wrong" in doubt
    command = doubt.partition("input: ojstress ")[2].partition(" --spec")[0]
    assert ojstress(*command.split(), *words[4:6]).stdout.startswith("3000\n")
    shown = ojstress(*words).stdout
    assert "\n! sol.c: passed 20 cases, with 1 doubt\n\n  sol.c:7: signed" in shown
    assert "✓" not in shown


@needs_c
def test_a_hash_that_wraps_is_worded_fairly_and_hides_no_overrun(stress):
    overrun, overflow = stress(in_c(f"{WRAPS}\n{PEEKS}"), SUM, *TWO_FAMILIES, cases=20)["doubts"]
    assert overrun.startswith("sol.c:8: index 3000 out of bounds")
    assert overflow.startswith("sol.c:7: signed integer overflow")
    assert "still right" in overflow
    assert "as in a hash, that is usually harmless" in overflow


@pytest.mark.needs("cpp")
def test_an_overrun_inside_the_library_is_put_on_the_users_line(ojstress, write):
    lines = ["#include <cstdio>", "#include <vector>", "int main() {", "std::vector<int> v(3);"]
    write("sol.cpp", "\n".join([*lines, "volatile int x = v[3];", 'std::puts("1");', "}"]))
    words = ("--no-ref", "--spec", "n; 1 <= n <= 9", "--cases", 9)
    (doubt,) = ojstress.result("stress", "sol.cpp", *words)["doubts"]
    assert doubt.startswith("sol.cpp:5: heap-buffer-overflow")


@needs_c
def test_every_report_carries_a_doubt_as_text(ojstress, words_for, write, tmp_path):
    write("other.py", SUM)
    words = words_for(in_c(WRAPS), SUM)
    files = ("--html", "r.html", "--csv", "r.csv", "--junit", "r.xml")
    shown = ojstress(*words[:2], "other.py", *words[2:], "--cases", 20, *files).stdout
    assert "\n! sol.c " in shown
    assert "\n✓ other.py " in shown
    for text in (shown, (tmp_path / "r.html").read_text(), (tmp_path / "r.xml").read_text()):
        assert "sol.c:7: signed integer overflow" in text
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["notes"].startswith("doubt: sol.c:7: signed")


@needs_c
def test_a_line_of_the_source_cannot_steer_the_terminal(ojstress, words_for):
    solution = in_c("/* \x1b[2J */ " + PEEKS)
    shown = ojstress(*words_for(solution, SUM), *TWO_FAMILIES, "--cases", 20).stdout
    assert ("[2J" in shown, "\x1b" in shown) == (True, False)


def test_a_reference_that_answers_almost_nothing_is_a_doubt(stress):
    reference = "n = int(input())\nwhile n > 1: pass\nprint(1)\n"
    words = ("--family", "tiny,small-wide", "--ref-time-limit", 0.1)
    result = stress("print(1)\n", reference, *words, spec="n; 1 <= n <= 1e9", cases=200)
    assert result["doubts"][0].startswith("the reference answered only ")


def test_large_cases_that_are_all_refused_are_a_doubt(stress, write):
    write("valid.py", READ + "exit(n > 50)\n")
    (doubt,) = stress(SUM, SUM, "--validator", "valid.py")["doubts"]
    assert doubt.startswith("the validator refused every large case at full size")


def test_large_families_for_which_no_time_was_left_are_a_doubt(stress):
    (doubt,) = stress(SUM, SUM, "--time", 0.001, cases=None)["doubts"]
    assert doubt.startswith("time ran out before ")


SILENT = "def solution(n):\n    return n\n"


@pytest.mark.parametrize("solution", [SILENT, "", SUM], ids=["as silent", "empty", "right"])
@pytest.mark.parametrize("sample", [False, True])
def test_a_reference_that_prints_nothing_stops_the_run(
    ojstress, words_for, write, solution, sample
):
    write("t/1.in", "1\n5\n")
    write("t/1.out", "5\n")
    words = (*words_for(solution, SILENT), *["--case", "t"] * sample)
    said = ojstress(*words, code=2).stderr
    assert "the reference ref.py printed nothing on " in said
    assert "a function such as solution() that nothing calls" in said


def test_an_answer_that_is_usually_empty_is_no_silence(stress):
    rarely = READ + "if n > 200: print('long')\n"
    assert stress(rarely, rarely, cases=3)["verdict"] == "AC"
    assert stress("print('long')\n", rarely, code=1)["verdict"] == "WA"


@needs_c
def test_the_sanitizers_run_even_if_no_time_is_left(stress, write):
    write("t/1.in", "1\n5\n")
    result = stress(in_c(WRAPS), SUM, "--case", "t", "--time", 0.001, cases=None)
    assert result["doubts"][0].startswith("sol.c:7: signed integer overflow")


def test_a_default_run_of_few_cases_is_a_doubt(stress, write):
    write("gen.py", "import sys\nprint(sys.argv[1])")
    slow = "import time\ntime.sleep(0.3)\nprint(1)"
    (doubt,) = stress(slow, "print(1)", spec=None, cases=None)["doubts"]
    assert "generated cases fitted in the time" in doubt
