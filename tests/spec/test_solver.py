"""A plan against brute force, on systems that are small enough to list."""

import random
from itertools import pairwise, product

import pytest

from harness.errors import UsageError
from harness.inputs.spec import parse_spec
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.solving.plan import Plan
from harness.inputs.spec.table import Rows, Table
from harness.inputs.spec.validating.validator import Validator

VALUES = range(-4, 5)
SCALARS = "x y z; -4 <= x, y, z <= 4; "


def plan_of(text):
    return Plan(parse(text, Parsing()).model)


def passes_checks(step, table):
    checks = [check for check in step.checks if table.totals[check.scope]]
    return not any(check.failures(Rows(table, check.scope)) for check in checks)


def follow(plan):
    """Every (x, y, z) that the steps lead to, and how many starts of one lead nowhere."""
    table, found, dead_ends = Table(plan.model.root), set(), 0

    def extend(steps):
        nonlocal dead_ends
        if not steps:
            found.add(tuple(table.columns[field][0] for field in plan.model.fields))
            return
        step, before = steps[0], len(found)
        low, high = step.bounds(table)
        for value in range(max(low, step.least), min(high, step.most) + 1):
            table.columns[step.field] = [value]
            if passes_checks(step, table):
                extend(steps[1:])
        dead_ends += len(found) == before

    extend(plan.steps)
    return found, dead_ends


def solutions(rules):
    """The rules are Python too."""
    holds = eval("lambda x, y, z: " + " and ".join(f"({rule})" for rule in rules))
    return {point for point in product(VALUES, repeat=3) if holds(*point)}


def any_rule(rng):
    def term():
        x, y = rng.sample("xyz", 2)
        forms = [x, x, f"{rng.randint(2, 3)} * {x}", f"{x} * {y}", f"{x} * {x}", f"abs({x} - {y})"]
        return rng.choice([*forms, f"min({x}, {y})", f"max({x}, 1)", f"{x} // 2", f"{x} % 3"])

    def comparison():
        sign = rng.choice(("<=", "<=", "<", ">=", "==", "!="))
        limit = rng.choice((term(), rng.randint(-5, 5)))
        return f"{term()} {rng.choice('+-')} {term()} {sign} {limit}"

    if rng.random() < 0.15:
        return f"{comparison()} or {comparison()}"
    return comparison()


def difference(rng):
    x, y = rng.sample("xyz", 2)
    return f"{x} - {y} <= {rng.randint(-3, 3)}"


def test_a_plan_leads_to_every_solution_and_to_nothing_else():
    rng, solvable = random.Random(0), 0
    for _ in range(250):
        rules = [any_rule(rng) for _ in range(rng.randint(1, 3))]
        try:
            found = follow(plan_of(SCALARS + "; ".join(rules)))[0]
        except BadSpec:
            found = set()
        assert found == solutions(rules), rules
        solvable += bool(found)
    assert 120 < solvable < 245


def test_elimination_is_exact_for_differences():
    """A contradiction is found, each range is tight, and no choice of a value is regretted."""
    rng, refused = random.Random(0), 0
    for _ in range(100):
        rules = [difference(rng) for _ in range(rng.randint(2, 5))]
        text = SCALARS + "; ".join(rules)
        if not (expected := solutions(rules)):
            refused += 1
            with pytest.raises(BadSpec, match="contradicts"):
                plan_of(text)
            continue
        plan = plan_of(text)
        assert follow(plan) == (expected, 0), rules
        ranges = [(min(values), max(values)) for values in zip(*expected, strict=True)]
        assert [(step.least, step.most) for step in plan.steps] == ranges, rules
    assert 5 < refused < 70


LIST_RULES = {
    "distinct(a)": lambda k, a: len(set(a)) == len(a),
    "a[i] + 2 <= a[i+1]": lambda k, a: all(x + 2 <= y for x, y in pairwise(a)),
    "a[i] > a[i+1]": lambda k, a: all(x > y for x, y in pairwise(a)),
    "a <= k": lambda k, a: all(x <= k for x in a),
    "a >= i": lambda k, a: all(x > at for at, x in enumerate(a)),
    "sum(a) <= 3": lambda k, a: sum(a) <= 3,
    "sum(a) >= 7": lambda k, a: sum(a) >= 7,
    "sum(a^2) <= 3": lambda k, a: sum(x * x for x in a) <= 3,
    "count(a, 2) >= 2": lambda k, a: a.count(2) >= 2,
    "count(a > 1) <= 1": lambda k, a: len(a) - a.count(1) <= 1,
    "count(a, 1) > count(a, 3)": lambda k, a: a.count(1) > a.count(3),
    "count(a, a) <= 1": lambda k, a: len(set(a)) == len(a),
    "max(a) - min(a) >= 2": lambda k, a: max(a, default=0) - min(a, default=0) >= 2,
    "k in a": lambda k, a: k in a,
}


@pytest.mark.parametrize("rule", LIST_RULES)
def test_what_a_rule_on_a_list_implies_leaves_out_no_valid_input(rule):
    lists = [list(a) for n in range(5) for a in product((1, 2, 3), repeat=n)]
    for other in random.Random(rule).sample(sorted(LIST_RULES), 5):
        text = f"n k; a[n]; 0 <= n <= 4; 1 <= k, a <= 3; {rule}; {other}"
        cases = product((1, 2, 3), lists)
        valid = [(k, a) for k, a in cases if LIST_RULES[rule](k, a) and LIST_RULES[other](k, a)]
        if not valid:
            continue
        plan = plan_of(text)
        validator = Validator(plan.model)
        for k, a in valid:
            table = validator.read(f"{len(a)} {k}\n{' '.join(map(str, a))}\n".encode())[0]
            for step in plan.steps:
                rows = Rows(table, step.field.scope)
                if rows:
                    lows, highs = map(rows.listed, step.bounds(table))
                    for low, value, high in zip(
                        lows, table.columns[step.field], highs, strict=True
                    ):
                        assert max(low, step.least) <= value <= min(high, step.most), (text, k, a)
                assert passes_checks(step, table), (text, k, a)


@pytest.mark.parametrize(
    ("rules", "lengths"),
    [
        ("distinct(a)", (0, 5)),
        ("a[i] + 2 <= a[i+1]", (0, 3)),
        ("sum(a) <= 7", (0, 7)),
        ("sum(a) >= 11", (3, 99)),
        ("count(a, 2) >= 4", (4, 99)),
        ("count(a, a) <= 3", (0, 15)),
        ("k in a", (1, 99)),
    ],
)
def test_a_rule_on_a_list_bounds_its_length(rules, lengths):
    spec = parse_spec(f"n k; a[n]; 0 <= n <= 99; 1 <= k, a <= 5; {rules}", "spec")
    assert spec.bounds["n"] == lengths


def test_a_contradiction_that_is_only_implied_names_the_rules():
    with pytest.raises(UsageError, match=r"spec:5: distinct\(a\) contradicts 1 <= a <= 5"):
        parse_spec("n\na[n]\n6 <= n <= 9\n1 <= a <= 5\ndistinct(a)", "spec")


def test_a_comparison_of_many_terms_is_met(family):
    names = [f"x{number}y" for number in range(35)]
    text = f"{' '.join(names)}; 0 <= {', '.join(names)} <= 9; {' + '.join(names)} <= 300"
    spec = parse_spec(text, "spec")
    for seed in range(50):
        assert sum(map(int, family(spec, "edges").generate(seed).split())) <= 300
    assert sum(map(int, family(spec, "values-greatest").generate(0).split())) <= 300
