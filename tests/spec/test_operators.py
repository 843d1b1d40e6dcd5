import math
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.operators import OPERATORS, SHORTHANDS, Binding, Reach
from harness.inputs.spec.model import Expr, constant
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.plain_form import plain_form
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.table import Rows
from harness.inputs.spec.validating.validator import Validator

LAYOUT = "x y n m\na[m]\np[m]\nrepeat m: u v\ns\ns matches a[ab]*\n"


def reached(n, edges, start):
    seen = {start}
    for _ in range(n):
        seen |= {b for a, b in edges if a in seen}
    return seen


def parts(n, u, v):
    both_ways = [*zip(u, v, strict=True), *zip(v, u, strict=True)]
    return len({min(reached(n, both_ways, start)) for start in range(1, n + 1)})


def is_acyclic(n, u, v):
    edges = list(zip(u, v, strict=True))
    return not any(a in reached(n, edges, b) for a, b in edges)


MEANINGS = {
    "+": lambda x, y, **_: x + y,
    "-": lambda x, y, **_: x - y,
    "*": lambda x, y, **_: x * y,
    "//": lambda x, y, **_: math.floor(x / y) if y else 0,
    "%": lambda x, y, **_: x - y * math.floor(x / y) if y else x,
    "^": lambda x, y, **_: x**y if y >= 0 else 0,
    "<=": lambda x, y, **_: x <= y,
    "<": lambda x, y, **_: x < y,
    "=": lambda x, y, **_: x == y,
    "!=": lambda x, y, **_: x != y,
    "and": lambda x, y, **_: x == y == 1,
    "or": lambda x, y, **_: 1 in (x, y),
    "not": lambda x, **_: x != 1,
    "tuple": lambda x, y, **_: (x, y),
    "in": lambda x, **_: x in (1, 5),
    "among": lambda x, a, **_: x in a,
    "abs": lambda x, **_: max(x, -x),
    "prime": lambda x, **_: x in (2, 3, 5),
    "min": lambda x, y, **_: sorted((x, y))[0],
    "max": lambda x, y, **_: sorted((x, y))[1],
    "gcd": lambda x, y, **_: math.gcd(x, y),
    "lcm": lambda x, y, **_: abs(x * y) // (math.gcd(x, y) or 1),
    "isqrt": lambda x, **_: math.isqrt(max(0, x) * 10**36),
    "letter count": lambda s, **_: len(s.replace("b", "")),
    "occurrences": lambda a, **_: a.count(a[0]),
    "distinct": lambda a, **_: all(a.count(value) == 1 for value in a),
    "sum": lambda a, **_: sum(a),
    "least": lambda a, **_: sorted(a)[0],
    "greatest": lambda a, **_: sorted(a)[-1],
    "common divisor": lambda a, **_: math.gcd(*a),
    "tree": lambda n, m, u, v, **_: parts(n, u, v) == 1 and m == n - 1,
    "connected": lambda n, u, v, **_: parts(n, u, v) == 1,
    "forest": lambda n, m, u, v, **_: parts(n, u, v) == n - m,
    "simple": lambda m, u, v, **_: (
        len({(min(e), max(e)) for e in zip(u, v, strict=True) if e[0] != e[1]}) == m
    ),
    "acyclic": lambda n, u, v, **_: is_acyclic(n, u, v),
}
"""What the wording of each operator comes to, worked out in another way."""


def random_input(rng):
    n, m = rng.randint(1, 4), rng.randint(1, 4)
    x, y = (rng.choice((1, rng.randint(-6, 6))) for _ in "xy")
    a = [rng.randint(-6, 6) for _ in range(m)]
    u, v = ([rng.randint(1, n) for _ in range(m)] for _ in "uv")
    s = "a" + "".join(rng.choices("ab", k=rng.randint(0, 4)))
    lines = [(x, y, n, m), a, a, *zip(u, v, strict=True), [s]]
    data = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    return data.encode(), {"x": x, "y": y, "n": n, "m": m, "a": a, "u": u, "v": v, "s": s}


