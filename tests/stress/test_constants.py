"""Bugs that need a value which only the sources name."""

import pytest

from harness.inputs.constants import constants_in

POWER = "a, b = map(int, input().split())\n"
TWO_NUMBERS = "a b; 1 <= a, b <= 2*10^9"


@pytest.mark.parametrize(
    ("source", "is_python", "numbers", "words"),
    [
        ("MOD = 10**9 + 7  # since 2019", True, (10**9, 10**9 + 7), ()),
        ("x = n // 4096; s = 'ab ab cde'", True, (4096,), ("ab", "cde")),
        (
            "const int64_t M = 1e9+7, N = 2*100'000+5; // 2019",
            False,
            (10**9, 10**9 + 7, 200_000, 200_005),
            (),
        ),
        (
            "P = (1LL << 61) - 1, INF = 0x3f3f3f3f; /* 99 */",
            False,
            (2**61, 2**61 - 1, 0x3F3F3F3F),
            (),
        ),
        ("long m = 998_244_353L; double e = 1e-9, big = 1e99; f(7, 'x')", False, (998244353,), ()),
    ],
)
def test_constants_are_read_as_programs_write_them(source, is_python, numbers, words):
    assert constants_in(source, is_python) == (numbers, words)


@pytest.mark.parametrize(
    ("bug", "least"),
    [
        ("a == M", 10**9 + 7),
        ("a == M + 1", 10**9 + 8),
        ("a > M and a % M == 0", None),
        ("2 * a % M == 1", 500000004),
        ("a + b == M and min(a, b) > 99", None),
    ],
    ids=["itself", "neighbour", "multiple", "inverse", "complement"],
)
def test_a_coincidence_with_a_constant_is_caught(stress, bug, least):
    modulus = "M = 10**9 + 7\n" if least else "M = 998244353\n"
    solution = modulus + POWER + f"print(int({bug}))"
    result = stress(solution, "print(0)", "--no-shrink", spec=TWO_NUMBERS, cases=8000, code=1)
    assert result["found_by"] == "constants"
    if least:
        assert int(result["counterexample"]["input"].split()[0]) % (10**9 + 7) == least % (
            10**9 + 7
        )


def test_a_constant_of_the_reference_counts_too(stress):
    reference = POWER + "print(0 if a == 123456789 else 1)"
    result = stress("print(1)", reference, spec=TWO_NUMBERS, cases=2000, code=1)
    assert result["counterexample"]["input"] == "123456789 1\n"


@pytest.mark.parametrize(
    "spec", ["s; s matches [a-z]{1,1000}", "n; s; 1 <= n <= 1000; s matches [a-z]{n}"]
)
def test_a_word_of_the_source_is_planted_in_a_string(stress, spec):
    solution = "print(int('treasure' in open(0).read()))"
    result = stress(solution, "print(0)", spec=spec, cases=2000, code=1)
    assert result["counterexample"]["input"].split()[-1] == "treasure"


def test_a_constant_is_tried_as_a_length(stress):
    solution = "print(int(int(input()) == 437))"
    spec = "n; a[n]; 1 <= n <= 3000; 1 <= a <= 9"
    assert (
        stress(solution, "print(0)", "--no-shrink", spec=spec, cases=3000, code=1)["found_by"]
        == "constants"
    )


def test_a_generator_is_made_to_choose_it(stress, write):
    write("gen.py", "import random\nprint(random.randint(1, 10**9), random.randint(1, 10**9))")
    solution = POWER + "print(int(b == 998244353))"
    result = stress(solution, "print(0)", "--no-shrink", spec=None, cases=400, code=1)
    assert result["counterexample"]["input"].endswith(" 998244353\n")


def test_wide_draws_of_a_generator_stay_distinct(stress, write):
    write("gen.py", "import random\nprint(*[random.randint(1, 10**18) for _ in range(5)])")
    solution = "M = 10**9 + 7\nprint(len(set(input().split())))"
    assert stress(solution, "print(5)", spec=None, cases=800)["families"]["constants"] > 30


def test_a_constant_beyond_the_bounds_is_never_tried(stress, write):
    write("gen.py", "import random\nprint(random.randint(1, 1000), random.randint(1, 1000))")
    solution = POWER + "print(int(max(a, b) > 1000 or a == 998244353))"
    assert stress(solution, "print(0)", spec=None, cases=200)["families"]["constants"]


def test_under_a_validator_the_text_is_edited(stress, write):
    write("gen.py", "import sys\nprint(1 + int(sys.argv[1]) % 97, 5)")
    validator = write("valid.py", POWER + "assert 1 <= a <= 10**9 and 1 <= b <= 10**9")
    solution = POWER + "print(int(b == 998244353))"
    words = ("--validator", validator, "--no-shrink")
    result = stress(solution, "print(0)", *words, spec=None, cases=400, code=1)
    assert result["found_by"] == "constants"
