import pytest

import harness
from harness.problem.loading import BUNDLED


def test_a_failure_message_is_the_counterexample(write):
    parts = {
        "ref": write("ref.py", "print(2 * int(input()))"),
        "gen": [write("gen.py", "import random; print(random.randint(0, 9))")],
    }
    harness.assert_survives(write("good.py", "print(int(input()) << 1)"), **parts, cases=20)
    with pytest.raises(AssertionError, match="\n0\n\nexpected 0, got 2\n"):
        harness.assert_survives(write("bad.py", "print(2 * int(input()) + 2)"), **parts)


def test_what_cannot_be_tested_is_an_error_and_not_a_pass():
    with pytest.raises(harness.OjstressError, match=r"missing\.py: no such file"):
        harness.assert_survives("missing.py", problem=BUNDLED)
