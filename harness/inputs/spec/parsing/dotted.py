"""Rewrites arrays given by their ends, like `p_2 ... p_n` and `x_{i,1} ... x_{i,k}`, as counts."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import PLACES

_ONE_SUBSCRIPT = (
    r"\b(?P<name>\w+?)_?(?P<first>[012]),?(?P<others>(?:\s+(?P=name)_?\d,?)*)"
    r"\s*\.\.\.+,?\s*(?P=name)_?(?:\{(?P<braced>[^{}]*)\}|(?P<last>\w+))"
)
_SEVERAL = r"\{[^{},]*,[^{}]*\}"
_SEVERAL_SUBSCRIPTS = rf"\b(?P<name>\w+)_{_SEVERAL}(?:,?\s*(?:\.\.\.+,?\s*)?(?P=name)_{_SEVERAL})*"


class Start(NamedTuple):
    """The subscript at which an array starts. Of several subscripts, this is the last."""

    first: int
    from_diagonal: bool = False
    """True if it is `i + first`, where `i` is the row."""

    def subscript(self, row: str = "i") -> str:
        if not self.from_diagonal:
            return str(self.first)
        if self.first:
            return f"{row}+{self.first}"
        return row


class DottedLine:
    """A layout line, rewritten so that each array has a count, as in `p[n - 1]`."""

    def __init__(self, text: str, repeats: int, names: Names) -> None:
        """`repeats` is the number of repeats that enclose the line."""
        self._repeats = repeats
        self._names = names
        self.starts: dict[str, Start] = {}
        text = re.sub(_SEVERAL_SUBSCRIPTS, self._row_of_a_table, text)
        self.text = re.sub(_ONE_SUBSCRIPT, self._array, text)

    def _array(self, dotted: re.Match[str]) -> str:
        """Rewrites `p_2 ... p_n` as `p[n - 1]`, and records where it starts."""
        name = dotted["name"]
        first = int(dotted["first"])
        last = dotted["braced"] or dotted["last"]
        others = [int(word[-1]) for word in dotted["others"].replace(",", "").split()]
        count = counted_up(last, 1 - first)
        if others != list(range(first + 1, first + 1 + len(others))):
            self._names.parsing.warn(
                f"'{dotted[0]}' is read as {name}[{count}], with every subscript between. "
                f"Write the number of values, as in {name}[n]"
            )
        self.starts[name] = Start(first)
        return f"{name}[{count}]"

    def _row_of_a_table(self, run: re.Match[str]) -> str:
        """Rewrites a run of values that have several subscripts.

        `x_{i,1} ... x_{i,k}` becomes `x[k]`, `x_{i,1} x_{i,2}` becomes `x[2]`, and `x_{i,j}`
        becomes `x`.
        """
        name, text = run["name"], run[0]
        values = [inside.split(",") for inside in re.findall(r"\{(.*?)\}", text.replace(" ", ""))]
        rows = {tuple(subscripts[:-1]) for subscripts in values}
        columns = [subscripts[-1] for subscripts in values]
        row = rows.pop()
        if rows or not set(row) <= set(PLACES) or len(row) > self._repeats:
            raise BadSpec(
                f"{text[:40]!r} is not row i of a repeat; write a matrix as {name}[h][w], "
                f"or repeat h: {name}_{{i,1}} ... {name}_{{i,w}}"
            )
        if len(columns) == 1 and columns[0] in PLACES and len(row) < self._repeats:
            return name

        has_dots = "..." in text
        leading = columns
        if has_dots:
            leading = columns[:-1]
        start = _start_of(leading, row[-1])
        if not start or (has_dots and "..." not in text.split(f"{name}_{{")[-2]):
            raise BadSpec(
                f"cannot count the values of {text[:40]!r}; give the first and the last, as in "
                f"{name}_{{i,1}} ... {name}_{{i,n}}, or their number, as in {name}[n]"
            )

        self.starts[name] = start
        if not has_dots:
            return f"{name}[{len(columns)}]"
        last = columns[-1]
        if start.from_diagonal:
            last += f" - {row[-1]}"
        count = re.sub(r"\w+", lambda word: self._as_counted(word[0], row), last)
        return f"{name}[{counted_up(count, 1 - start.first)}]"

    def _as_counted(self, word: str, row: Sequence[str]) -> str:
        """Translates a row's subscript into the letter that means that row in a count.

        Subscripts name the innermost repeats, but in a count `i` is the outermost.
        """
        if word not in row:
            return word
        depth = self._repeats - len(row) + row.index(word)
        if depth >= len(PLACES) or PLACES[depth] in self._names.fields:
            raise BadSpec(f"no letter is free for row {word}; rename the values called i, j or k")
        return PLACES[depth]


def _start_of(subscripts: Sequence[str], row: str) -> Start | None:
    """Returns the start of subscripts that go up by one from 0, 1, 2, i, i+1 or i+2, or None."""
    for first, from_diagonal in product(range(3), (False, True)):
        expected = [Start(first + step, from_diagonal) for step in range(len(subscripts))]
        if list(subscripts) == [start.subscript(row) for start in expected]:
            return expected[0]
    return None


def counted_up(count: str, step: int) -> str:
    """Returns the text of `count + step`, for a step of -1, 0 or 1. `n - 1 + 1` becomes `n`."""
    if not step:
        return count
    if step > 0:
        adds, undoes = "+", "-"
    else:
        adds, undoes = "-", "+"
    if undone := re.fullmatch(rf"(.*[\w)}}]) *\{undoes} *1 *", count):
        return undone[1]
    return f"{count} {adds} 1"
