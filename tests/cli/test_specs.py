"""`--spec` in whole commands, and references that cannot answer every case."""

import shutil

import pytest

from harness.problem.loading import BUNDLED

pytestmark = pytest.mark.usefixtures("one_worker")

ARRAY = "n; a[n]; 1 <= n <= 3000; -1e6 <= a <= 1e6"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
STOPS_AT_40 = READ + "while n > 40: pass\nprint(sum(a))\n"
C_SUM = """#include <stdio.h>
int a[3000];
int main(void) {
    int n;
    int sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++) sum += a[i];
    printf("%lld\\n", (long long)sum);
}
"""


@pytest.fixture
def stress(ojstress, write):
    def stress(solution, reference, *words, spec=ARRAY, code=0):
        programs = {"sol": solution, "ref": reference}.items()
        names = [write(role + (".c" if text is C_SUM else ".py"), text) for role, text in programs]
        words = ("--ref", names[1], "--spec", spec, "--seed", 1, "--cases", 300, *words)
        return ojstress.result("stress", names[0], *words, code=code)

    return stress


def test_a_fast_reference_answers_every_size_and_the_pass_says_so(stress):
    result = stress(SUM, SUM)
    ranges, tiny, compared = result["coverage"]
    assert ranges == "ranges: n 1 to 3,000; a -1,000,000 to 1,000,000"
    assert tiny.startswith("tried in full: ")
    assert (compared, result["cases"]) == ("answers were compared at every size", 300)


def test_a_bug_that_needs_the_largest_size_is_found_and_shrunk(stress):
    result = stress(READ + "print(sum(a[:2999]))\n", SUM, code=1)
    count, *values = result["counterexample"]["input"].split()
    assert (count, set(values[:-1]), abs(int(values[-1]))) == ("3000", {"0"}, 1)


def test_cases_beyond_a_slow_reference_still_find_a_crash(stress):
    crashing, spec = READ + "assert n < 80\nprint(sum(a))\n", ARRAY.replace("3000", "120")
    limits = ("--judge", "none", "--time-limit", 1, "--ref-time-limit", 0.5)
    result = stress(crashing, STOPS_AT_40, *limits, spec=spec, code=1)
    example = result["counterexample"]
    assert (result["verdict"], example["answered"]) == ("RE", False)
    assert example["input"].split()[0] == "80"
    again = stress(crashing, STOPS_AT_40, *limits, "--no-shrink", spec=spec, code=1)
    assert again["case_results"][0]["origin"] == "remembered"


@pytest.mark.needs("c")
def test_a_reference_that_overflows_accuses_no_one(stress):
    result = stress(SUM, C_SUM)
    assert any("ref.c:8: signed integer overflow" in note for note in result["notes"])


def test_the_validator_drops_what_the_spec_cannot_rule_out(stress, write):
    write("valid.py", READ + "exit(sum(a) <= 0)\n")
    result = stress(READ + "print(abs(sum(a)))\n", SUM, "--validator", "valid.py")
    assert any("the validator refused" in line for line in result["coverage"])
    assert sum(result["families"].values()) == result["cases"] < 300


def test_cases_that_keep_a_rare_promise_are_mutated(stress, write):
    write("valid.py", READ + "exit(sum(a) % 7 != 3)\n")
    result = stress(SUM, SUM, "--validator", "valid.py")
    assert result["families"]["mutants"] > 0
    assert sum(result["families"].values()) == result["cases"] <= 300


def test_a_sample_is_mutated_where_no_fresh_case_keeps_the_promise(stress, write):
    write("valid.py", READ + "exit(n > 1 and a[0] != 123456)\n")
    write("t/1.in", "3\n123456 5 5\n")
    words = ("--validator", "valid.py", "--case", "t", "--no-shrink")
    result = stress(READ + "print(sum(a[:2] + a[1:-1]))\n", SUM, *words, code=1)
    assert result["counterexample"]["input"].split()[1] == "123456"


