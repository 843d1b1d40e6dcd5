import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.problem.comparison import SPACED, Comparison, icpc_comparison

RULES = ("tokens", SPACED, "lines", "exact")


@pytest.mark.parametrize(
    ("output", "accepted_by"),
    [
        (b"1 2\n3\n", RULES),
        (b"1 2\r\n3\r\n", RULES[:3]),
        (b"1 2  \n3", RULES[:3]),
        (b"1 2\n3\n\n\n", RULES[:3]),
        (b"1\n2\n3\n", RULES[:2]),
        (b"\n1 2\n3\n", RULES[:1]),
        (b"1  2\n 3\n", RULES[:1]),
        (b"1 2\n3 4\n", ()),
        (b"1 2\n03\n", ()),
        (b"1 2\n\xff3\n", ()),
        (b"12\n3\n", ()),
        (b"", ()),
    ],
)
def test_each_rule_accepts_what_it_states(output, accepted_by):
    accepting = [rule for rule in RULES if not Comparison(rule).difference(output, b"1 2\n3\n")]
    assert tuple(accepting) == accepted_by


@pytest.mark.parametrize(
    ("output", "answer", "right"),
    [
        (b"0.3333", b"0.33333333", True),
        (b"0.1001", b"0.1", True),
        (b"0.1002", b"0.1", False),
        (b"1.00005e9", b"1000000000", True),
        (b"-0.0", b"0", True),
        (b"nan", b"1", False),
        (b"1", b"1e999", False),
        (b"1_0", b"10", False),
        (b"yes 1.0", b"YES 1", False),
        (b"", b"0", False),
    ],
)
def test_a_tolerance_is_absolute_or_relative_and_only_for_numbers(output, answer, right):
    assert (Comparison(tolerance=1e-4).difference(output, answer) is None) == right


def test_a_difference_deep_in_a_long_output_is_located():
    numbers = [b"%d" % n for n in range(50_000)]
    output = b"\n".join([*numbers[:40_000], b"\x1b[2J", *numbers[40_001:]])
    difference = Comparison().difference(output, b" ".join(numbers))
    assert difference == r"token 40001: expected '40000', got '\x1b[2J'"


@given(*[st.text("ab \n\t\r", max_size=8).map(str.encode)] * 2)
def test_the_token_rule_is_equality_of_tokens(output, answer):
    assert (Comparison().difference(output, answer) is None) == (output.split() == answer.split())


@pytest.mark.parametrize(
    ("arguments", "output", "right"),
    [
        ("", b"yes\n100 0.0", True),
        ("", b"Yes 100.0 0.0\n", False),
        ("case_sensitive", b"yes 100 0.0\n", False),
        ("space_change_sensitive", b"yes 100 0.0\n", True),
        ("space_change_sensitive", b"Yes 100 0.0", False),
        ("float_relative_tolerance 0.1", b"Yes 1.09e2 0\n", True),
        ("float_relative_tolerance 0.1", b"Yes 100 0.01\n", False),
        ("float_absolute_tolerance 0.1", b"Yes 101 0.0\n", False),
        ("float_absolute_tolerance 0.1 float_relative_tolerance 0.02", b"Yes 101 0.1\n", True),
    ],
)
def test_icpcs_default_checker(arguments, output, right):
    comparison = icpc_comparison(arguments.split())
    assert (comparison.difference(output, b"Yes 100 0.0\n") is None) == right


def test_a_difference_of_case_alone_is_told_apart():
    outputs = (b"yes 1\n", b"YES 1\n", b"yes 2\n")
    assert [Comparison().only_case_differs(o, b"YES 1") for o in outputs] == [True, False, False]


@pytest.mark.parametrize(
    ("rule", "output", "offsets"),
    [
        ("tokens", b"1  2\n34\n", (5, 4)),
        ("tokens", b"1 2\n", (4, 4)),
        ("lines", b"1 2 \n34\n", (6, 5)),
        ("spaced", b"1\n2 34\n", (4, 4)),
        ("exact", b"1 2\n33", (6, 6)),
        ("tokens", b"1 2 33", None),
    ],
)
def test_a_difference_is_located_in_both_texts(rule, output, offsets):
    assert Comparison(rule).locate(output, b"1 2\n33\n") == offsets


@pytest.mark.parametrize(
    ("output", "answer", "line"),
    [
        (b"*\n***\n", b" *\n***\n", 1),
        (b"1\n2 3\n", b"1\n2\n3\n", 2),
        (b"1\n2\n", b"1\n\n2\n", 2),
        (b"\n1\n", b"1\n", 1),
        (b"1 2\n", b"1  2\n", 1),
        (b"1\t2\n", b"1 2\n", 1),
        (b"1 2 \r\n3\n\n", b"1 2\n3", None),
        (b"0.50 yes\n", b"0.5 YES\n", None),
        (b"12 3 \n" * 20_000, b"12 3\n" * 20_000, None),
        (b"1\n" * 50_000, b"1 " * 50_000, 1),
    ],
    ids=range(10),
)
def test_layout_that_only_tokens_forgive(output, answer, line):
    comparison = Comparison(tolerance=1e-6, ignore_case=True)
    place = comparison.forgiven_layout(output, answer)
    assert comparison.difference(output, answer) is None
    assert (place and place.partition(":")[0]) == (line and f"line {line}")
