"""Wrong programs that only one kind of shape catches. Each is right if `BUG` is False."""

from typing import NamedTuple

import pytest


class Example(NamedTuple):
    spec: str
    program: str
    family: str
    """The one that catches it."""
    cases: int = 20


GRAPH = "1 <= n <= 50; 0 <= m <= 50; 1 <= u, v <= n; sum(n) <= 100; sum(m) <= 100"
# It is wrong for a test with no edges, after five tests of which no two had the same size.
STALE = """import sys
words, sizes = iter(map(int, sys.stdin.read().split()[%d:])), set()
for n in words:
    m = next(words)
    edges = {(next(words), next(words)) for _ in range(m)}
    if n:
        print(len(edges) + (BUG and m == 0 and len(sizes) >= 5))
    sizes.add((n, m))
"""
# It forgets a value after its sixth removal.
MULTISET = """from collections import Counter
held, removed = Counter(), Counter()
for _ in range(int(input())):
    kind, x = input().split()
    if kind == %r:
        held[x] += 1
    elif kind == %r and held[x]:
        held[x] -= 1
        removed[x] += 1
    else:
        print(0 if BUG and removed[x] >= 6 and len(held) > 1 else held[x])
print(len(held))
"""
QUERIES = "; 1 <= q <= 100; 1 <= x <= 10^9"
STRINGS = "n; repeat n: s; 1 <= n <= 3000; s matches [a-z]{1,3000}; sum(len(s)) <= 3000"
ROWS = "rows = [input() for _ in range(int(input().split()[0]))]\n"
HASH = """def key(values, modulus=2**64):
    total = 0
    for value in values.encode() if type(values) is str else values:
        total = (total * 131 + value) % modulus
    return total if BUG else tuple(values)
"""
EXAMPLES = {
    "state left between counted tests": Example(
        "t; repeat t: { n m; repeat m: u v }; 1 <= t <= 50; " + GRAPH, STALE % 1, "packed"
    ),
    "state left between tests up to a last line": Example(
        "repeat until 0 0: { n m; repeat m: u v }; " + GRAPH, STALE % 0, "packed"
    ),
    "state left between tests up to the end": Example(
        "repeat until end: { n m; repeat m: u v }; " + GRAPH, STALE % 0, "packed"
    ),
    "runs of kinds that are lines": Example(
        "q; repeat q: { one of: { 1 x; 2 x; 3 x } }" + QUERIES, MULTISET % ("2", "1"), "runs", 300
    ),
    "runs of kinds that are words": Example(
        "q; repeat q: op x; op matches add|del|ask" + QUERIES,
        MULTISET % ("add", "del"),
        "runs",
        300,
    ),
    "a string shape at length under a sum": Example(
        STRINGS,
        ROWS + "print(sum(BUG and 'a' * 1000 + 'b' in s and s.count('b') == 1 for s in rows))",
        "strings-odd-last",
    ),
    "the most different values under a sum": Example(
        "n; a[n]; 1 <= n, a <= 3000; sum(a) <= 3000",
        "input()\nprint(min(len(set(input().split())), 70 if BUG else 99))",
        "staircase",
    ),
    "a hash of one string": Example(
        "s; s matches [a-z]{1,3000}",
        HASH + "s = input()\nprint(key(s) == key(s[::-1]))",
        "hash-thue-morse",
    ),
    "a hash of rows": Example(
        STRINGS, HASH + ROWS + "print(len(set(map(key, rows))))", "hash-complements"
    ),
    "a hash of an array": Example(
        "n; a[n]; 1 <= n <= 3000; 1 <= a <= 10^9",
        HASH + "input()\na = [*map(int, input().split())]\nprint(key(a) == key(a[::-1]))",
        "hash-thue-morse",
    ),
}


