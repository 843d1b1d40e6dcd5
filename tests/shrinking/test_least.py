"""The least failing number, few digits and one test, through a spec, a generator and bare text."""

import pytest

from harness import InvalidInput

SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\n"
NOT_REPLAYABLE = "random.getstate()\n"
LONG_NUMBERS = "import sys\nsys.set_int_max_str_digits(0)\n"
WAYS = ("spec", "generator", "text")


@pytest.fixture
def reported_input(ojstress, write):
    """The reported input, for a program that is wrong if a condition on its tokens `t` holds."""

    def reported_input(wrong_if, *flags):
        write("sol.py", f"t = open(0).read().split()\nprint('no' if {wrong_if} else 'ok')\n")
        write("ref.py", "print('ok')\n")
        flags += ("--ref", "ref.py", "--seed", 1, "--cases", 200, "--fresh", "-j", 1)
        return ojstress.result("stress", "sol.py", *flags, code=1)["counterexample"]["input"]

    return reported_input


@pytest.fixture
def shrunk_input(reported_input, shrunk):
    """Shrinks by the spec, by a generator hook, or by the text `failing` and `is_legal(tokens)`."""

    def shrunk_input(way, wrong_if, spec, generator, failing, is_legal):
        def validate(text):
            tokens = text.split()
            if not (tokens and all(map(str.isdigit, tokens)) and is_legal(tokens)):
                raise InvalidInput("not legal")

        if way == "spec":
            return reported_input(wrong_if, "--spec", spec, "--family", "largest,mixed")
        if way == "generator":
            return shrunk(wrong_if, generator)[1]
        return shrunk(wrong_if, lambda _: failing, validate)[1]

    return shrunk_input


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("wrong_if", "most", "least"),
    [
        ("n % 9 == 0", 999, 9),
        ("n % 1009 == 0 or n == 1009 * 7919", 1009 * 7919, 1009),
        ("n % 10 == 7 and n > 5000", 10**9 + 7, 5007),
        ("n in (700, 53)", 700, 53),
        ("n in (700, 433)", 700, 433),
    ],
    ids=["a multiple", "a large divisor", "a period above a threshold", "a small one", "any one"],
)
def test_a_number_reaches_the_least_that_fails(shrunk_input, way, wrong_if, most, least):
    last = shrunk_input(
        way,
        f"(n := int(t[0])) and ({wrong_if})",
        spec=f"n; 1 <= n <= {most}",
        generator=lambda rng: f"{min(most, rng.randint(1, most * 2))}\n",
        failing=f"{most}\n",
        is_legal=lambda t: len(t) == 1 and 1 <= int(t[0]) <= most,
    )
    assert last == f"{least}\n"


@pytest.mark.parametrize("way", WAYS)
def test_a_count_reaches_the_least_that_fails(shrunk_input, way):
    def listed(values):
        return f"{len(values)}\n{' '.join(map(str, values))}\n"

    last = shrunk_input(
        way,
        "int(t[0]) % 37 == 0",
        spec="n; a[n]; 1 <= n <= 999; 0 <= a <= 8",
        generator=lambda rng: listed([rng.randint(0, 8) for _ in range(rng.randint(1, 999))]),
        failing=listed([place * place % 9 for place in range(37 * 23)]),
        is_legal=lambda t: 1 <= int(t[0]) == len(t) - 1,
    )
    assert last.split()[0] == "37"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("wrong_if", "least"), [("t[0][-1] == '0'", 10), ("'77' in t[0]", 77)])
def test_digits_are_cut_from_a_huge_number(reported_input, write, way, wrong_if, least):
    generator = SEEDED + LONG_NUMBERS + "print(random.randint(1, 10**5000))\n"
    write("gen.py", generator + NOT_REPLAYABLE * (way == "text"))
    validator = "exit(len(t) != 1 or not t[0].isdigit() or t[0][0] == '0')\n"
    write("valid.py", "t = open(0).read().split()\n" + validator)
    flags = {
        "spec": ("--spec", "s; 1 <= s <= 10^5000", "--family", "largest,mixed"),
        "generator": ("--gen", "gen.py"),
        "text": ("--gen", "gen.py", "--validator", "valid.py"),
    }[way]
    assert reported_input(wrong_if, *flags) == f"{least}\n"


TESTS_OF_ROWS = """t, tests = [*map(int, t)], []
at = 1
while at < len(t):
    tests.append(t[at + 1 : at + 1 + 2 * t[at]])
    at += 1 + 2 * t[at]
"""


@pytest.mark.parametrize("way", WAYS)
def test_a_file_of_many_long_tests_is_cut_to_the_one_that_fails(ojstress, write, way):
    """As when a recursion is too deep: the test that fails has to stay long."""
    reading = "t = open(0).read().split()\n" + TESTS_OF_ROWS
    write("sol.py", reading + "print(any(len(test) >= 2 * 700 for test in tests))\n")
    write("ref.py", "print(False)\n")
    generator = """print(tests := random.randint(1, 60))
for _ in range(tests):
    print(n := random.randint(1, 800))
    for _ in range(n):
        print(random.randint(1, 99), random.randint(1, 99))
"""
    write("gen.py", SEEDED + generator + NOT_REPLAYABLE * (way == "text"))
    write("valid.py", reading + "exit(at != len(t) or len(tests) != t[0] or min(t) < 1)\n")
    spec = "t; repeat t: { n; repeat n: u v }; 1 <= t <= 60; 1 <= n <= 800; 1 <= u, v <= 99"
    words = {
        "spec": ("--spec", spec, "--family", "largest"),
        "generator": ("--gen", "gen.py"),
        "text": ("--gen", "gen.py", "--validator", "valid.py"),
    }[way]
    words += ("--ref", "ref.py", "--seed", 1, "--cases", 20, "--fresh", "-j", 1)
    example = ojstress.result("stress", "sol.py", *words, code=1)["counterexample"]
    assert example["input"].split()[:2] == ["1", "700"]