CIRCLES = "x y; r s; -1e9 <= x, y <= 1e9; 1000 <= r, s <= 1e9"
READ_CIRCLES = "x, y, r, s = map(int, open(0).read().split())\n"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("x*x + y*y <= (r + s)**2", "x*x + y*y <= (r + s + 1)**2"),
        ("r - 5000 * (r + s >= 73_512_407)", "r - 5000 * (r + s > 73_512_407)"),
        ("10**18 + (x >= 73_512_407)", "10**18 + (x > 73_512_407)"),
    ],
)
def test_an_off_by_one_between_large_numbers_is_found(stress, right, wrong):
    right, wrong = (f"{READ_CIRCLES}print({text})\n" for text in (right, wrong))
    result = stress(wrong, right, "--cases", 4000, "--no-shrink", spec=CIRCLES, code=1)
    assert result["verdict"] == "WA"


def test_the_cases_at_thresholds_count_towards_the_number_asked_for(stress):
    right = READ_CIRCLES + "print(x*x + y*y <= (r + s)**2)\n"
    passed = stress(right, right, "--cases", 800, "--fresh", spec=CIRCLES)
    assert passed["families"]["thresholds"] > 0 < passed["families"]["largest"]
    assert sum(passed["families"].values()) == passed["cases"] == 800


def test_a_validator_that_refuses_everything_is_no_pass(ojstress, write):
    write("sol.py", SUM)
    write("never.py", "exit('n must be odd and even')")
    words = ("--spec", ARRAY, "--validator", "never.py", "--cases", 50)
    assert "n must be odd and even" in ojstress("stress", "sol.py", *words, code=3).stderr


def test_gen_prints_only_what_the_validator_takes_at_any_size(ojstress, write):
    write("valid.py", READ + "exit(sum(a) % 5)\n")
    write("ref.py", SUM)
    write("problem.yaml", f"format: 1\nreferences: ref.py\nvalidator: valid.py\nspec: {ARRAY}\n")
    for size in (7, 30):
        words = ("--seed", 1, "--size", size)
        count, *values = map(int, ojstress("gen", "largest", *words).stdout.split())
        assert (count, sum(values) % 5) == (size, 0)


def test_gen_takes_changes_to_the_recipe_of_one_large_family(ojstress):
    words = ("--spec", ARRAY, "--recipe", "n=greatest:3 a=least:7..7")
    assert ojstress("gen", "mixed", *words).stdout == "3\n7 7 7\n"
    assert "name one, such as mixed" in ojstress("gen", "small", *words, code=2).stderr
    assert "b=least is no column" in ojstress("gen", "mixed", *words[:3], "b=least", code=2).stderr


@pytest.mark.skipif(bool(shutil.which("pypy3")), reason="PyPy is installed")
def test_a_time_out_on_cpython_says_that_the_judge_has_pypy(ojstress, write):
    write("sol.py", "while True: pass\n")
    write("t/1.in", "1\n")
    write("t/1.out", "1\n")
    words = ("judge", "sol.py", "--case", "t", "--no-ref", "--time-limit", 0.2, "--judge")
    assert "runs Python on PyPy" in ojstress(*words, "kattis", code=1).stdout
    assert "PyPy" not in ojstress(*words, "none", code=1).stdout


def test_a_sample_that_breaks_the_spec_stops_the_run(ojstress, write):
    write("sol.py", SUM)
    write("t/1.in", "2\n5 2000000\n")
    write("t/1.out", "2000005\n")
    said = ojstress("judge", "sol.py", "--case", "t", "--spec", ARRAY, code=2).stderr
    assert "a sample breaks the spec: t/1.in:2: " in said


def test_a_generators_large_cases_may_outrun_the_reference(ojstress, write):
    write("gen.py", "import sys\nn = [3, 500][int(sys.argv[1]) % 2]\nprint(n, *[sys.argv[1]] * n)")
    for name, text in (("sol.py", SUM), ("ref.py", STOPS_AT_40)):
        write(name, text.replace(READ, "n, *a = map(int, input().split())\n"))
    words = ("--ref", "ref.py", "--gen", "gen.py", "--cases", 40, "--ref-time-limit", 0.5)
    largest, compared = ojstress.result("stress", "sol.py", *words)["coverage"]
    assert largest.startswith("the largest input had 501 tokens")
    assert compared.startswith("answers were compared up to 4 tokens")


