"""Any text gives a draft that accepts its samples, or a refusal: no traceback, and no stall."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import UsageError
from harness.inputs.spec import parse_spec
from tests.statement.examples import EXAMPLES, draft

EXAMPLE = st.sampled_from(EXAMPLES)
TOKEN = re.compile(r"\\?\w+|\s+|.")
ODD_TOKENS = [
    *"$`(){}[]_^|,.;:<=-\"'\\\n0²٣ǂ¦@#",
    *(r"\ldots", r"\vdots", r"\le", r"\frac", r"\sum", r"\in", "$i$", "$0$", "9" * 40, "10^{99}"),
    *("if", "or", "each", "distinct", "tree", "sum of", "length", "line", "lines", "줄에", "개"),
]
LONGEST = 9_000
"""With the rest of a statement, that is just within the limit."""


def check(statement, samples):
    try:
        text = draft(statement, *samples)
    except UsageError:
        return
    spec = parse_spec(text, "draft")
    for sample in samples:
        if sample.strip():
            spec.validate(sample.encode())


@st.composite
def garbled(draw, text, odd_tokens):
    """With a few tokens dropped, doubled, swapped or replaced."""
    tokens = TOKEN.findall(text)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(tokens) - 1))
        others = st.sampled_from(tokens) | st.sampled_from(odd_tokens)
        tokens[at] = "".join(draw(st.lists(others, max_size=2)))
    return "".join(tokens)


@settings(max_examples=200)
@given(EXAMPLE, st.data())
def test_a_garbled_statement(example, data):
    check(data.draw(garbled(example.statement, ODD_TOKENS)), example.samples)


@settings(max_examples=100)
@given(EXAMPLE, EXAMPLE, st.data())
def test_the_start_of_one_statement_with_the_end_of_another(first, second, data):
    start = first.statement[: data.draw(st.integers(0, len(first.statement)))]
    end = second.statement[data.draw(st.integers(0, len(second.statement))) :]
    check(start + end, data.draw(st.sampled_from([first.samples, second.samples, ()])))


@given(EXAMPLE, EXAMPLE)
def test_a_statement_with_the_samples_of_another(example, other):
    check(example.statement, other.samples)


@given(EXAMPLE.filter(lambda example: example.samples), st.data())
def test_a_garbled_sample(example, data):
    odd_tokens = ["\n", " ", "0", "-1", "1.5", "x", '"', "#", "é", "9" * 40]
    check(example.statement, [data.draw(garbled(example.samples[0], odd_tokens))])


@pytest.mark.parametrize(
    ("before", "piece", "after"),
    [
        ("", "(", ""),
        ("", "$", ""),
        ("", "`a`, ", ""),
        ("", "$n$, ", ""),
        ("", "the ", ""),
        ("", "of length ", ""),
        ("", "positive ", "integers"),
        ("", "Then $n$ lines follow. ", ""),
        ("", "The next line contains an integer $x$. ", ""),
        ("", "ends with a line ", ""),
        ("", "Each test has a line. The first line of each block contains $k$. ", ""),
        ("\n```\n", "$a_1$ $\\ldots$ $a_n$\n", "```\n"),
        ("", "If $n = 1$ then ", ""),
        ("", "다음 줄에 N개의 ", ""),
        ("", "수", ""),
        ("$", "(", "$"),
        ("$", "{", "$"),
        ("$n", "_{n", "$"),
        ("$n", "^2", " \\le 5$"),
        ("$1", " \\le n", "$"),
        ("$1 \\le n", ", n", " \\le 5$"),
        ("$n \\le ", "9", "$"),
        ("\n```\n", "$a_1$ ", "\n```\n"),
    ],
)
def test_one_piece_repeated_up_to_the_limit(before, piece, after):
    repeated = before + piece * (LONGEST // len(piece)) + after
    opening = "## Input\nThe first line contains one integer $n$ ($1 \\le n \\le 9$). "
    check(opening + repeated, ["2\n3 4\n"])
