"""When a failure counts, on a problem that is quick to run."""

import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("one_worker")

WARM = "os.getppid() != 1 and b'launcher' not in open(f'/proc/{os.getppid()}/cmdline', 'rb').read()"


def counted_runs(tmp_path):
    """Code that sets `run` to the number of earlier runs. It needs --sandbox off."""
    return (
        f"log = open({str(tmp_path / 'log')!r}, 'a'); run = log.tell(); log.write('.'); log.close()"
    )


def test_a_failure_is_remembered_and_tried_first(ojstress, adder):
    adder(code="if a >= 90: a = 0")
    found = ojstress.result("stress", "sol.py", "--seed", 1, code=1)
    assert (found["cases"] > 1, found["counterexample"]["input"]) == (True, "90 0\n")
    again = ojstress.result("stress", "sol.py", "--seed", 1, code=1)
    assert (again["cases"], again["case_results"][0]["origin"]) == (1, "remembered")
    assert (
        ojstress.result("stress", "sol.py", "--seed", 1, "--fresh", code=1)["cases"]
        == found["cases"]
    )

    saved = Path(found["counterexample"]["path"])
    assert [path.read_text() for path in saved.parent.iterdir()] == ["90 0\n"]
    saved.write_text("90 1\n")
    assert ojstress.result("stress", adder(), "--cases", 5)["cases"] == 5


def test_an_unusable_cache_costs_only_the_saving(ojstress, adder, write):
    cache = {"XDG_CACHE_HOME": str(write("a-file", ""))}
    result = ojstress.result("stress", adder(code="a += 1"), env=cache, code=1)
    assert (result["verdict"], result["counterexample"]["path"]) == ("WA", None)
    assert "not saved" in result["notes"][0]


def test_a_failure_that_only_warm_runs_show_is_dropped_and_the_run_goes_cold(ojstress, adder):
    result = ojstress.result("stress", adder(code=f"if {WARM}: a += 1"), "--cases", 6, "-j", 2)
    assert (result["verdict"], result["cases"], result["warm"]) == ("AC", 6, False)
    assert result["notes"] == ["ran cold: a warm run gave WA, a cold run AC"]


def test_a_failure_that_only_cold_runs_show_is_found_by_the_audit(ojstress, adder):
    result = ojstress.result("stress", adder(code=f"if not ({WARM}): a += 1"), code=1)
    assert (result["verdict"], result["counterexample"]["input"]) == ("WA", "0 0\n")


def test_a_cold_wrong_answer_counts_even_if_it_never_repeats(ojstress, adder, tmp_path):
    adder(code=f"{counted_runs(tmp_path)}\nif run == 2: a += 1")
    words = ("stress", "sol.py", "--cold", "--sandbox", "off", "-j", 1)
    example = ojstress.result(*words, code=1)["counterexample"]
    assert (example["failed_runs"], example["runs"] > 1) == (1, True)


def test_a_timeout_that_does_not_repeat_is_a_note_on_a_pass(ojstress, adder, write, tmp_path):
    adder()
    script = f"#!/bin/sh\nread a b\nmkdir {tmp_path}/once 2>&- && sleep 30\necho $((a + b))\n"
    write("sol", script).chmod(0o755)
    result = ojstress.result("stress", "sol", "--cases", 9, "--sandbox", "off", "--time-limit", 1)
    assert (result["verdict"], result["cases"]) == ("AC", 9)
    assert result["slowest"]["verdict"] == "AC"
    assert "hit a limit once" in result["notes"][-1]


@pytest.mark.needs("c")
def test_a_real_timeout_is_shrunk_and_confirmed_at_the_real_limit(ojstress, adder, write):
    """From 10 on it is slow enough for the stand-in limit, but only from 50 on for the real one."""
    adder()
    code = """#include <stdio.h>
#include <time.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    while (a >= 50 || (a >= 10 && clock() < CLOCKS_PER_SEC / 20)) {}
    printf("%d", a + b);
}"""
    result = ojstress.result("stress", write("a.c", code), "--time-limit", 0.2, "--seed", 1, code=1)
    assert result["verdict"] == "TLE"
    assert int(result["counterexample"]["input"].split()[0]) >= 50


def test_a_crash_is_not_shrunk_into_a_wrong_answer(ojstress, adder, write):
    write("cases/big.in", "80 80\n")
    result = ojstress.result("stress", adder(code="a = 1 // (a < 50)"), code=1)
    example = result["counterexample"]
    assert (result["verdict"], example["input"]) == ("RE", "50 0\n")
    assert 'File "sol.py", line 3' in example["stderr"]


def test_a_flood_gives_a_short_report(ojstress, adder):
    adder(code="for _ in range(200): os.write(1, b'x' * 2**20)")
    assert len(ojstress("stress", "sol.py", code=1).stdout) < 2000


def test_bytes_and_escapes_are_shown_escaped(ojstress, adder):
    name = adder(os.fsdecode(b"\x1b[31m\xff.py"), r"os.write(1, b'\xff\x1b[2J')")
    shown = ojstress("stress", name, code=1).stdout
    assert ("\x1b" in shown, r"got \xff\x1b[2J0" in shown, r"\x1b[31m\xff.py" in shown) == (
        False,
        True,
        True,
    )
    assert ojstress.result("stress", name, code=1)["counterexample"]["actual"] == "\\xff\x1b[2J0\n"


def test_keep_going_counts_every_failure(ojstress, adder, write):
    for n in range(6):
        write(f"cases/{n}.in", f"{n} 1\n")
    adder(code="a += a % 2")
    assert ojstress.result("judge", "sol.py", code=1)["cases"] == 2
    result = ojstress.result("judge", "sol.py", "--keep-going", code=1)
    assert [case["verdict"] for case in result["case_results"]] == ["AC", "WA"] * 3
    assert (result["failures"], result["counterexample"]["input"]) == (3, "1 1\n")


def test_a_costly_case_within_the_limits_is_shown_on_a_pass(ojstress, adder, write, tmp_path):
    adder(code="if a == 77: sum(range(8_000_000))")
    write("cases/costly.in", "77 1\n")
    write("still.py", "def mutate(text, rng): return text")
    write("problem.yaml", (tmp_path / "problem.yaml").read_text() + "mutator: still:mutate\n")
    result = ojstress.result("stress", "sol.py", "--cases", 30, "--seed", 1)
    assert (result["costly"]["input"][:3], result["costly"]["ratio"] >= 10) == ("77 ", True)


def test_a_second_warm_failure_in_a_batch_is_not_taken_for_a_cold_one(ojstress, adder, write):
    for n in range(40):
        write(f"cases/{n}.in", f"{n} 1\n")
    adder(code=f"if a > 20 and {WARM}: a += 1")
    result = ojstress.result("stress", "sol.py", "--cases", 0, "-j", 2)
    assert (result["verdict"], result["warm"]) == ("AC", False)


def test_no_single_hash_seed_decides_all_warm_cases(ojstress, adder, tmp_path):
    log = tmp_path / "log"
    adder(code=f"with open({str(log)!r}, 'a') as log: print(hash('a'), {WARM}, file=log)")
    ojstress("stress", "sol.py", "--cases", 70, "-j", 1, "--sandbox", "off")
    assert len({line for line in log.read_text().splitlines() if line.endswith("True")}) == 3


def test_keep_going_counts_no_failure_twice(ojstress, adder):
    result = ojstress.result("stress", adder(code="a += 1"), "--cases", 5, "--keep-going", code=1)
    assert (result["cases"], result["failures"]) == (5, 5)
