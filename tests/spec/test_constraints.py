import random
from contextlib import suppress

import pytest

from harness.errors import UsageError
from harness.inputs.dice import Dice
from harness.inputs.spec import parse_spec
from harness.inputs.spec.expressions.evaluation import compile_failures, patterns_of
from harness.inputs.spec.expressions.patterns import matches, parse_pattern, runs_of
from harness.inputs.spec.model import Kind
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.solving import constraints
from harness.inputs.spec.solving.plan import Plan
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Rows
from harness.inputs.spec.validating.validator import Validator

LIST = "n; a[n]; 2 <= n <= 400; "
WIDE = LIST + "1 <= a <= 1e9; "
LISTS = "n; b[n]; a[n]; 2 <= n <= 400; "
PAIRS = "n; repeat n: a b; 2 <= n <= 400; 11 <= a, b <= 30; distinct((a, b))"
WORDS = "n; repeat n: a; 2 <= n <= 400; "
TWO_WORDS = "n; repeat n: b; repeat n + 1: a; 2 <= n <= 400; "
TESTS = "t; repeat t: { n; a[n] }; 1 <= t <= 3; 2 <= n <= 400; 1 <= a <= 1e9; "

NEEDED = {
    "Remainder": WIDE + "a % 1000 = 7",
    "Prime": LIST + "1e17 <= a <= 1e18; prime(a)",
    "FewestOccurrences": WIDE + "count(a, a) >= 50",
    "ValueCount": WIDE + "count(a, 5) >= n - 1",
    "LetterCount": WORDS + 'a matches [#][.P#]{5}[#]; count(a, "P") = 1',
    "Sum": WIDE + "sum(a) = 1e9",
    "Extremes": WIDE + "max(a) - min(a) = 100",
    "MostOccurrences": LIST + "1 <= a <= 200; count(a, a) <= 2",
    "DistinctValues": LIST + "permutation(a)",
    "DistinctTuples": PAIRS,
    "RoomInTuples": PAIRS,
    "DistinctStrings": WORDS + "a matches [ab]{1,8}; distinct(a)",
    "Member": LISTS + "1 <= a, b <= 1e9; a in b; distinct(a); distinct(b)",
    "NonMember": LISTS + "1 <= a, b <= 401; a not in b; distinct(b)",
    "StepSize": WIDE + "|a[i] - a[i+1]| <= 1",
    "Sorted": "n; a[n]; 2 <= n <= 999; 1 <= a <= 800; a[i] + 2 <= a[i+1]",
    "OrderedPlaces": WIDE + "a[i // 2] < a[i]",
    "SortedStrings": WORDS + "a matches [a-z]{1,9}; a[i] < a[i+1]",
    "UnlikePlaces": LIST + "0 <= a <= 1; a[i] != a[i+1]",
    "PinnedPlace": WIDE + "a[i] = a[n + 1 - i]",
}
"""For each constraint, a spec whose n reaches 400 only with it. It repairs `a`, or what follows."""

OTHER_FORMS = [
    ("ValueCount", TESTS + "count(a > 9) <= 1"),
    ("ValueCount", LIST + "1 <= a <= 3; count(a, 1) > 9 * count(a, 2) + 9 * count(a, 3)"),
    ("LetterCount", WORDS + 'a matches [A-Z][a-z]{9}(-[a-c]{1,2})?; count(a, "b") >= 8'),
    ("Sum", TESTS + "sum(a) <= 1000"),
    ("Extremes", WIDE + "min(a) = 1000; max(a) = 2000"),
    ("Sum", WIDE + "sum(a^2) <= 1e5"),
    ("DistinctValues", LISTS + "1 <= a, b <= 800; distinct(b, a)"),
    ("DistinctStrings", WORDS + "a matches [A-T][a-t]; count(a, a) = 1"),
    ("Member", LISTS + "1 <= b <= 1e9; a in b"),
    ("Member", TWO_WORDS + "a, b match [a-z]{1,9}; a in b"),
    ("NonMember", TWO_WORDS + "a, b match [a-c]{4}[ab][ac]?; a not in b; distinct(b)"),
    ("Sorted", TESTS + "a[i] >= a[i+1]"),
]


