"""A statement gives a spec that accepts its samples, and no rule is dropped in silence."""

import re

import pytest

from harness.errors import UsageError
from harness.inputs.spec import parse_spec
from harness.inputs.statement.drafting import draft_from_statement
from harness.inputs.statement.page.reading import read_page
from tests.statement.examples import EXAMPLES, body, draft

for_each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)

ONE_NUMBER = "## Input\nThe only line contains one integer $n$ ($1 \\le n \\le 100$).\n"
A_LIST = (
    "## Input\nThe first line contains one integer $n$ ($1 \\le n \\le 100$). The second line "
    "contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 100$).\n"
)


@for_each_example
def test_a_statement_gives_its_draft_which_accepts_its_samples(example):
    text = draft(example.statement, *example.samples)
    assert body(text) == example.draft
    spec = parse_spec(text, "draft")
    for sample in example.samples:
        spec.validate(sample.encode())


def is_korean(example):
    return example.name.startswith("baekjoon")


def unread_lines(spec):
    return [line for line in spec.splitlines() if line.startswith("# not read: ")]


@for_each_example
def test_a_made_up_sentence_at_either_end_of_a_section_is_reported(example):
    """No table has their nouns or verbs, so nothing marks them as rules."""
    first, last = "Every wug is a blicket.", "The daxes zorp."
    if is_korean(example):
        first, last = "모든 우그는 블리켓을 가진다.", "닥스가 조르프한다."
    for heading in re.findall("(?m)^## .*\n", example.statement):
        statement = example.statement.replace(heading, f"{heading}{first}\n\n")
        assert f"# not read: {first}" in unread_lines(draft(statement, *example.samples))
    unread = unread_lines(draft(f"{example.statement}\n{last}\n", *example.samples))
    assert f"# not read: {last}" in unread


def end_of_the_last_rule(statement):
    """That of the last constraint, or else of the last bounds in brackets. None if it has none."""
    pattern = r"\([^()]*(\\le|≤)[^()]*(?=\))"
    if "## Constraints" in statement:
        pattern = r"(?m)^- [$A-Z].*?(?=\.?$)"
    rules = re.compile(pattern).finditer(statement, statement.index("## "))
    return max((rule.end() for rule in rules), default=None)


@pytest.mark.parametrize(
    "example",
    [example for example in EXAMPLES if end_of_the_last_rule(example.statement)],
    ids=lambda example: example.name,
)
def test_a_made_up_clause_beside_a_rule_is_reported(example):
    clause = ", 우그는 블리켓" if is_korean(example) else ", and wugs zorp"
    end = end_of_the_last_rule(example.statement)
    statement = example.statement[:end] + clause + example.statement[end:]
    assert any(clause in line for line in unread_lines(draft(statement, *example.samples)))


def test_the_format_of_hacks_is_left_out():
    hacks = "\nHacks use another format.\n\nThe first line contains two integers $x$ and $y$.\n"
    unread = "\n# not read: Hacks use another format.\n"
    assert draft(ONE_NUMBER + hacks, "3\n") == draft(ONE_NUMBER, "3\n") + unread


def test_the_first_comment_says_what_the_draft_was_held_to():
    assert draft(ONE_NUMBER, "3\n", "4\n").startswith(
        "# Drafted from the statement, and held to 2 samples.\nversion 1\n"
    )
    assert draft(ONE_NUMBER).startswith(
        "# Drafted from the statement, with no sample to check it.\n"
    )


def test_a_sample_may_be_saved_with_a_byte_order_mark_and_carriage_returns():
    saved = {"1.in": "\ufeff2\r\n3 4\r\n".encode(), "empty.in": b"\n"}
    assert draft_from_statement(read_page(A_LIST), saved) == draft(A_LIST, "2\n3 4\n")


def test_a_long_unread_sentence_is_kept_whole_in_comments():
    spec = draft(f"{ONE_NUMBER}\nEvery{' wug' * 700} zorps.\n", "3\n")
    assert spec.count("wug") == 700
    parse_spec(spec, "draft").validate(b"3\n")


def test_an_unread_sentence_cannot_drive_a_terminal():
    spec = draft(f"{ONE_NUMBER}\nEvery wug\u202e zorps \x1b[2J.\n", "3\n")
    assert "zorps" in spec
    assert "\x1b" not in spec and "\u202e" not in spec


def test_a_promise_is_reported_however_late_in_the_legend():
    legend = "".join(f"It is guaranteed that wug {number} zorps.\n\n" for number in range(40))
    assert len(unread_lines(draft(legend + ONE_NUMBER, "3\n"))) == 40


def test_a_text_with_no_input_section_is_refused():
    with pytest.raises(UsageError, match="no Input section was found"):
        draft("## Constraints\n- $1 \\le n \\le 9$\n\n## Output\nPrint their sum.\n")


def test_an_input_section_past_the_limit_is_refused():
    with pytest.raises(UsageError, match="at most 10,000 are read"):
        draft(ONE_NUMBER + "\nWugs zorp." * 1000)


def test_a_statement_with_no_layout_and_no_sample_is_refused():
    with pytest.raises(UsageError, match="name a sample input"):
        draft("## Input\nSee the examples.\n")


@pytest.mark.parametrize(
    "rest", ["## Output\n", "## Output\nPrint it.\n## Example\n```input1\n3\n```\n## Note\n"]
)
def test_a_promise_after_the_input_section_is_reported(rest):
    promise = "It is guaranteed that $n$ is a wug."
    assert unread_lines(draft(f"{ONE_NUMBER}{rest}{promise}\n", "3\n")) == [
        f"# not read: {promise}"
    ]


def test_a_sample_that_departs_from_the_described_lines_is_named():
    statement = ONE_NUMBER.replace("one integer $n$ ($1 \\le", "$n$ and $k$ ($1 \\le k \\le")
    spec = draft(statement, "3\n")
    assert "# guess: 1.in does not fit the described lines: " in spec
    assert "# not read: The only line contains $n$ and $k$" in spec