def rule_with(operator):
    if operator.name == "and":
        return f"n = 77 or {operator.wording}"
    if operator.is_condition:
        return operator.wording
    if operator.name == "tuple":
        return f"{operator.wording} != (1, 2)"
    return f"{operator.wording} != 77"


def expression_of(operator, model):
    rule_parts = (part for rule in reversed(model.rules) for part in rule.condition.walk())
    return next(part for part in rule_parts if part.op == operator.name)


def by_name(operators):
    return pytest.mark.parametrize("operator", list(operators), ids=lambda operator: operator.name)


@by_name(OPERATORS.values())
def test_the_wording_of_an_operator_binds_to_it_and_gives_its_value(operator):
    model = parse(LAYOUT + rule_with(operator), Parsing()).model
    expr = expression_of(operator, model)
    model.rules.clear()
    validator, evaluate, rng, seen = Validator(model), compile_expr(expr), random.Random(0), set()
    for _ in range(150):
        data, values = random_input(rng)
        rows = Rows(validator.read(data)[0], expr.scope)
        value = rows.listed(evaluate(rows))[0]
        assert value == MEANINGS[operator.name](**values), data
        seen.add(value)
    assert len(seen) > 1


@by_name(OPERATORS.values())
def test_the_wording_of_an_operator_survives_being_written_back(operator):
    written = plain_form(parse(LAYOUT + rule_with(operator), Parsing()))
    again = parse(written, Parsing())
    assert operator.wording in written
    assert plain_form(again) == written
    assert expression_of(operator, again.model)


@st.composite
def ranged(draw, length=1):
    """Some values, and a range that holds them."""
    values = draw(st.lists(st.integers(-9, 9), min_size=length, max_size=length))
    below, above = (draw(st.sampled_from((0, 0, 1, 7, math.inf))) for _ in range(2))
    return values, (min(values) - below, max(values) + above)


def gives_a_number(operator):
    return not operator.is_condition and operator.name not in ("tuple", "letter count")


@by_name([op for op in OPERATORS.values() if gives_a_number(op) and op.reach is Reach.ROW])
@given(operands=st.tuples(ranged(), ranged()))
def test_the_value_of_an_operator_is_within_its_interval(operator, operands):
    operands = operands[: 1 + ("y" in operator.wording)]
    low, high = operator.interval(*(interval for _, interval in operands))
    assert low <= operator.value(*(values[0] for values, _ in operands)) <= high


@by_name([op for op in OPERATORS.values() if op.binding is Binding.LIST])
@given(operand=st.integers(1, 4).flatmap(ranged), spare=st.integers(0, 1))
def test_the_value_of_a_whole_list_is_within_its_interval(operator, operand, spare):
    values, interval = operand
    low, high = operator.interval(interval, (len(values) - spare, len(values) + spare))
    assert low <= operator.value(values) <= high


@pytest.mark.parametrize(
    ("rule", "bounds"),
    [
        ("k = x + y", (-1, 12)),
        ("k = x * y", (-21, 35)),
        ("k = x % y", (0, 6)),
        ("k = gcd(x, y)", (0, 7)),
        ("k = min(x, y)", (-3, 5)),
        ("k = sum(a)", (1, 36)),
        ("k = max(a)", (1, 9)),
        ("k in a", (1, 9)),
        ('k = count(s, "a")', (0, 8)),
    ],
)
def test_a_name_gets_its_bounds_from_an_interval(rule, bounds):
    text = "x y n k; a[n]; s; -3 <= x <= 5; 2 <= y <= 7; 1 <= n <= 4; 1 <= a <= 9; "
    assert parse_spec(f"{text}s matches x[ab]{{7}}; {rule}", "spec").bounds["k"] == bounds


def test_an_unknown_operator_is_an_error_and_not_a_truth_value():
    intervals = Intervals(parse("x", Parsing()).model)
    unknown = Expr("xor", (constant(5), constant(3)))
    for use in (intervals.of, compile_expr):
        with pytest.raises(ValueError, match="'xor' has no row"):
            use(unknown)


