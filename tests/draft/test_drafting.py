import random

import pytest

from harness import InvalidInput
from harness.errors import UsageError
from harness.inputs.draft.drafting import draft_spec
from harness.inputs.spec import parse_spec


def draft(*samples):
    """A slash in a sample ends a line."""
    lines = (sample.replace(" / ", "\n") + "\n" for sample in samples)
    return draft_spec({f"{i}.in": text.encode() for i, text in enumerate(lines, 1)})


def section(text, title):
    _, _, rest = text.partition(f"# {title}")
    return [line.split("  # guess")[0].rstrip() for line in rest.split("\n\n")[0].splitlines()[1:]]


@pytest.mark.parametrize(
    ("samples", "layout"),
    [
        (["3 5 2 7"], "k x y z"),
        (["3 9 / 5 1 7", "2 4 / 8 8"], "n k / a[n]"),
        (["3 / 4 7", "1", "4 / 9 9 2"], "n / a[n - 1]"),
        (["2 / 4 7 1 1", "1 / 5 6", "3 / 1 2 3 3 2 1"], "n / a[2 * n]"),
        (["3 3 / 1 2 5 / 2 3 9 / 1 3 7"], "n m / repeat m: u v w"),
        (["2 0", "3 2 / 1 2 / 2 3"], "n m / repeat m: u v"),
        (["3 / 10 20 30 / 40 50 60 / 11 12 13"], "n / repeat n: a b c"),
        (["2 3 / 11 22 33 / 44 55 66"], "h w / repeat h: a[w]"),
        (["2 / 0 7 / 7 0", "3 / 0 8 9 / 8 0 6 / 9 6 0"], "n / repeat n: a[n]"),
        (["2 2 / .# / ##"], "h w / repeat h: s"),
        (["3 / 1 90 / 0 / 3 60 70 80"], "n / repeat n: m a[m]"),
        (["2 / ab / cde / 7", "1 / x / 12"], "n / repeat n: s / k"),
        (["3 / 2 9 / 50 60 / 1 8 / 70 / 3 7 / 5 5 5"], "t / repeat t: /   n k /   a[n]"),
        (
            ["2 / 3 2 / 1 2 / 2 3 / 4 1 / 1 4"],
            "t / repeat t: /   n m /   repeat m: u v",
        ),
        (["3 / 3 / 010 / 5 / 11011 / 1 / 0"], "t / repeat t: /   n /   s"),
        (["2 / 2 / 1 2 / 3 4 / 3 / 5 6 7 / 1 1 1"], "t / repeat t: /   n /   a[n] /   b[n]"),
        (["11 22 / 33 44 / 0 0", "55 66 / 0 0"], "repeat until 0 0: a b"),
        (["2 / 50 60 / 3 / 70 80 90 / 1 / 40 / 0"], "repeat until 0: /   n /   a[n]"),
        (["ab / cd / END", "x / END"], 'repeat until "END": s'),
        (["11 22 / 33 44", "55 66"], "repeat until end: a b"),
        (["5 / 7 / 3 8 / 8 1 0 / 2 7 4 4 / 4 5 2 6 5"], "n / repeat n: a[i]"),
        (["5 / 1 / 2 8 / 3 1 0 / 4 7 4 4 / 5 5 2 6 5"], "n / repeat n: a[i]"),
        (["4 / 1 5 4 / 7 8 / 6", "2 / 9"], "n / repeat n - 1: a[n - i]"),
        (["3 / 10 50 40 / 70 80 / 60"], "n / repeat n: a[n + 1 - i]"),
        (["2 / 4 0 1 / 5 3 / 2", "1 / 5"], "n / repeat 2 * n - 1: a[2 * n - i]"),
        (["7 / 3 8 / 8 1 0 / 2 7 4 4 / 4 5 2 6 5"], "repeat until end: a[i]"),
        (
            ["2 / 3 / 7 / 3 8 / 8 1 0 / 4 / 9 / 9 9 / 5 6 7 / 8 8 8 8"],
            "t / repeat t: /   n /   repeat n: a[j]",
        ),
        (["to be or", "not"], "s[]"),
        (
            ["5 / push 10 / pop / push 30 / push 20 / pop"],
            'n / repeat n: /   one of: /     "pop" /     "push" a',
        ),
        (
            ["4 / 1 50 60 / 2 70 / 2 80 / 1 90 10"],
            "n / repeat n: /   one of: /     1 a b /     2 c",
        ),
    ],
)
def test_the_layout_is_the_one_that_a_statement_would_give(samples, layout):
    lines = [line for line in section(draft(*samples), "Drafted") if line[0] != "#"]
    assert lines == ["version 1", *layout.split(" / ")]


def test_a_draft_says_when_nothing_counts_the_values():
    whole, cut_short = "2 / 10 20 / 30 40", "3 / 50 60"
    assert "No count was found" not in draft(whole)
    assert "No count was found" in draft(whole, cut_short)


