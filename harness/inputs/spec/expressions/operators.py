"""The table of operators: how each is written and bound, what it computes, and its range.

A new function of numbers, of a list or of a graph is one row here. The validator then checks it,
and the generator meets it by trying again. To meet it by construction, add a constraint as well:
see `solving/constraints/`.
"""

import math
import operator
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from harness.inputs.primes import is_prime
from harness.inputs.spec.expressions import functions
from harness.inputs.spec.expressions import interval_arithmetic as ranges
from harness.inputs.spec.expressions.interval_arithmetic import Interval, truth
from harness.inputs.spec.model import Expr


class Binding(Enum):
    """The arguments that an operator is written with. `parsing/calls.py` checks and scales them."""

    SIGN = auto()
    """It is part of the grammar, as `+` and `and` are, and is not called by name."""
    NUMBER = auto()
    """One number, whose decimals the result keeps."""
    INTEGER = auto()
    """One number, rounded down."""
    NUMBERS = auto()
    """Two numbers or more, which it combines in pairs."""
    LIST = auto()
    """One list of numbers."""
    GRAPH = auto()
    """A number of vertices, and the two ends of the edges."""
    SHORTHAND = auto()
    """It is not called directly: one of the `SHORTHANDS` is rewritten into it."""


class Reach(Enum):
    """What an operator's `value` function receives: single values or whole lists."""

    ROW = auto()
    """One value of each argument."""
    LIST = auto()
    """A list for each argument. Its `interval` also gets the range of their length, last."""
    LOOKUP = auto()
    """Some values, and a list to look them up in. It returns a result for each value."""


class Operator(NamedTuple):
    """One row of the table."""

    name: str
    """The `op` of its expressions, and what a message calls the result."""
    wording: str
    """An example of its use in a rule. For a function, this starts with the name to call."""
    binding: Binding
    value: Callable[..., Any]
    """Computes the result. It never raises, and never takes long."""
    interval: Callable[..., Interval]
    """Bounds the result, given each argument's range. A string's range is that of its length."""
    reach: Reach = Reach.ROW
    merged_by: str = ""
    """The operator that combines its results, if a list's name occurs in several places."""

    @property
    def function(self) -> str:
        return self.wording.partition("(")[0]

    @property
    def is_condition(self) -> bool:
        return self.interval is truth


def _sign(
    name: str, value: Callable[..., Any], interval: Callable[..., Interval] = truth
) -> Operator:
    return Operator(name, f"x {name} y", Binding.SIGN, value, interval)


def _of_a_list(
    name: str,
    wording: str,
    value: Callable[..., Any],
    interval: Callable[..., Interval],
    merged_by: str,
) -> Operator:
    return Operator(name, wording, Binding.LIST, value, interval, Reach.LIST, merged_by)


def _graph(name: str, test: functions.GraphTest) -> Operator:
    value = functions.on_edges_within_range(test)
    return Operator(name, f"{name}(n, u, v)", Binding.GRAPH, value, truth, Reach.LIST)


def _any_value(values: Interval, _length: Interval) -> Interval:
    """Returns the range of one value of a list, as for its minimum or maximum.

    This leaves out the 0 of an empty list, so a plan has the validator check such a case.
    """
    return values


