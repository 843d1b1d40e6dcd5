"""Measures the range of each name in an input, from the input's table."""

from collections.abc import Callable, Iterable

from harness.inputs.spec.model import Field, Kind, Model
from harness.inputs.spec.table import Table

Ranges = dict[str, tuple[int | float, int | float]]
"""The least and greatest value of each name. A string `s` is there as `len(s)`."""


def is_measured(field: Field) -> bool:
    return field.kind in (Kind.NUMBER, Kind.LENGTH)


def compile_ranges(model: Model) -> Callable[[Table], Ranges]:
    """Returns a function that measures a table. It omits names that have no value there."""
    fields = [field for field in model.fields if is_measured(field)]

    def ranges_of(table: Table) -> Ranges:
        ranges: Ranges = {}
        for field in fields:
            if column := table.columns[field]:
                # One loop is quicker than `min` and `max`, above all on a short column.
                low = high = column[0]
                for value in column:
                    if value < low:
                        low = value
                    elif value > high:
                        high = value
                if field.decimals or field.name in ranges:
                    _include(ranges, field, low, high)
                else:
                    ranges[field.name] = low, high
        return ranges

    return ranges_of


def by_name(ends: Iterable[tuple[Field, tuple[int, int]]]) -> Ranges:
    """Converts each field's stored (min, max) into real values, merged by name."""
    ranges: Ranges = {}
    for field, (low, high) in ends:
        if is_measured(field):
            _include(ranges, field, low, high)
    return ranges


def _include(ranges: Ranges, field: Field, low: int, high: int) -> None:
    """Widens a name's range by one field's. A name may have several, as in two kinds of query."""
    least, greatest = _unscaled(low, field.decimals), _unscaled(high, field.decimals)
    if known := ranges.get(field.name):
        least, greatest = min(least, known[0]), max(greatest, known[1])
    ranges[field.name] = least, greatest


def _unscaled(scaled: int, decimals: int) -> int | float:
    """Undoes the scaling by 10^decimals. A number too large for a float is rounded down."""
    unit: int = 10**decimals
    if decimals and scaled.bit_length() < 1000:  # A float overflows at 1,024 bits.
        return scaled / unit
    return scaled // unit