@pytest.mark.parametrize(
    ("samples", "guesses"),
    [
        (["2 / -5 70", "3 / 9 9 9"], ["2 <= n <= 3", "-5 <= a <= 70"]),
        (["3 / 3 3 1", "4 / 1 4 4 2"], ["3 <= n <= 4", "1 <= a <= n"]),
        (["0.50", "-2.25"], ["-2.25 <= k <= 0.50", "k has 2 decimals"]),
        (["0.5", "3"], ["0.5 <= k <= 3", "k has at most 1 decimals"]),
        (["hello", "abc"], ["s matches [a-z]{3,5}"]),
        (["011", "1"], ["s matches [01]{1,3}"]),
        (["3 / ACG", "4 / TTGA"], ["3 <= n <= 4", "s matches [ACGT]{n}"]),
        (["2 3 / 101 / 110"], ["2 <= h <= 2", "3 <= w <= 3", "s matches [01]{w}"]),
    ],
)
def test_bounds_are_those_seen_and_marked_as_guesses(samples, guesses):
    text = draft(*samples)
    assert section(text, "The samples go") == guesses
    assert text.count("# guess") == len(guesses)


@pytest.mark.parametrize(
    ("samples", "rule"),
    [
        (["3 / 1 2 / 3 1", "5 / 1 2 / 2 3 / 5 2 / 4 1"], "tree(n, u, v)"),
        (["3 / 0 1 / 2 0", "5 / 0 1 / 1 2 / 4 1 / 3 0"], "tree(n, u, v)"),
        (["3 / 3 / 1 2 / 2 3 / 5 / 1 2 / 1 3 / 3 4 / 3 5 / 1"], "tree(n, u, v)"),
        (["3 / 2 3 1", "5 / 4 1 5 2 3"], "permutation(a)"),
        (["5 / 10 12 12 40 41", "6 / 7 20 21 50 58 90"], "a[i] <= a[i+1]"),
        (["8 / 19 12 15 11 18 13 17 14", "6 / 25 22 27 21 24 23"], "distinct(a)"),
        (["4 5 / 1 2 / 3 2 / 3 4 / 4 1 / 1 3", "3 3 / 1 2 / 2 3 / 3 1"], "simple(n, u, v)"),
        (["2 3 / S.# / ...", "3 4 / #... / ..S. / ##.."], 'count(s, "S") = 1'),
    ],
)
def test_what_held_in_every_sample_is_a_rule(samples, rule):
    assert rule in section(draft(*samples), "True of every sample")


@pytest.mark.parametrize(
    "samples",
    [
        ["2 / 1 2"],
        ["3 / 1 2 3", "1 / 1"],
        ["4 / 900 15 7000 62", "3 / 88 5 300"],
        ["2 1 / 1 2"],
        ["3 7", "2 5"],
        ["4 / 1 2 / 2 3 / 3 1", "5 / 1 2 / 2 3 / 3 4 / 4 5"],
        ["5 / 4 1 5 2 3", "6 / 6 2 5 1 4 3", "3 / 2 2 1"],
    ],
)
def test_no_rule_is_claimed_on_little_evidence_or_against_one_sample(samples):
    assert section(draft(*samples), "True of every sample") == []


def test_a_rule_with_some_evidence_is_offered_as_a_comment():
    text = draft("4 / 3 10 12 40")
    assert section(text, "True too") == ["# a[i] < a[i+1]"]
    parse_spec(text, "draft").validate(b"4\n40 3 3 3\n")


def test_a_draft_of_a_triangle_takes_other_first_values():
    spec = parse_spec(draft("5 / 1 / 2 8 / 3 1 0 / 4 7 4 4 / 5 5 2 6 5", "1 / 9"), "draft")
    spec.validate(b"3\n9\n9 9\n9 9 9\n")


def test_a_draft_refuses_what_breaks_its_rules():
    spec = parse_spec(draft("3 / 2 3 1", "5 / 4 1 5 2 3"), "draft")
    spec.validate(b"4\n2 1 4 3\n")
    with pytest.raises(InvalidInput, match="permutation"):
        spec.validate(b"4\n2 1 4 4\n")


WORDS = (
    *("0", "1", "1", "2", "2", "3", "4", "-1", "-0", "007", "+5", "1.5", "-0.0", ".5", "1e9"),
    *("9" * 25, "a", "i", "end", "END", "#", "a#", ";", "[", "]", "\\", "^", "-", '"', "'", "{2}"),
    *("a|b", "$", "*", "<=", "x,y", ":", "(", "%"),
)


@pytest.mark.parametrize("seed", [*range(150), 398, 1260, 1461])
def test_a_draft_of_any_samples_parses_and_accepts_them(seed):
    rng = random.Random(seed)
    words = [*WORDS[:7], *rng.sample(WORDS, 4)][rng.choice([0, 0, 7]) :]
    samples = [
        "\n".join(
            " ".join(rng.choices(words, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 4))
        )
        for _ in range(rng.randint(1, 3))
    ]
    spec = parse_spec(draft(*samples), "draft")
    for sample in samples:
        spec.validate(f"{sample}\n".encode())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "1.in: this sample is empty"),
        ("2\n\n5 é\n".encode(), "1.in:3: a draft needs plain ASCII text, but here is 'é'"),
        (b"1\n\x1b[2J\n", r"1.in:2: .* '\\x1b'"),
    ],
)
def test_a_file_that_is_no_input_is_named(data, message):
    with pytest.raises(UsageError, match=message):
        draft_spec({"1.in": data})
