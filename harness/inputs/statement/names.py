"""Names a layout's variables in the spec, and resolves a formula's names to variables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

from harness.inputs.statement.formulas import FUNCTIONS, KEYWORDS, Reference
from harness.inputs.statement.layouts.model import Layout, Line, Repeat, Variable, lines_of

_RESERVED = FUNCTIONS | KEYWORDS | {"for", "is", "loop", "repeat", "version"}
_SPARE_LETTERS = "abcdefgh"
"""Tried for a variable that the statement does not name, if its preferred letter is taken."""
_INTERNAL_MARK = "ǂ"
"""Ends an internal name such as `v3ǂ`, which stands for `Names.variables[3]`.

Unicode counts it as a letter, so the name parses like any other in a formula. It is so rare a
letter that the name will not clash with one of the statement's own.
"""


class Unreadable(Exception):
    """Raised for a formula or a claim that has no meaning in the layout."""


@dataclass(frozen=True)
class Place:
    """A variable's line, and the repeats around that line, outermost first."""

    line: Line
    repeats: tuple[Repeat, ...]
    is_query_kind: bool
    """Whether the line is one kind of query, in a `one of`."""

    @property
    def table(self) -> Repeat | None:
        """The innermost repeat, or None if there is none or it repeats whole tests."""
        if self.repeats and not self.repeats[-1].is_tests:
            return self.repeats[-1]
        return None

    @property
    def key(self) -> str:
        """The first word of its kind of query, or "" if the line is not one."""
        if not self.is_query_kind:
            return ""
        return str(self.line.items[0])


class Names:
    """The variables of a layout. `names[variable]` is a variable's unique name in the spec.

    That is the statement's own name wherever it is free.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.places = {
            variable: Place(line, repeats, is_query_kind)
            for line, repeats, is_query_kind in lines_of(layout)
            for variable in line.variables
        }
        self.variables = list(self.places)
        self.matrices: set[Variable] = set()
        """The variables to write as `a[h][w]`, so that a rule treats all their rows as one list."""
        self._names: dict[Variable, str] = {}
        # Named variables choose first, so that a made-up name never displaces the statement's.
        for variable in sorted(self.variables, key=lambda variable: not variable.is_named):
            taken = set(self._names.values())
            self._names[variable] = next(
                name
                for name in _candidate_names(variable)
                if name not in taken and name not in _RESERVED
            )

    def __getitem__(self, variable: Variable) -> str:
        return self._names[variable]

    def reference(self, variable: Variable) -> str:
        """Returns an internal name for use in formulas, which resolves to exactly this variable.

        The statement's own name may be shared by several variables.
        """
        return f"v{self.variables.index(variable)}{_INTERNAL_MARK}"

    def depth(self, variable: Variable) -> int:
        """Returns its number of dimensions within one test: 0 for a single value."""
        repeats = [repeat for repeat in self.places[variable].repeats if not repeat.is_tests]
        if variable.count:
            return len(repeats) + 1
        return len(repeats)

    def in_tests(self, variable: Variable) -> bool:
        return any(repeat.is_tests for repeat in self.places[variable].repeats)

    def resolve(self, reference: Reference, sentence: int) -> list[Variable]:
        """Returns the variables that a name may mean in the sentence with that number.

        There may be several: with `x_1 x_2` in the input, `x[i]` means both.
        """
        if found := re.fullmatch(rf"v(\d+){_INTERNAL_MARK}", reference.base):
            return [self.variables[int(found[1])]]

        named_variables = [variable for variable in self.variables if variable.is_named]
        matches = [variable for variable in named_variables if variable.base == reference.base]
        if not matches:
            matches = [v for v in named_variables if v.spelling == reference.base]
        if not matches:
            matches = [v for v in named_variables if v.base.lower() == reference.base.lower()]

        # Prefer `x_1` for `x[1]`, and otherwise a variable without fixed subscripts.
        subscripts = set(reference.subscripts)
        exact_matches = [
            v for v in matches if v.fixed_subscripts and subscripts.issuperset(v.fixed_subscripts)
        ]
        matches = (
            exact_matches
            or [variable for variable in matches if not variable.fixed_subscripts]
            or matches
        )

        # Of a list and a single value with one base, only the list takes a subscript.
        lists = [variable for variable in matches if self.depth(variable)]
        if lists and not exact_matches and len(lists) < len(matches):
            singles = [variable for variable in matches if variable not in lists]
            is_bare_here = any(v.at.sentence == sentence and not v.has_subscript for v in matches)
            if not is_bare_here:
                matches = lists if subscripts else singles

        return self._nearest(matches, sentence)

    def key_of_kind(self, number: str) -> str:
        """Returns the first word of the kind of query that the statement numbers so.

        "The second kind" starts with 2, unless the kinds start with words.
        """
        keys = [
            str(line.items[0]) for line, _, is_query_kind in lines_of(self.layout) if is_query_kind
        ]
        by_number = {str(ordinal): key for ordinal, key in enumerate(keys, 1)}
        if any(map(str.isdecimal, keys)):
            return number
        return by_number.get(number, number)

    def string_of_length(self, name: str) -> Variable | None:
        """Returns the `s` of "a string s of length n", given an `n` that is not in the input."""
        if not name.isalpha() or self.resolve(Reference(name), 0):
            return None
        return next((variable for variable in self.variables if variable.width == name), None)

    def _nearest(self, variables: list[Variable], sentence: int) -> list[Variable]:
        """Keeps the variables that this sentence introduces, or else the latest before it."""
        earlier = [variable for variable in variables if variable.at.sentence <= sentence]
        if not earlier:
            return variables
        latest = max(variable.at.sentence for variable in earlier)
        # After the kinds of query, a bound on `l` is meant for the `l` of every kind.
        if latest < sentence and all(self.places[variable].is_query_kind for variable in earlier):
            return earlier
        return [variable for variable in earlier if variable.at.sentence == latest]


def _candidate_names(variable: Variable) -> Iterator[str]:
    preferred_name = re.sub(r"\W", "", variable.spelling)
    spare = "" if variable.is_named else _SPARE_LETTERS
    return chain([preferred_name], spare, (f"{preferred_name}_{number}" for number in count(2)))