@pytest.fixture
def catch(ojstress, write):
    """The result for the wrong program. Its right twin must pass the same cases."""

    def catch(program, spec, *words, reference=None):
        write("wrong.py", program.replace("BUG", "True"))
        write("right.py", program.replace("BUG", "False"))
        write("ref.py", reference or program.replace("BUG", "0"))
        words = ("--ref", "ref.py", "--spec", spec, "--seed", 1, "-j", 1, "--no-shrink", *words)
        results = ojstress.json("stress", "wrong.py", "right.py", "--fresh", *words, code=1)
        wrong, right = results["results"]
        assert (wrong["verdict"], right["verdict"]) == ("WA", "AC")
        return wrong

    return catch


def family_of(result):
    return result["case_results"][0]["origin"].split()[1]


@pytest.mark.parametrize("name", EXAMPLES)
def test_one_family_catches_what_the_usual_ones_do_not(catch, name):
    spec, program, family, cases = EXAMPLES[name]
    result = catch(program, spec, "--family", f"small,largest,{family}", "--cases", cases)
    assert family_of(result) == family


def test_a_quadratic_brute_force_answers_a_hash_killer_in_a_spec_of_any_length(catch):
    search = """s, t = input(), input()
wanted, power, window, found = 0, pow(131, len(t), 2**64), 0, 0
for letter in t.encode():
    wanted = (wanted * 131 + letter) % 2**64
for at, letter in enumerate(s):
    gone = ord(s[at - len(t)]) if at >= len(t) else 0
    window = (window * 131 + ord(letter) - gone * power) % 2**64
    found += at >= len(t) - 1 and window == wanted and (BUG or s.endswith(t, 0, at + 1))
print(found)
"""
    brute = """s, t = input(), input()
starts = range(len(s) - len(t) + 1)
print(sum(all([s[at + i] == t[i] for i in range(len(t))]) for at in starts))
"""
    spec = "s; t; s, t match [a-z]{1,500000}"
    result = catch(
        search, spec, "--family", "small,hash-thue-morse", "--cases", 10, reference=brute
    )
    assert (result["found_by"], family_of(result)) == ("largest", "hash-thue-morse")


def test_many_short_strings_collide_modulo_a_prime(catch):
    program = HASH + ROWS + "print(len({key(row, 10**9 + 7) for row in rows}))"
    spec = "n; repeat n: s; 1 <= n <= 5e5; s matches [a-z]{1,500000}; sum(len(s)) <= 5e5"
    reference = ROWS + "print(len(set(rows)))"
    catch(program, spec, "--family", "hash-birthday", "--cases", 1, reference=reference)


def test_equal_insertions_and_then_removals_keep_a_validators_promise(catch, write):
    """As with `multiset::count`, the work grows with the number of equal values."""
    validator = """import sys
from collections import Counter
words, held = sys.stdin.read().split()[1:], Counter()
for kind, x in zip(words[::2], words[1::2]):
    held[x] += {"2": 1, "1": -1}.get(kind, 0)
    if held[x] < 0:
        sys.exit(1)
"""
    program = """held, steps = {}, 0
for _ in range(int(input())):
    kind, x = input().split()
    steps += held.get(x, 0) * (kind == "1")
    held[x] = held.get(x, 0) + {"2": 1, "1": -1}.get(kind, 0)
print(1 if BUG and steps > 100_000 else 0)
"""
    spec = "q; repeat q: t x; 1 <= q <= 2000; 1 <= t <= 3; 1 <= x <= 10^9"
    words = ("--validator", write("valid.py", validator).name, "--family", "small,queries-*")
    assert family_of(catch(program, spec, *words, "--cases", 60)) == "queries-runs-2"


@pytest.mark.parametrize(
    ("family", "is_wrong"),
    [
        ("values-topmost", "len({*a}) == n and min(a) > 10**9 - n"),
        ("values-thirds", "a[:1000] == a[2000:] == [1] * 1000 and 1 not in a[1000:2000]"),
    ],
)
def test_a_shape_of_values_is_among_the_large_cases(stress, family, is_wrong):
    program = f"n, *a = map(int, open(0).read().split())\nprint(int(n == 3000 and {is_wrong}))"
    words = ("--family", "values-*", "--no-shrink")
    spec = "n; a[n]; 1 <= n <= 3000; 1 <= a <= 10^9"
    assert family_of(stress(program, "print(0)", *words, spec=spec, cases=600, code=1)) == family