_TABLE = (
    _sign("+", operator.add, ranges.addition),
    _sign("-", operator.sub, ranges.subtraction),
    _sign("*", operator.mul, ranges.product),
    _sign("//", functions.quotient, ranges.quotient),
    _sign("%", functions.remainder, ranges.remainder),
    Operator("^", "x^y", Binding.SIGN, functions.power, ranges.raised),
    _sign("<=", operator.le),
    _sign("<", operator.lt),
    _sign("=", operator.eq),
    _sign("!=", operator.ne),
    Operator("and", "x = 1 and y = 1", Binding.SIGN, operator.and_, truth),
    Operator("or", "x = 1 or y = 1", Binding.SIGN, operator.or_, truth),
    Operator("not", "not (x = 1)", Binding.SIGN, operator.not_, truth),
    Operator("tuple", "(x, y)", Binding.SIGN, lambda *parts: parts, ranges.unknown),
    Operator("in", "x in {1, 5}", Binding.SIGN, lambda x, *options: x in options, truth),
    Operator("among", "x in a", Binding.SIGN, functions.are_among, truth, Reach.LOOKUP),
    Operator("abs", "abs(x)", Binding.NUMBER, abs, ranges.magnitude),
    Operator("prime", "prime(x)", Binding.INTEGER, is_prime, truth),
    Operator("min", "min(x, y)", Binding.NUMBERS, min, ranges.minimum),
    Operator("max", "max(x, y)", Binding.NUMBERS, max, ranges.maximum),
    Operator("gcd", "gcd(x, y)", Binding.NUMBERS, math.gcd, ranges.no_larger),
    Operator("lcm", "lcm(x, y)", Binding.NUMBERS, math.lcm, ranges.common_multiple),
    Operator("isqrt", "sqrt(x)", Binding.SHORTHAND, functions.root, ranges.no_larger),
    Operator("letter count", 'count(s, "a")', Binding.SHORTHAND, str.count, ranges.no_larger),
    Operator(
        "occurrences",
        "count(a, a)",
        Binding.SHORTHAND,
        functions.occurrences,
        lambda _: (1, math.inf),
        Reach.LOOKUP,
    ),
    Operator("distinct", "distinct(a)", Binding.SHORTHAND, functions.all_differ, truth, Reach.LIST),
    _of_a_list("sum", "sum(a)", sum, ranges.product, merged_by="+"),
    _of_a_list("least", "min(a)", functions.least, _any_value, merged_by="min"),
    _of_a_list("greatest", "max(a)", functions.greatest, _any_value, merged_by="max"),
    _of_a_list(
        "common divisor",
        "gcd(a)",
        lambda values: math.gcd(*values),
        lambda values, _: ranges.no_larger(values),
        merged_by="gcd",
    ),
    _graph("tree", functions.is_tree),
    _graph("connected", functions.is_connected),
    _graph("forest", functions.is_forest),
    _graph("simple", functions.is_simple),
    _graph("acyclic", functions.is_acyclic),
)

OPERATORS = {row.name: row for row in _TABLE}

SHORTHANDS = {
    "floor": "floor(x)",
    "ceil": "ceil(x)",
    "sqrt": "sqrt(x)",
    "even": "even(x)",
    "odd": "odd(x)",
    "len": "len(s)",
    "letters": "letters(s)",
    "count": "count(a) or count(a, x)",
    "distinct": "distinct(a)",
    "permutation": "permutation(p)",
}
"""The functions that `parsing/calls.py` rewrites into operators, each with its wording."""

LEAVES = ("constant", "field", "place", "at", "exists")
"""The ops that read the input rather than compute, and so have no row in the table.

`field` is a value on the current row, `place` is a row's index `i`, `at` is an indexed value such
as `a[i + 1]`, and `exists` says whether such an index is in range.
"""

COMPARISONS = ("<=", "<", "=", "!=")
ROW_OPERATORS = frozenset(row.name for row in _TABLE if row.reach is Reach.ROW)
AGGREGATES = frozenset(row.name for row in _TABLE if row.binding is Binding.LIST)
GRAPH_TESTS = frozenset(row.name for row in _TABLE if row.binding is Binding.GRAPH)

_CALLED = [row for row in _TABLE if row.binding not in (Binding.SIGN, Binding.SHORTHAND)]
FUNCTIONS = tuple(dict.fromkeys([*(row.function for row in _CALLED), *SHORTHANDS]))
"""Every name that a rule may call."""


def operator_of(expr: Expr) -> Operator:
    if expr.op not in OPERATORS:
        raise ValueError(f"{expr.op!r} has no row in the table of operators")
    return OPERATORS[expr.op]


def operators_called(function: str) -> list[Operator]:
    """Returns the operators with this function name. `min` has two: of a list, and of numbers."""
    return [row for row in _CALLED if row.function == function]


def is_condition(expr: Expr) -> bool:
    return expr.op not in LEAVES and operator_of(expr).is_condition


def row_arguments(expr: Expr) -> tuple[Expr, ...]:
    """Returns the arguments from which an expression takes one value, not a whole list."""
    if expr.op in LEAVES or expr.op in ROW_OPERATORS:
        return expr.args
    if operator_of(expr).reach is Reach.LOOKUP:
        return expr.args[:-1]
    return ()
