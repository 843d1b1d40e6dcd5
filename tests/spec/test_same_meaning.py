"""The comparison by which `benchmarks.statements` judges a draft."""

import pytest

from benchmarks.statements import first_refusal
from harness.inputs.spec import parse_spec

SPEC = """t
repeat t:
  n
  a[n]
1 <= t <= 100
1 <= n <= 1000
1 <= a <= 10^9
sum(n) <= 3000
distinct(a)
"""


def refusal(old, new):
    return first_refusal(parse_spec(SPEC, "spec"), parse_spec(SPEC.replace(old, new), "draft"))


@pytest.mark.parametrize(
    ("old", "new", "refuser"),
    [
        ("t <= 100", "t <= 101", "the spec"),
        ("n <= 1000", "n <= 999", "the draft"),
        ("1 <= n", "2 <= n", "the draft"),
        ("10^9", "10^9 + 1", "the spec"),
        ("sum(n) <= 3000", "", "the spec"),
        ("distinct(a)", "", "the spec"),
        ("a[n]", "repeat n: a", "the draft"),
    ],
)
def test_one_altered_line_is_noticed(old, new, refuser):
    assert refusal(old, new).startswith(f"{refuser} refuses")


def test_another_spelling_means_the_same():
    assert refusal("1 <= a <= 10^9", "0 < a < 1000000001") is None