CALLED = [op for op in OPERATORS.values() if op.binding not in (Binding.SIGN, Binding.SHORTHAND)]
WORDINGS = [*(op.wording for op in CALLED), *SHORTHANDS.values()]
TAKE_ANY_NUMBER = ("min", "max", "gcd", "distinct")


@pytest.mark.parametrize("wording", [w for w in WORDINGS if not w.startswith(TAKE_ANY_NUMBER)])
def test_a_wrong_number_of_arguments_is_answered_with_the_wording(wording):
    name = wording.partition("(")[0]
    call = "lcm(x)" if name == "lcm" else f"{name}(x, y, n, m)"
    with pytest.raises(UsageError, match=re.escape(f"; write {wording}")):
        parse_spec(LAYOUT + call, "spec")


NAMES = "n m; repeat n: name; repeat m: a b; 1 <= n, m <= 9; name, a, b match [a-z]{1,3}; "
MAZE = "n m; repeat n: row; 3 <= n, m <= 9; row matches [#][.P#]{m-2}[#]; "
TESTS = "t; repeat t: { n x; a[n] }; 1 <= t, n, a <= 9; "
WORDS = "n; repeat n: s; 1 <= n <= 9; s matches [1-9][0-9]{0,3}; "


@pytest.mark.parametrize(
    ("text", "valid", "invalid", "line", "message"),
    [
        (NAMES + "a, b in name", "2 1/x/y/y x", "2 1/x/y/y z", 4, "but b is 'z'"),
        (NAMES + "a, b not in name", "1 1/x/y z", "1 1/x/y x", 3, "but b is 'x'"),
        (TESTS + "x in a", "2/1 3/3/2 5/4 5", "2/1 3/3/2 3/4 5", 4, "x in a, but x is 3"),
        (TESTS + "1 <= x <= 9; 4 in a", "1/2 1/5 4", "1/2 1/5 5", 3, "but the count is 0"),
        (TESTS + "x has 1 decimals; x in a", "1/1 3.0/3", "1/1 0.3/3", 2, "but x is 0.3"),
        (MAZE + 'count(row, "P") = 1', "3 3/###/#P#/#.#", "3 3/#P#/#P#/#.#", 4, "count is 2"),
        (MAZE + 'count(row[i], "#") = 2', "3 3/#.#/#P#/#.#", "3 3/#.#/###/#.#", 3, "count is 3"),
        (WORDS + 'count(s, "0") = 1', "2/10/307", "2/10/37", 3, "s is '37' and the count is 0"),
        (WORDS + 'count(letters(s), "1") = 1', "2/10/1", "2/11/1", 2, "count is 2"),
    ],
)
def test_the_validator_names_the_line_and_the_value(text, valid, invalid, line, message):
    spec = parse_spec(text, "spec")
    spec.validate(valid.replace("/", "\n").encode())
    with pytest.raises(InvalidInput) as caught:
        spec.validate(invalid.replace("/", "\n").encode())
    assert (caught.value.line, message in caught.value.rule) == (line, True), caught.value.rule


def test_a_letter_that_could_be_a_whole_string_is_counted_so_with_a_warning():
    spec = parse_spec(WORDS + 'count(s, "1") <= 1', "spec")
    spec.validate(b"2\n11\n1\n")
    assert 'write count(letters(s), "1")' in spec.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n x; 1 <= n <= 9; x in n", "n is no list; write x in a for a repeated name"),
        (NAMES + "n in name", "n is a number where a string is needed"),
        (WORDS + 'count(letters(s), "10") = 1', "letters are counted one at a time"),
        ("n y; repeat n: { one of: { 1 x; 2 x } }; y in x", "x stands in several places"),
    ],
)
def test_a_lookup_or_a_count_that_means_nothing_is_refused(text, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        parse_spec(text, "spec")