class Example:
    """A spec's plan, and some of its valid inputs as tables."""

    def __init__(self, text):
        self.model = parse(text, Parsing()).model
        self.plan = Plan(self.model)
        first = next(field for field in self.model.fields if field.name == "a")
        steps = self.plan.steps[self.plan.steps.index(self.plan.step_of(first)) :]
        self.steps = [step for step in steps if step.repairs]
        families = {family.name: family for family in parse_spec(text, "spec").families()}
        cases = [families["medium"].generate(seed) for seed in range(20)]
        cases.append(families["largest"].generate(0))
        self.tables = [Validator(self.model).read(data)[0] for data in cases]

    def draft(self, step, table, seed):
        bounded = self.plan.step_of(step.field.length or step.field)
        return Draft(table, table.columns[step.field], *bounded.bounds(table), Dice(seed))

    def broken_rules(self, table):
        return [
            rule.text
            for rule in self.model.rules
            if compile_failures(rule.condition)(Rows(table, rule.scope))
        ]


def scramble(step, draft, rng):
    """Any values within the bounds. Half of the time, they are few."""
    few, column = rng.random() < 0.5, draft.column
    for row in range(len(column)):
        if step.field.kind is Kind.TEXT:
            runs = runs_of(patterns_of(step.field, draft.table)[row], column[row])
            choices = (run.letters[: 2 if few else None] for run in runs for _ in range(run.length))
            column[row] = "".join(map(rng.choice, choices))
        else:
            low, high = draft.bounds(row)
            column[row] = rng.randint(max(low, high - 2) if few else low, high)


def test_each_constraint_has_an_example():
    assert NEEDED.keys() == {kind.__name__ for kind in constraints.CONSTRAINTS}


@pytest.mark.parametrize(("name", "text"), [*NEEDED.items(), *OTHER_FORMS])
def test_a_valid_column_is_kept_and_any_other_is_repaired(name, text):
    example, rng, broken = Example(text), random.Random(0), 0
    repairs = [repair for step in example.steps for repair in step.repairs]
    assert name in [type(repair.__self__).__name__ for repair in repairs]
    for seed, table in enumerate(example.tables):
        for step in example.steps:
            draft, valid = example.draft(step, table, seed), list(table.columns[step.field])
            assert not any(repair(draft) for repair in step.repairs)
            assert draft.column == valid
        for step in example.steps:
            scramble(step, example.draft(step, table, seed), rng)
        broken += bool(example.broken_rules(table))
        for step in example.steps:
            draft, field = example.draft(step, table, seed), step.field
            assert not any(repair(draft) for repair in step.repairs)
            if field.kind is Kind.TEXT:
                assert all(map(matches, patterns_of(field, table), draft.column))
                table.columns[field.length] = list(map(len, draft.column))
        assert [rule for rule in example.broken_rules(table) if " matches " not in rule] == []
    assert broken


def size_reached(text, family="largest", seed=0):
    spec = parse_spec(text, "spec")
    families = {each.name: each for each in spec.families()}
    return spec.measure(families[family].generate(seed))["n"][1]


@pytest.mark.parametrize("name", NEEDED)
def test_a_largest_case_needs_the_constraint(name, monkeypatch):
    text = NEEDED[name]
    assert [size_reached(text, seed=seed) for seed in range(4)] == [400] * 4
    others = [kind for kind in constraints.CONSTRAINTS if kind.__name__ != name]
    monkeypatch.setattr(constraints, "CONSTRAINTS", others)
    # It may not even open, as almost no try succeeds.
    with suppress(UsageError):
        assert any(size_reached(text, seed=seed) < 400 for seed in range(4))


TEST_CASES = "t; repeat t: {{ {} }}; 1 <= t <= 100; "
QUERIES = "n; repeat n: {}; 1 <= n <= 2000; 1 <= x <= 1e9; "
EDGES = "m n; repeat n: u v; 2 <= m <= 64; 1 <= u < v <= m; "
NAMES = "m n; repeat m: name; repeat n: a b; 2 <= m, n <= 2000; distinct(name); a, b in name; "


