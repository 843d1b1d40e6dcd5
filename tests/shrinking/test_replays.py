"""Real generator programs, recorded and replayed."""

import json
import random
from contextlib import ExitStack

import pytest

from harness.inputs.choices.recording import Hung, Orders
from harness.judging.parts.generator_replay import replaying

SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\n"
EVERY_CALL = """
import json
deck = list(range(8))
random.shuffle(deck)
print(json.dumps({
    "randint": random.randint(-3, 5),
    "randrange": [random.randrange(4), random.randrange(5, 9), random.randrange(30, 10, -7)],
    "huge": random.randrange(10**30, 10**40, 3),
    "choice": random.choice("xyz"),
    "choices": random.choices("abc", k=3),
    "weights": random.choices("abcd", [0, 1, 0, 2], k=3),
    "cum_weights": random.choices("abcd", cum_weights=[0, 1, 1, 3], k=3),
    "sample": random.sample(range(10, 15), 5),
    "shuffle": deck,
    "fractions": [random.random(), random.uniform(2, 3)],
    "bits": random.getrandbits(3),
    "gauss": random.gauss(0, 1),
}))
"""


@pytest.fixture
def opened(jury_of):
    """opened(generator) is its replay on seed 7, and the case that the stream gets for that."""
    with ExitStack() as stack:

        def opened(generator):
            jury = jury_of(generator)
            (family,) = jury.problem.generators
            replay = stack.enter_context(replaying(jury.built, family.part, 7))
            return replay, jury.generate([(family, 7)])[0]

        yield opened


def test_every_call_is_recorded_as_it_is_and_replayed_within_its_range(opened):
    replay, case = opened(SEEDED + EVERY_CALL)
    recording = replay(Orders(None))
    assert recording.output == case
    dice, outputs = random.Random(0), set()
    for turn in range(40):
        wild = [0, 1, 2, 3, -(10**50), 10**50]
        script = {site: dice.choices(wild, k=dice.randrange(9)) for site in recording.sites}
        outputs.add(output := replay(Orders(script, salt=turn, spread=turn % 3)).output)
        got = json.loads(output)
        assert -3 <= got["randint"] <= 5
        first, second, third = got["randrange"]
        assert (first in range(4), second in range(5, 9), third in (30, 23, 16)) == (True,) * 3
        assert got["huge"] in range(10**30, 10**40, 3)
        assert set(got["weights"] + got["cum_weights"]) <= {"b", "d"}
        assert sorted(got["sample"]) == [10, 11, 12, 13, 14]
        assert sorted(got["shuffle"]) == list(range(8))
        assert 0 <= got["fractions"][0] < 1 and 2 <= got["fractions"][1] <= 3
        assert got["bits"] in range(8)
    assert len(outputs) == 40


def test_numbers_from_a_seed_in_the_code_are_never_changed(opened):
    table = "print(random.Random(42).sample(range(1000), 3))\n"
    replay, case = opened(f"{SEEDED}{table}print(random.randint(1, 10**9))\n")
    zeroes = {site: [0] * 3 for site in replay(Orders(None)).sites}
    assert replay(Orders(zeroes)).output == case.splitlines(keepends=True)[0] + b"1\n"


@pytest.mark.parametrize(
    "code",
    [
        "s = random.getstate(); a = random.random(); random.setstate(s); print(a, random.random())",
        "print(random.randint(1, 99), random.Random(int(sys.argv[1])).randint(1, 99))",
        "class Own(random.Random):\n  def random(self): return 0.5\nprint(Own().randint(1, 99))",
        "import secrets; print(secrets.randbelow(10**9))",
    ],
    ids=["saved state", "one seed twice", "subclass", "another source"],
)
def test_a_generator_whose_choices_are_not_free_is_not_replayed(opened, code):
    assert opened(SEEDED + code)[0] is None


def test_a_crash_an_endless_rejection_or_a_hang_loses_only_that_replay(opened):
    replay, case = opened(
        SEEDED
        + "n = random.randint(0, 10**9)\nprint(n, 1 // n)\n"
        + "while n == 1 and random.random() < 2: pass\nwhile n == 2: pass\n"
    )
    recording = replay(Orders(None))
    assert replay(Orders(recording.changed({1: 0}))) is None
    assert replay(Orders(recording.changed({1: 1}), most_choices=50)) is None
    with pytest.raises(Hung):
        replay(Orders(recording.changed({1: 2}), most_choices=50))
    assert replay(Orders(recording.changed({}))).output == case


def test_half_a_case_from_a_thread_that_crashed_is_not_used(opened):
    main = "def main(): n = random.randint(0, 10**9); print(n); print(1 // n)\n"
    replay, case = opened(f"{SEEDED}import threading\n{main}threading.Thread(target=main).start()")
    recording = replay(Orders(None))
    assert recording.output == case
    assert replay(Orders(recording.changed({1: 0}))) is None


@pytest.mark.parametrize(
    "code",
    [
        "import random\nprint(random.random())",
        "from random import *\nseed()\nprint(Random().random(), Random().random())",
        "import random, time\nrandom.seed(int(time.time()))\nprint(random.random())",
        "import random, sys\nsys.argv[1]\nprint(random.random())",
    ],
    ids=["unseeded", "seeded by the system", "seeded by the clock", "seed unused"],
)
def test_a_generator_that_ignores_its_seed_is_made_to_follow_it(jury_of, code):
    jury = jury_of(code)
    (family,) = jury.problem.generators
    first, second, again = jury.generate([(family, 1), (family, 2), (family, 1)])
    assert first == again != second
    assert len(set(first.split())) == len(first.split())
