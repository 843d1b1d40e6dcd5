"""Each stage of the search, by a whole command whose failure that stage finds."""

import shlex
from pathlib import Path

import pytest

from harness.judging.cases.stream import Stream
from harness.stress.schedule import STRESS_STAGES

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
WIDE = "n; a[n]; 1 <= n <= 200000; 1 <= a <= 10^9"
ITS_SEED = "import sys\nprint(1)\nprint(sys.argv[1])\n"
SCAN = (Path(__file__).parents[1] / "cost" / "scan.c").read_text()
# Exponential in the number of equal neighbours.
BRANCHING = """#include <stdio.h>
int n, a[sizeof(long[8])];
volatile long calls;
long ways(int i) {
    calls++;
    return i >= n ? 1 : ways(i + 1) + (a[i] == a[i - 1] ? ways(i + 1) : 0);
}
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    printf("%ld\\n", ways(1));
}
"""
# Each of five shapes and ranges multiplies the work. With all of them, it crashes.
FIVE_LOCKS = """#include <stdio.h>
int main(void) {
    int n, x, y, z, lastX = 0, lastY = 2e9, rises = 1, falls = 1, high = 1, low = 1, top = 1;
    volatile long steps = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++, lastX = x, lastY = y) {
        scanf("%d %d %d", &x, &y, &z);
        rises &= x > lastX, falls &= y < lastY;
        high &= x > 99e7, low &= y < 1e7, top &= z == 1e9;
    }
    int open = n < 24 ? 0 : rises + falls + high + low + top;
    for (long i = 0; i < 100L << 2 * open; i++) steps++;
    return open == 5;
}
"""
STEEP_UP_TO_7000 = """#include <stdio.h>
#include <time.h>
int main(void) {
    long n, first;
    volatile long steps = 0;
    scanf("%ld %ld", &n, &first);
    if (n > 7000) {
        while (clock() < CLOCKS_PER_SEC / 20);
        return first == FIRST;
    }
    for (long i = 0; i < n * n / 10; i++) steps++;
}
"""
RANDOM_VALUES = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(5, {most})
print(n)
print(*[random.randint(1, 1000) for _ in range(n)])
"""
VALIDATOR = READ + "exit(not (1 <= n == len(a) <= {most} and 1 <= min(a) <= max(a) <= 10**9))\n"
FAST = ("--time-limit", 0.2, "--judge", "none", "--no-shrink")


def hidden(number):
    """In a form that the stage `constants` does not read, or that would find the failure first."""
    return f"int('{number}')"


def names(result):
    return [stage["name"] for stage in result["stages"]]


def test_a_pass_lists_its_stages_whose_cases_add_up(stress):
    result = stress(SUM, SUM, cases=1200)
    assert (result["found_by"], result["doubts"]) == (None, [])
    assert sum(stage["cases"] for stage in result["stages"]) == result["cases"] == 1200
    assert all(stage["seconds"] >= 0 for stage in result["stages"])
    left_out = {stage.name for stage in STRESS_STAGES} - set(names(result))
    assert left_out == {"constants", "mutants", "enlarged", "sanitizers", "lead", "near-limit"}


def test_fixed_finds_what_only_a_stored_case_shows(stress, write):
    write("t/1.in", "1\n123457\n")
    result = stress(READ + "print(sum(a) + (a == [123457]))\n", SUM, "--case", "t", code=1)
    assert (result["found_by"], names(result)) == ("fixed", ["fixed"])


def test_small_finds_a_common_failure_before_anything_more_is_built(stress):
    result = stress(READ + "print(sum(a[:4]))\n", SUM, cases=5000, code=1)
    assert (result["found_by"], names(result)) == ("small", ["fixed", "small"])


def test_generated_finds_a_rare_failure(ojstress, stress, write):
    write("gen.py", ITS_SEED)
    first = stress(READ + "print(0)\n", SUM, "--no-shrink", spec=None, code=1)
    rare = int(first["counterexample"]["input"].split()[1]) + 1500
    result = stress(
        READ + f"print(a[0] % {rare})\n", SUM, "--no-shrink", spec=None, cases=2000, code=1
    )
    assert (result["found_by"], result["cases"]) == ("generated", 1501)


@pytest.mark.needs("c")
def test_ranking_finds_the_one_steep_shape_before_any_is_run_in_full(stress):
    result = stress(SCAN, None, *FAST, "-j", 2, spec=WIDE, cases=1000, code=1)
    assert (result["verdict"], result["found_by"]) == ("TLE", "ranking")
    assert result["counterexample"]["profile"]["growth"]["factor"] == pytest.approx(4, rel=0.05)


def test_ranking_reports_a_crash_at_the_size_that_showed_it(stress):
    solution = READ + f"assert n != {hidden(400)}\nprint(sum(a))\n"
    result = stress(solution, SUM, "--no-shrink", spec=WIDE, cases=1000, code=1)
    assert (result["found_by"], result["counterexample"]["input"].split()[0]) == ("ranking", "400")


@pytest.mark.needs("c")
def test_builds_says_if_the_sanitizers_cannot_be_used(stress):
    guard = "#ifdef __SANITIZE_ADDRESS__\n#error no\n#endif\n"
    result = stress(guard + SCAN, None, cases=20)
    assert any("not checked for overflows" in note for note in result["notes"])


def test_largest_finds_what_needs_the_full_size(stress):
    result = stress(READ + "print(sum(a[:2999]))\n", SUM, "--no-shrink", code=1)
    assert result["found_by"] == "largest"


def test_thresholds_finds_an_off_by_one_between_large_numbers(stress):
    bound = hidden(73_512_407)
    solution, reference = (f"print(int(input()) {sign} {bound})\n" for sign in (">", ">="))
    result = stress(solution, reference, spec="x; 1 <= x <= 1e9", cases=2000, code=1)
    assert (result["found_by"], result["counterexample"]["input"]) == ("thresholds", "73512407\n")


@pytest.mark.parametrize("sign", ["+", "-"])
def test_extremes_climbs_to_an_answer_that_needs_each_value_at_its_own_bound(stress, sign):
    reference = f"a = [*map(int, input().split())]\nx = 0 {sign} (a[0] - a[1] - a[2] + a[3] + a[4]"
    reference += " - a[5] + a[6] - a[7] - a[8] - a[9] + a[10] + a[11])\n"
    solution = reference + f"print(0 if {sign}x > {hidden(59 * 10**8)} else x)\n"
    spec = "a[12]; 0 <= a <= 10^9"
    reference += "print(x)\n"
    result = stress(solution, reference, "--no-shrink", spec=spec, cases=20_000, code=1)
    assert result["found_by"] == "extremes"


def test_mutants_grows_cases_from_a_sample_that_keeps_a_rare_promise(stress, write):
    write("valid.py", READ + "exit(n > 1 and a[0] != 123456)\n")
    write("t/1.in", "3\n123456 5 5\n")
    solution = READ + f"print(sum(a) + (n > {hidden(20)} and a[1] > a[2] > a[3]))\n"
    words = ("--validator", "valid.py", "--case", "t", "--no-shrink")
    result = stress(solution, SUM, *words, cases=3000, code=1)
    assert (result["found_by"], result["counterexample"]["input"].split()[1]) == (
        "mutants",
        "123456",
    )


def test_mixed_reports_a_crash_that_it_meets(stress):
    words = ("--family", "mixed,tiny", "--no-shrink")
    result = stress(READ + f"assert n != {hidden(24)}\n", None, *words, cases=1000, code=1)
    assert (result["found_by"], result["counterexample"]["input"].split()[0]) == ("mixed", "24")


@pytest.mark.needs("c")
def test_mixed_mutates_a_recipe_up_to_a_crash_that_gen_makes_again(ojstress, write):
    spec = "n; repeat n: x y z; 1 <= n <= 24; 1 <= x, y, z <= 1e9"
    words = ("--spec", spec, "--family", "mixed,tiny", "--no-shrink", "--seed", 1, "--cases", 9000)
    result = ojstress.result("stress", write("sol.c", FIVE_LOCKS), *words, code=1)
    command = shlex.split(result["case_results"][-1]["origin"])
    assert (result["found_by"], command[-2]) == ("mixed", "--recipe")
    assert ojstress(*command, "--spec", spec).stdout == result["counterexample"]["input"]


@pytest.mark.needs("c")
@pytest.mark.parametrize("way", ["choices", "text"])
def test_costliest_climbs_from_random_cases_to_a_blow_up(stress, write, way):
    write("gen.py", RANDOM_VALUES.format(most=45))
    words = FAST
    if way == "text":
        write("gen.py", RANDOM_VALUES.format(most=8))
        words += ("--validator", write("valid.py", VALIDATOR.format(most=45)))
    result = stress(BRANCHING, None, *words, spec=None, cases=4000, code=1)
    assert (result["verdict"], result["found_by"]) == ("TLE", "costliest")


@pytest.mark.needs("c")
def test_costliest_repeats_a_small_pattern_up_to_the_validators_bound(stress, write):
    write("gen.py", RANDOM_VALUES.format(most=8))
    write("valid.py", VALIDATOR.format(most=100_000))
    result = stress(SCAN, None, *FAST, "--validator", "valid.py", spec=None, cases=1000, code=1)
    assert result["found_by"] == "costliest"
    assert result["counterexample"]["input"].startswith("100000\n")


def test_rest_fills_up_the_cases_that_other_stages_did_not_use(stress):
    result = stress(READ + "print(1)\n", "print(1)\n", cases=400)
    (rest,) = [stage for stage in result["stages"] if stage["name"] == "rest"]
    assert (rest["cases"] > 0, result["cases"]) == (True, 400)


def test_audit_finds_what_only_a_cold_run_of_the_slowest_case_shows(stress):
    parent = "open(f'/proc/{os.getppid()}/cmdline', 'rb').read()"
    is_cold = f"(os.getppid() == 1 or b'launcher' in {parent})"
    slow = "for _ in range(10**6 * (n == 3000)): pass\n"
    solution = f"import os\n{READ}{slow}print(sum(a) + (n == 3000 and {is_cold}))\n"
    result = stress(solution, SUM, "--no-shrink", cases=30, code=1)
    assert result["found_by"] == "audit"


@pytest.mark.needs("c")
def test_lead_tries_more_seeds_of_a_shape_that_was_projected_to_be_too_slow(ojstress, stress):
    # The usual seed of `largest` is steep but ends in time. Only one further seed crashes.
    spec = "n; a[n]; 1 <= n <= 100000; 10^17 <= a <= 10^18"  # Long values keep mutants few.
    seed = Stream(seed=1).first_seed + 2
    first = ojstress("gen", "largest", "--seed", seed, "--spec", spec).stdout.split()[1]
    solution = STEEP_UP_TO_7000.replace("FIRST", first)
    words = ("--family", "largest,tiny", "--time-limit", 0.5, "--judge", "none", "--no-shrink")
    result = stress(solution, None, *words, spec=spec, cases=1000, code=1)
    assert (result["verdict"], result["found_by"]) == ("RE", "lead")


@pytest.mark.needs("c")
def test_lead_follows_a_steep_shape_that_has_no_legal_case_to_run(stress, write):
    write("valid.py", READ + "exit(n not in (1, 2, 100, 400))\n")
    spec = "n; a[n]; 1 <= n <= 100000; 1 <= a <= 10^9"
    words = ("--family", "largest,tiny", "--time-limit", 0.5, "--judge", "none")
    solution = STEEP_UP_TO_7000.replace("FIRST", "0")
    result = stress(solution, None, *words, "--validator", "valid.py", spec=spec, cases=1000)
    assert "lead" in names(result)


def test_near_limit_tries_more_seeds_of_a_shape_that_takes_much_of_the_limit(ojstress, stress):
    spec = "n; a[n]; 1 <= n <= 3000; 1 <= a <= 10^9"
    seed = Stream(seed=1).first_seed + 1
    first = ojstress("gen", "largest", "--seed", seed, "--spec", spec).stdout.split()[1]
    slow = "import time\nwhile n == 3000 and time.process_time() < 0.6: pass\n"
    solution = f"{READ}assert a[0] != {hidden(first)}\n{slow}print(sum(a))\n"
    words = ("--family", "largest,tiny", "--time-limit", 1.2, "--judge", "none", "--no-shrink")
    result = stress(solution, SUM, *words, spec=spec, cases=None, code=1)
    assert (result["verdict"], result["found_by"]) == ("RE", "near-limit")
