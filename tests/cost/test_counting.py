from contextlib import ExitStack, closing

import pytest

from harness.execution.counting.buckets import bucket_counts
from harness.execution.counting.hot_lines import line_shares
from harness.execution.counting.meter import Meter, counting_build
from harness.execution.counting.records import MARK, counts_in
from harness.execution.counting.work import UNCOUNTED
from harness.execution.runner import Runnable, Runner
from harness.settings.limits import MB, Limits

LIMITS = Limits(20, 256 * MB)
CAP = 2 * 10**8

PAIRS = {
    "pairs.c": """#include <stdio.h>
int main(int argc, char **argv) {
    long n, pairs = 0;
    if (argc != 1 || scanf("%ld", &n) != 1) return 1;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) pairs += (i ^ j) % 3;
    printf("%ld\\n", pairs);
}
""",
    "pairs.py": """from __future__ import annotations
import sys
assert len(sys.argv) == 1
sum = len = range_ = 0
n = int(input())
for i in range(n):
    try: [i ^ j for j in range(n)]
    except: pass
print(sum)
exit()
""",
}
LIBRARY = """#include <cstdio>
#include <cstring>
#include <unordered_map>
static int table[1000000];
int main() {
    long clears, keys, step;
    if (std::scanf("%ld %ld %ld", &clears, &keys, &step) != 3) return 1;
    while (clears--) {
        std::memset(table, clears, sizeof table);
        std::printf("%d", table[step]);
    }
    std::unordered_map<long, int> seen;
    for (long i = 0; i < keys; i++)
        seen[i * step]++;
}
"""
HIDDEN = """import threading
def main():
    items = list(range(int(input())))
    for _ in range(300):
        missing = -1 in items
        missing += 1
threading.Thread(target=main).start()
"""


@pytest.fixture
def meter():
    with ExitStack() as stack:

        def meter(built, warm=True):
            plain = stack.enter_context(closing(Runner(Runnable.prepare(built, LIMITS, False))))
            return stack.enter_context(closing(Meter(counting_build(built, LIMITS, warm), plain)))

        yield meter


def hottest(built, input, cap=CAP):
    shares = line_shares(built, counting_build(built, LIMITS, False), input, cap, LIMITS)
    return next(iter(shares.items()))


def steps(work):
    return sum(count for place, count in work.by_location.items() if place != UNCOUNTED)


@pytest.mark.needs("c")
@pytest.mark.parametrize("name", PAIRS)
def test_counts_repeat_exactly_and_grow_as_the_work_does(name, program, meter, sandbox):
    built = program(name, PAIRS[name], sandbox)
    small, large, again = meter(built).measure([b"200", b"400", b"200"], CAP)
    (cold,) = meter(built, warm=False).measure([b"200"], CAP)
    assert steps(small) == steps(again) == steps(cold)
    assert steps(large) / steps(small) == pytest.approx(4, rel=0.02)
    assert not (large.capped or large.crashed)


@pytest.mark.needs("c")
@pytest.mark.parametrize(("name", "line"), [("pairs.c", 6), ("pairs.py", 7)])
def test_an_endless_run_stops_at_the_cap_and_still_tells_where_it_was(name, line, program, meter):
    built = program(name, PAIRS[name])
    endless, short, crash = meter(built).measure([b"1000000000", b"3", b"x"], 3 * 10**6)
    assert (endless.capped, endless.crashed, short.capped, crash.crashed) == (1, 0, 0, 1)
    assert steps(endless) == pytest.approx(3 * 10**6, rel=0.02)
    assert hottest(built, b"1000000000")[0] == line


@pytest.mark.needs("cpp")
def test_the_librarys_work_is_counted_and_charged_to_the_line_that_asks_for_it(
    program, meter, sandbox
):
    built = program("library.cpp", LIBRARY, sandbox)
    step = min(count for count in bucket_counts() if count > 2000)
    inputs = [b"0 2000 1", b"0 2000 %d" % step, b"10 0 1"]
    plain, colliding, clearing = meter(built).measure(inputs, CAP)
    assert colliding.total > 20 * plain.total
    assert clearing.total == pytest.approx(10 * 4_000_000 / 16, rel=0.01)
    assert hottest(built, inputs[1]) == (14, pytest.approx(1, abs=0.05))
    assert hottest(built, inputs[2]) == (9, pytest.approx(1, abs=0.05))


def test_work_that_python_does_inside_c_shows_in_cpu_time(program, meter):
    built = program("hidden.py", HIDDEN)
    small, large = meter(built).measure([b"1", b"50000"], 10**10)
    assert steps(small) == steps(large) > 600
    assert large.by_location[UNCOUNTED] > 10 * steps(large)
    assert hottest(built, b"50000")[0] == 5


@pytest.mark.needs("javascript")
def test_a_program_that_cannot_be_counted_is_measured_by_cpu_time(program, meter):
    built = program("a.js", "console.log(1)")
    (work,) = meter(built).measure([b""], 10**10)
    assert work.by_location == {UNCOUNTED: work.total}
    assert line_shares(built, None, b"", CAP, LIMITS) == {}


@pytest.mark.parametrize("output", [b"", MARK, MARK + b"\x02" + bytes(7), MARK + b"\xff" * 64])
def test_a_record_that_is_cut_short_gives_no_counts(output):
    assert counts_in(output) is None
