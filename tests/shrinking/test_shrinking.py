"""Whole shrinks, with real generators and submissions."""

import math

import pytest

from harness import InvalidInput
from harness.inputs.shrinking.reduction import SHORTENING_BUDGET, Reduction

SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\n"
ARRAY = "n = {0}randint(1, 200)\nprint(n)\nprint(*[{0}randint(1, 99) for _ in range(n)])\n"
PLAIN = SEEDED + ARRAY.format("random.")
OPAQUE = PLAIN + "random.getstate()\n"
HAS_90 = "max(map(int, t[1:])) >= 90"

STYLES = {
    "star import, string seed": "import sys\nfrom random import *\nseed(sys.argv[1])\n"
    + ARRAY.format(""),
    "own instance": "import random, sys\nr = random.Random(int(sys.argv[1]))\n"
    + ARRAY.format("r."),
    "unseeded": "import random\n" + ARRAY.format("random."),
    "seeded by the clock": "import random, time\nrandom.seed(time.time_ns())\n"
    + ARRAY.format("random."),
    "seeded beyond our reach": SEEDED
    + "import os\nrandom.seed(os.urandom(8))\n"
    + ARRAY.format("random."),
    "sibling, own buffer, exit": SEEDED
    + "from draws import many\na = many()\nout = open(1, 'w', closefd=False)\n"
    + "out.write(f'{len(a)}\\n' + ' '.join(a) + '\\n')\nexit()\n",
    "size from the seed, in a thread": SEEDED
    + "import threading\nn = int(sys.argv[1]) % 200 + 1\n"
    + "def main(): print(n); print(*random.choices(range(1, 100), k=n))\n"
    + "threading.Thread(target=main).start()\n",
}


def arrays(sizes, values):
    def generator(rng):
        array = [str(rng.randint(*values)) for _ in range(rng.randint(*sizes))]
        return f"{len(array)}\n{' '.join(array)}\n"

    return generator


def validate(text):
    count, *values = text.split() or ["none"]
    legal = all(value.isdigit() and 1 <= int(value) <= 99 for value in values)
    if not (values and legal and text == f"{len(values)}\n{' '.join(values)}\n"):
        raise InvalidInput(f"not {count} numbers from 1 to 99")


@pytest.mark.parametrize("style", STYLES)
def test_a_generator_is_shrunk_through_however_it_is_written(shrunk, write, style):
    draws = "return [str(randrange(1, 100)) for _ in range(randrange(1, 200))]"
    write("draws.py", f"from random import randrange\ndef many(): {draws}\n")
    assert shrunk(HAS_90, STYLES[style])[1:] == ("1\n90\n", ())


def test_a_rare_failure_of_an_unseeded_generator_is_shrunk(shrunk):
    generator = STYLES["unseeded"].replace("99", "5000")
    assert shrunk("'1234' in t", generator)[1] == "1\n1234\n"


def test_a_generator_hook_is_shrunk_through(shrunk):
    assert shrunk(HAS_90, arrays((1, 200), (1, 99)))[1] == "1\n90\n"


@pytest.mark.parametrize("mishap", ["assert n > 2", "while n <= 2: pass"], ids=["crash", "hang"])
def test_choices_that_break_the_generator_are_not_used(shrunk, mishap):
    _, last, _ = shrunk(HAS_90, f"{PLAIN}{mishap}\n")
    assert sorted(last.split()) == ["1", "1", "3", "90"]


def test_the_generator_alone_never_goes_below_its_own_bounds(shrunk):
    assert shrunk("True", arrays((3, 200), (3, 99)))[1] == "3\n3 3 3\n"


def test_a_note_says_so_when_the_generators_bounds_keep_a_case_large(shrunk):
    _, last, (note,) = shrunk("True", arrays((60, 60), (1, 99)))
    assert (last.split(), "validator" in note) == (["60", *"1" * 60], True)


def test_a_validator_takes_it_further_than_the_generator_can(shrunk):
    assert shrunk("True", arrays((3, 200), (3, 99)), validate)[1] == "1\n1\n"


def test_a_validator_program_is_enough(shrunk):
    validator = "n = int(input())\na = input().split()\nexit(len(a) != n or '0' in a or n < 2)\n"
    _, last, notes = shrunk(HAS_90, OPAQUE, validator)
    assert (sorted(last.split()), notes) == (["1", "2", "90"], ())


def test_with_neither_the_smallest_failure_seen_is_kept_and_a_note_says_so(shrunk):
    first, last, (note,) = shrunk(HAS_90, OPAQUE)
    validate(last)
    assert len(last.split()) < min(15, len(first.split()))
    assert "validator" in note


def test_a_fixed_case_gives_way_to_a_smaller_one_of_the_generator(shrunk):
    assert shrunk(HAS_90, PLAIN, fixed="6\n5 6 7 95 8 9\n")[1] == "1\n90\n"


def test_a_fixed_case_that_no_generator_makes_is_shrunk_as_text(shrunk):
    generator = arrays((1, 1), (1, 50))
    assert shrunk(HAS_90, generator, validate, fixed="6\n5 6 7 95 8 9\n")[1] == "1\n90\n"


def test_the_command_gives_one_counterexample_for_a_seed_at_any_j(ojstress, write):
    write("gen.py", STYLES["unseeded"])
    write("ref.py", "input()\nprint(max(map(int, input().split())))\n")
    write("sol.py", "input()\nprint(max(input().split()))\n")
    command = ("stress", "sol.py", "--ref", "ref.py", "--gen", "gen.py", "--seed", "3", "--fresh")
    alone, together = (
        ojstress.result(*command, "-j", jobs, code=1)["counterexample"] for jobs in "12"
    )
    assert alone["input"] == together["input"]
    assert sorted(alone["input"].split()) == ["10", "2", "2"]


def test_a_method_that_makes_no_progress_on_a_large_input_gives_way():
    start = b"1 " * 100_000
    reduction, tried = Reduction(start, lambda _: False, math.inf), 0
    with reduction.while_progressing(0), reduction.within(SHORTENING_BUDGET):
        for tried in range(1, 100):
            reduction.attempt(start[:-tried])
    assert (tried, reduction.timed_out) == (1, False)


def test_a_large_case_of_a_python_generator_is_shrunk_to_the_least(shrunk):
    generator = SEEDED + "print(200_000)\nprint(*[random.randint(1, 99) for _ in range(200_000)])"
    assert shrunk(HAS_90, generator, validate)[1] == "1\n90\n"
