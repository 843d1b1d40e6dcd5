"""Each group in the tables of stock phrases has examples, and reads them as it says."""

import re
from pathlib import Path

import pytest

from harness.inputs.statement import phrases
from harness.inputs.statement.phrases.table import table_of


def groups_of(language):
    """The heading of each group, with its examples. It has none without an `# e.g.` line."""
    text = Path(phrases.__file__).with_name(f"{language}.txt").read_text(encoding="utf-8")
    for heading, examples in re.findall(r"^== (.*)\n(?:# e\.g\. (.*))?", text, re.MULTILINE):
        yield language, heading, [example for example in examples.split(" | ") if example]


GROUPS = [*groups_of("english"), *groups_of("korean")]


def read(language, text):
    """Each phrase's words, and its meaning as a table's heading would spell it."""
    return [
        (phrase.text, f"{phrase.meaning.name.lower()} {phrase.value}".strip())
        for phrase in table_of(language).scan(text)
    ]


@pytest.mark.parametrize(
    ("language", "heading", "examples"), GROUPS, ids=[" ".join(group[:2]) for group in GROUPS]
)
def test_a_group_reads_its_examples(language, heading, examples):
    assert examples, f"put an `# e.g.` line under `== {heading}` in {language}.txt"
    for example in examples:
        text = re.sub("[«»]", "", example)
        if heading.startswith("cue "):
            assert table_of(language).has_cue(heading.removeprefix("cue "), text)
            continue
        phrase = re.sub("«.*?»", "", example).strip()
        found = read(language, text)
        meanings = " ; ".join(meaning for words, meaning in found if words == phrase)
        with_any_values = re.sub(r"\\\{\w\\\}", ".+", re.escape(heading))
        assert re.fullmatch(with_any_values, meanings), found


@pytest.mark.parametrize(
    ("language", "text", "meaning"),
    [
        ("english", "between $2$ and $n - 1$", "rule 2 <= @ <= n - 1"),
        ("english", "The next Three lines", "lines 3"),
        ("english", "is not `#`", 'rule @ != "#"'),
        ("korean", "둘째 줄부터 $N+1$번째 줄까지", "lines N+1 - 2 + 1"),
        ("korean", "$5$이하의", "rule @ <= 5"),
        ("korean", "$5$ 이하의", "rule @ <= 5"),
    ],
)
def test_a_meaning_takes_its_values_from_the_words(language, text, meaning):
    assert read(language, text) == [(text, meaning)]


def test_the_longest_phrase_wins():
    assert read("english", "at most $5$ by absolute value")[0][1] == "rule abs(@) <= 5"


def test_a_phrase_does_not_end_within_a_word():
    assert read("english", "evening") == [("evening", "word evening")]


def test_what_no_row_has_is_a_formula_a_literal_a_word_or_a_sign():
    meanings = [meaning for _, meaning in read("english", "$x + 1$ `go on` wug!")]
    assert meanings == ["formula x + 1", "literal go on", "word wug", "sign !"]


@pytest.mark.parametrize(
    "text",
    [
        "No points can coincide",
        "Only neighbours may be equal",
        "There can be several roads between two cities, but never from a city to itself",
        "The cities are numbered from $1$ to $n$ so that parents come first",
    ],
)
def test_a_rule_beside_a_harmless_phrase_is_no_filler(text):
    kinds = {meaning.split()[0] for _, meaning in read("english", text)}
    assert kinds & {"hedge", "alarm", "word"}


@pytest.mark.parametrize(
    "text",
    [
        "No number appears twice",
        "The graph has no cycles of odd length",
        "you can get from any city to any other using at most two roads",
    ],
)
def test_words_that_only_resemble_a_rule_on_a_graph_are_not_all_read_as_it(text):
    assert not all(meaning.startswith("graph") for _, meaning in read("english", text))