@pytest.mark.needs("cpp")
@pytest.mark.parametrize("file", ["optional_ladders.py", "jump_end_unchecked.cpp"])
def test_the_spec_of_16928_catches_its_bugs_without_any_board_code(ojstress, write, file):
    reference = BUNDLED / "solutions/naive_bfs.py"
    write(
        "reachable.py",
        "t = list(map(int, open(0).read().split()))\n"
        "jump, seen = dict(zip(t[2::2], t[3::2])), [1]\n"
        "for cell in seen:\n"
        "    seen += {jump.get(c, c) for c in range(cell + 1, cell + 7) if c <= 100} - set(seen)\n"
        "exit(100 not in seen)\n",
    )
    words = ("--ref", reference, "--validator", "reachable.py", "--seed", 1, "--cases", 20000)
    words += (
        "--spec",
        BUNDLED / "examples/specs/baekjoon-16928.spec",
        "--time-limit",
        0.3,
        "--no-shrink",
    )
    ojstress("stress", BUNDLED / "solutions/wrong" / file, *words, code=1)


def test_gen_lists_no_graphs_for_range_queries_but_makes_one_by_name(ojstress):
    spec = ("--spec", "n q; a[n]; repeat q: l r; 1 <= n, q, a <= 9; 1 <= l <= r <= n")
    listed = ojstress("gen", "--list", *spec).stdout
    assert "ranges-widest" in listed
    assert "graph-" not in listed
    assert ojstress("gen", "graph-path", *spec).stdout.startswith("9 8\n")


def test_check_prints_a_spec_as_it_is_understood_with_a_case_that_obeys_it(ojstress, tmp_path):
    typed = "N; P_2 … P_N; u v; 2 ≤ N ≤ 2⋅105; 1 ≤ P_i < i; 1 ≤ u, v ≤ N, u ≠ v"
    done = ojstress("spec", "--check", typed)
    plain, _, case = done.stdout.partition("# A small one:\n")
    assert "\n1 <= u <= N\n1 <= v <= N\nu != v\n" in plain
    assert "P from 1 to 209" in plain
    assert done.stderr.startswith("ojstress: warning: --spec:1: 105 is read as it stands")
    (tmp_path / "plain.spec").write_text(done.stdout)
    (tmp_path / "1.in").write_text(case.replace("#   ", ""))
    assert "plain.spec:5: 105" in ojstress("validate", "--spec", "plain.spec", "1.in").stderr


def test_a_program_that_is_wrong_only_on_a_rising_edge_is_caught(ojstress, tmp_path):
    (tmp_path / "right.py").write_text("n, u, v = map(int, input().split()); print(abs(u - v))")
    (tmp_path / "wrong.py").write_text("n, u, v = map(int, input().split()); print(u - v)")
    spec = "n u v; 2 ≤ n ≤ 109; 1 ≤ u, v ≤ n, u ≠ v"
    report = ojstress.json("stress", "wrong.py", "--ref", "right.py", "--spec", spec, code=1)
    assert report["results"][0]["counterexample"]["input"] == "2 1 2\n"
    assert "Write 10^9" in report["warnings"][0]


def test_a_warning_names_the_manifest_that_holds_the_spec_unless_another_replaces_it(
    ojstress, tmp_path
):
    (tmp_path / "right.py").write_text("print(input())")
    (tmp_path / "1.in").write_text("5\n")
    manifest = "format: 1\nname: echo\nreferences: [right.py]\nspec: n; 1 <= n <= 109\n"
    (tmp_path / "problem.yaml").write_text(manifest)
    assert "problem.yaml, spec:1: 109 is read" in ojstress("validate", "1.in").stderr
    assert not ojstress("validate", "1.in", "--problem", ".", "--spec", "n; 1 <= n <= 9").stderr
