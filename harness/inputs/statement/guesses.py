"""Guesses a bound for a name that the statement leaves unbounded."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names

_DEFAULT_UPPER_BOUND = 100
"""Used when the samples give no value to go by."""


def guessed_bound(
    name: str, is_upper: bool, names: Names, values: Sequence[str], holds: Callable[[str], bool]
) -> str:
    """Returns the likeliest bound on `name` for which `holds` is true.

    `name` is a variable's name or `len(s)`, and `values` are that variable's words in the samples.
    """
    if is_upper:
        last_resort = f"{name} <= {_DEFAULT_UPPER_BOUND}"
    else:
        last_resort = f"0 <= {name}"
    return next(filter(holds, _candidate_bounds(name, is_upper, names, values)), last_resort)


def _candidate_bounds(
    name: str, is_upper: bool, names: Names, words: Sequence[str]
) -> Iterator[str]:
    """Yields possible bounds, the likeliest first. The last is the samples' own extreme."""
    is_length = name.startswith("len(")
    if is_length:
        numbers = [Decimal(len(word)) for word in words]
    else:
        numbers = [Decimal(word) for word in words]

    if not is_upper:
        yield from (f"1 <= {name}", f"0 <= {name}", f"{min(numbers, default=0):f} <= {name}")
        return

    variable = variable_of(name, names)
    sizes = _sizes_before(variable, names) if variable else []
    if is_length and words:
        yield from (f"{name} = {size}" for size in reversed(sizes))
    elif variable and _may_be_an_index(variable, names) and sizes:
        yield f"{name} <= {sizes[0]}"
    if is_length and len(set(numbers)) == 1 and len(numbers) > 2:
        yield f"{name} = {numbers[0]}"
    yield f"{name} <= {max(numbers, default=Decimal(_DEFAULT_UPPER_BOUND)):f}"


def bounds_from_rules(
    name: str, is_upper: bool, names: Names, rules: Sequence[str]
) -> Iterator[str]:
    """Yields the bounds that other rules suggest, though they do not quite imply them."""
    yield from _widest_of_the_cases(name, is_upper, rules)
    if is_upper:
        yield from _bounds_from_a_total(name, names, rules)


def _widest_of_the_cases(name: str, is_upper: bool, rules: Sequence[str]) -> Iterator[str]:
    """Yields a bound that covers all the conditional bounds on `name`.

    `if t = 1 then x <= n` and `if t = 2 then x <= m` suggest `x <= max(n, m)`. Bounds on only some
    positions of a list are combined in the same way.
    """
    ends = []
    for rule in rules:
        is_on_some_indices = f"{name}[" in rule and " then " not in rule
        if is_on_some_indices:
            chain = rule.partition(" (")[0]
        else:
            chain = rule.partition(" then ")[2]
        terms = [
            re.sub(rf"^{re.escape(name)}\[.*", name, term) for term in re.split(" <=? ", chain)
        ]
        if is_upper:
            end = terms[-1]
        else:
            end = terms[0]
        if name in terms and name != end:
            ends.append(end)

    ends = list(dict.fromkeys(ends))
    if not ends:
        return
    if len(ends) == 1:
        widest = ends[0]
    else:
        function = "max" if is_upper else "min"
        widest = f"{function}({', '.join(ends)})"
    if is_upper:
        yield f"{name} <= {widest}"
    else:
        yield f"{widest} <= {name}"


def _bounds_from_a_total(name: str, names: Names, rules: Sequence[str]) -> Iterator[str]:
    """Yields bounds that follow from a bound on a product or a sum of positive numbers.

    A product bounds its factors, and a sum bounds the number of its terms.
    """
    counted_names = [
        names[v]
        for v, place in names.places.items()
        if any(repeat.count == name for repeat in place.repeats)
    ]
    for rule in rules:
        # `n * m <= 10^5` bounds n only once m is known to be positive.
        found = re.search(r"(\w+) \* (\w+)\)? <= ", rule)
        if found and name in found.groups():
            yield from (f"1 <= {factor}" for factor in found.groups() if not factor.isdigit())
        if found := re.fullmatch(rf"sum\(sum\({re.escape(name)}\)\) <= (.+)", rule):
            yield f"{name} <= {found[1]}"
        found = re.fullmatch(r"sum\((?:len\()?(\w+)\)+ <= ([\d *^]+)", rule)
        if found and found[1] in counted_names:
            yield f"{name} <= {found[2]}"


def variable_of(name: str, names: Names) -> Variable | None:
    """Returns the variable that the spec calls `name`, or the `s` of `len(s)`, or None."""
    name = name.removeprefix("len(").removesuffix(")")
    return next((variable for variable in names.variables if names[variable] == name), None)


def _sizes_before(variable: Variable, names: Names) -> list[str]:
    """Returns the names of the single numbers before `variable`, within its test if it has one."""
    earlier = names.variables[: names.variables.index(variable)]
    singles = [other for other in earlier if not names.depth(other) and not other.is_text]
    if names.in_tests(variable):
        singles = [other for other in singles if names.in_tests(other)]
    return [names[other] for other in singles]


def _may_be_an_index(variable: Variable, names: Names) -> bool:
    """Whether it is one of the first two columns of a table, like an end of an edge or a range."""
    line = names.places[variable].line.variables
    return bool(names.places[variable].table) and len(line) > 1 and variable in line[:2]
