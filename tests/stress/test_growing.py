"""Problems on which few generated cases are legal, or have an answer worth checking."""

import pytest

ARRAY = "n = int(input())\na = list(map(int, input().split()))\n"
EDGES = """n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
"""

PROFILE = "n; a[n]; 1 <= n <= 60; 1 <= a <= 10^9"
# The answer is the number of rises if the profile is symmetric about a centre, and else -1.
RISES = (
    ARRAY
    + """if len({x + y for x, y in zip(a, a[::-1])}) > 1: print(-1)
else: print(sum(x < y for x, y in zip(a, a[1:])){bug})
"""
)
MANY_TURNS = " + (len(set(a)) > 8 and sum(x < y > z for x, y, z in zip(a, a[1:], a[2:])) > 3)"
RANDOM_PROFILE = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(4, 30)
print(n)
print(*[random.randint(1, 1000) for _ in range(n)])
"""
VALID_PROFILE = ARRAY + "exit(not (1 <= n == len(a) <= 60 and 1 <= min(a) <= max(a) <= 10**9))\n"

# Each vertex is in exactly one triangle.
TRIANGLES = "n m; repeat m: u v; 3 <= n, m <= 3000; 1 <= u, v <= n"
VALID_TRIANGLES = (
    EDGES
    + """near = [set() for _ in range(n + 1)]
for u, v in edges:
    near[u].add(v), near[v].add(u)
for u, s in enumerate(near[1:], 1):
    if len(s) != 2 or u in s or min(s) not in near[max(s)]: exit(1)
exit(n != m)
"""
)

# No two discs meet, and each has a radius of at least 50, so 2,000 do not fit in a row.
DISCS = "n; repeat n: x y r; 1 <= n <= 2000; 0 <= x, y <= 9000; 50 <= r <= 9000"
READ_DISCS = "discs = [tuple(map(int, input().split())) for _ in range(int(input()))]\n"
VALID_DISCS = (
    READ_DISCS
    + """discs.sort()
reach = 2 * max(r for _, _, r in discs)
for i, (x, y, r) in enumerate(discs):
    for j in range(i + 1, len(discs)):
        u, v, s = discs[j]
        if u - x > reach: break
        if (x - u) ** 2 + (y - v) ** 2 <= (r + s) ** 2: exit(1)
"""
)

# Each order names a dish of the menu, and no two dishes have one name.
ORDERS = (
    "n m; repeat n: dish; repeat m: order; 1 <= n <= 20; 1 <= m <= 50000; 1 <= dish, order <= 10^9"
)
VALID_ORDERS = """n, m, *rest = map(int, open(0).read().split())
exit(not (len({*rest[:n]}) == n > 2 and {*rest[n:]} <= {*rest[:n]} and rest[0] == 424242))
"""
COUNTS_REPEATS = """#include <stdio.h>
int n, m, x, a[50000];
int main(void) {
    volatile long long pairs = 0;
    scanf("%d %d", &n, &m);
    while (n--) scanf("%d", &x);
    for (int i = 0; i < m; i++) {
        scanf("%d", a + i);
        for (int j = SINCE; j < i; j++) pairs += a[j] == a[i];
    }
}
"""


FEW_FAMILIES = ("--family", "small,medium,largest")


def rises(bug=""):
    return RISES.replace("{bug}", bug)


@pytest.fixture
def promise(write):
    """promise(sample, validator) are the words for a run with those, on a few families."""

    def promise(sample, validator):
        write("t/1.in", sample)
        words = ("--case", "t", "--validator", write("valid.py", validator))
        return *words, *FEW_FAMILIES, "--no-shrink"

    return promise


@pytest.mark.parametrize("way", ["spec", "validator"])
def test_cases_with_a_rare_answer_are_grown_from_the_sample(stress, write, way):
    write("t/1.in", "5\n3 9 5 1 7\n")
    words, spec = FEW_FAMILIES, PROFILE
    if way == "validator":
        write("gen.py", RANDOM_PROFILE)
        words, spec = ("--validator", write("valid.py", VALID_PROFILE)), None
    words += ("--case", "t", "--no-shrink")
    result = stress(rises(MANY_TURNS), rises(), *words, spec=spec, cases=990, code=1)
    assert (result["verdict"], result["found_by"]) == ("WA", "mutants")


def test_the_right_twin_passes_the_cases_with_a_rare_answer(stress, write):
    write("t/1.in", "5\n3 9 5 1 7\n")
    result = stress(rises(" + 0"), rises(), "--case", "t", *FEW_FAMILIES, spec=PROFILE)
    assert result["families"]["mutants"] > 30
    assert result["cases"] == 1 + 300


def test_a_large_case_is_joined_from_small_ones_with_new_labels(stress, promise):
    words = promise("3 3\n1 2\n2 3\n3 1\n", VALID_TRIANGLES)
    right, wrong = EDGES + "print(n // 3)\n", EDGES + "print(n // 3 % 1000)\n"
    result = stress(wrong, right, *words, spec=TRIANGLES, cases=200, code=1)
    assert (result["verdict"], result["found_by"]) == ("WA", "enlarged")

    result = stress(right, right, *words, spec=TRIANGLES, cases=200)
    assert result["doubts"] == []
    assert result["coverage"][0].startswith("ranges: n 3 to 3,000; m 3 to 3,000")


def test_copies_that_must_not_meet_are_put_on_a_grid(stress, promise):
    words = promise("1\n70 80 50\n", VALID_DISCS)
    solution = READ_DISCS + "table = [0] * 1900\ntable[len(discs) - 1] = 1\n"
    result = stress(solution, None, *words, spec=DISCS, cases=600, code=1)
    assert (result["verdict"], result["found_by"]) == ("RE", "enlarged")


@pytest.mark.needs("c")
def test_rows_are_repeated_up_to_their_bound_for_a_time_out(stress, promise):
    words = promise("3 2\n424242\n7\n19\n7\n19\n", VALID_ORDERS)
    words += ("--time-limit", 0.2, "--judge", "none")
    slow, fast = (COUNTS_REPEATS.replace("SINCE", since) for since in ("0", "i"))
    result = stress(slow, None, *words, spec=ORDERS, cases=300, code=1)
    assert (result["verdict"], result["found_by"]) == ("TLE", "enlarged")
    assert "m 2 to 50,000" in stress(fast, None, *words, spec=ORDERS)["coverage"][0]
