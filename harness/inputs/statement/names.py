"""The variables of a layout: their names in the spec, and what a formula's names refer to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

from harness.inputs.statement.formulas import FUNCTIONS, KEYWORDS, Reference
from harness.inputs.statement.layouts.model import Layout, Line, Repeat, Variable, lines_of

_RESERVED = FUNCTIONS | KEYWORDS | {"for", "is", "loop", "repeat", "version"}
_SPARE_LETTERS = "abcdefgh"


class Unreadable(Exception):
    """A formula or a claim that the layout gives no meaning."""


@dataclass(frozen=True)
class Place:
    """Where a variable stands."""

    line: Line
    repeats: tuple[Repeat, ...]
    is_kind: bool
    """Its line is one kind of query."""

    @property
    def table(self) -> Repeat | None:
        """The innermost repeat, unless that repeats tests."""
        if self.repeats and not self.repeats[-1].is_tests:
            return self.repeats[-1]
        return None

    @property
    def key(self) -> str:
        """The first word of its kind of query."""
        if not self.is_kind:
            return ""
        return str(self.line.items[0])


class Names:
    """Gives each variable a name of its own, the statement's wherever that is free."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.places = {
            variable: Place(line, repeats, is_kind)
            for line, repeats, is_kind in lines_of(layout)
            for variable in line.variables
        }
        self.variables = list(self.places)
        self.matrices: set[Variable] = set()
        """Those to be written as `a[h][w]`, so that a rule takes all rows as one list."""
        self._names: dict[Variable, str] = {}
        for variable in sorted(self.variables, key=lambda variable: not variable.is_named):
            taken = set(self._names.values())
            self._names[variable] = next(
                name for name in _wishes(variable) if name not in taken and name not in _RESERVED
            )

    def __getitem__(self, variable: Variable) -> str:
        return self._names[variable]

    def reference(self, variable: Variable) -> str:
        """How a formula names this very variable, even if the statement has two of its base."""
        return f"v{self.variables.index(variable)}ǂ"

    def depth(self, variable: Variable) -> int:
        """How many subscripts one of its values has within a test."""
        repeats = [repeat for repeat in self.places[variable].repeats if not repeat.is_tests]
        return len(repeats) + bool(variable.count)

    def in_tests(self, variable: Variable) -> bool:
        return any(repeat.is_tests for repeat in self.places[variable].repeats)

    def resolve(self, reference: Reference, sentence: int) -> list[Variable]:
        """What a name in that sentence may mean: `x[i]` is both of `x_1 x_2`."""
        if found := re.fullmatch(r"v(\d+)ǂ", reference.base):
            return [self.variables[int(found[1])]]
        named = [variable for variable in self.variables if variable.is_named]
        alike = [variable for variable in named if variable.base == reference.base]
        if not alike:
            alike = [v for v in named if v.spelling == reference.base]
        if not alike:
            alike = [v for v in named if v.base.lower() == reference.base.lower()]
        subscripts = set(reference.subscripts)
        exact = [v for v in alike if v.fixed and subscripts.issuperset(v.fixed)]
        alike = exact or [variable for variable in alike if not variable.fixed] or alike
        # Of a list and a single value with one base, only the list takes a subscript.
        lists = [variable for variable in alike if self.depth(variable)]
        if lists and not exact and len(lists) < len(alike):
            singles = [variable for variable in alike if variable not in lists]
            is_bare_here = any(v.at.sentence == sentence and not v.has_subscript for v in alike)
            if not is_bare_here:
                alike = lists if subscripts else singles
        return self._nearest(alike, sentence)

    def key_of_kind(self, number: str) -> str:
        """The first word of "the second kind", which is 2 unless kinds start with words."""
        keys = [str(line.items[0]) for line, _, is_kind in lines_of(self.layout) if is_kind]
        by_number = {str(place): key for place, key in enumerate(keys, 1)}
        if any(map(str.isdecimal, keys)):
            return number
        return by_number.get(number, number)

    def string_of_length(self, name: str) -> Variable | None:
        """The s of "a string s of length n", where n is not in the input."""
        if not name.isalpha() or self.resolve(Reference(name), 0):
            return None
        return next((variable for variable in self.variables if variable.width == name), None)

    def _nearest(self, variables: list[Variable], sentence: int) -> list[Variable]:
        """Those that the sentence introduces, or else the latest before it."""
        earlier = [variable for variable in variables if variable.at.sentence <= sentence]
        if not earlier:
            return variables
        latest = max(variable.at.sentence for variable in earlier)
        if latest < sentence and all(self.places[variable].is_kind for variable in earlier):
            return earlier
        return [variable for variable in earlier if variable.at.sentence == latest]


def _wishes(variable: Variable) -> Iterator[str]:
    wish = re.sub(r"\W", "", variable.spelling)
    spare = "" if variable.is_named else _SPARE_LETTERS
    return chain([wish], spare, (f"{wish}_{number}" for number in count(2)))