@pytest.mark.parametrize(
    ("text", "size"),
    [
        (TEST_CASES.format("n m; a[n][m]") + "1 <= n, m, a <= 2000; sum(n*m) <= 2000", 2000),
        (TEST_CASES.format("n; s") + "1 <= n; s matches [ab]{n}; sum(len(s)) <= 2000", 2000),
        (
            TEST_CASES.format("n; repeat n: s")
            + "1 <= n; s matches [ab]+; sum(sum(|s|)) <= 2000; n <= 1e4",
            2000,
        ),
        (TEST_CASES.format("n; a[n]") + "1 <= a <= n; even(n); sum(n) <= 2001", 2000),
        (QUERIES.format("t x") + "1 <= t <= 2; count(t = 2) >= 1", 2000),
        (QUERIES.format("t x") + "t in {1, 2, 3}; count(t, 2) >= 1; count(t != 1) <= 3", 2000),
        (QUERIES.format("{ one of: { 1 x; 2 y } }") + "1 <= y <= 9; count(y) >= 1", 2000),
        (QUERIES.format("{ one of: { 1 x; t } }") + "t = 2; count(t, 2) >= 1", 2000),
        (EDGES + "0 <= n <= m*(m-1)/2; simple(m, u, v); connected(m, u, v)", 2016),
        (EDGES + "0 <= n <= 1e4; distinct((u, v))", 2016),
        (EDGES + "n = m - 1; tree(m, u, v)", 63),
        ("n; a[n][n]; 1 <= n <= 60; 1 <= a <= 1e4; a[i][j] < a[i+1][j]; a[i][j] != a[i][j+1]", 60),
        ("n; a[n]; 1 <= n <= 2000; 0 <= a <= n; sum(a) = n", 2000),
        ("n; repeat n: s t; 1 <= n <= 2000; s, t match [ab]{1,2}; s != t", 2000),
        ("n; repeat n: s; 1 <= n <= 2000; s matches [0-9]{10}; distinct(letters(s))", 2000),
        ("n; s; 1 <= n <= 99; s matches [a-z]{n}; distinct(letters(s))", 26),
        ("n; repeat n: s; 1 <= n <= 2000; s matches [a-z]{1,2}; distinct(s)", 26 + 26**2),
        ("n; repeat n: s; 1 <= n <= 2000; s matches [a-z]+; distinct(s); sum(|s|) <= 2000", 909),
        (NAMES + "name, a, b match [A-Z][a-z]{0,9}; a != b; distinct((a, b))", 2000),
        (NAMES + "name, a, b match [a-z]+; sum(|name|) <= 9000; sum(|a|) <= 9000; |b| <= 9", 2000),
        (NAMES + "1 <= name <= 1e9; a < b", 2000),
    ],
)
def test_a_stock_rule_of_statements_is_met_at_full_size(text, size):
    assert size_reached(text) == size_reached(text, "values-least") == size


def test_small_cases_look_up_every_member_of_a_list(family):
    spec = parse_spec("a[4]; x; 1 <= a <= 1e9; a[i] < a[i+1]; x in a", "spec")
    cases = (family(spec, "small-wide").generate(seed).split() for seed in range(100))
    assert {case.index(case[-1]) for case in cases} == {0, 1, 2, 3}


def test_tiny_inputs_have_lists_of_distinct_strings(family):
    spec = parse_spec("n; repeat n: s; 1 <= n <= 2; s matches [ab]{1,1}|c{2}; distinct(s)", "spec")
    tiny = family(spec, "tiny")
    assert b"2\nb\na\n" in [tiny.generate(at) for at in range(tiny.count)]


def test_a_count_leaves_alone_the_letter_that_another_rule_placed():
    text = 'n; a; 2 <= n <= 4; a matches x[.SG]{n}; count(a, "S") = 1; count(a, "G") = 1'
    example = Example(text)
    (step,) = example.steps
    for seed, table in enumerate(example.tables):
        table.columns[step.field][0] = "x" + "." * (len(table.columns[step.field][0]) - 1)
        for repair in step.repairs:
            repair(example.draft(step, table, seed))
        assert example.broken_rules(table) == []


@pytest.mark.parametrize(
    ("pattern", "text", "letters"),
    [
        ("[#][.P]{2}[#]", "#.P#", ["#", ".P", ".P", "#"]),
        ("[ab]*[bc]{2}", "abbb", ["ab", "ab", "bc", "bc"]),
        ("([ab]x|[cd]{1,2})+", "axcdc", ["ab", "x", "cd", "cd", "cd"]),
        (r"[\]^\-]+a?", "]^-", ["]^-"] * 3),
        ("[ab]{3}c", "abc", []),
    ],
)
def test_a_match_says_which_letters_could_stand_at_each_place(pattern, text, letters):
    runs = runs_of(parse_pattern(pattern), text)
    assert [run.letters for run in runs for _ in range(run.length)] == letters
