"""Translates a statement's formula into the spec's language, with the spec's names.

For example, `1 <= A[i] <= 2N` becomes `1 <= A <= 2 * N`. An "index" is a letter such as `i` that
runs over a list, as opposed to a variable of the input.
"""

import re
from collections.abc import Callable, Mapping, Set
from itertools import islice, product

from harness.inputs.statement.formulas import (
    FUNCTIONS,
    KEYWORDS,
    QUOTED,
    REFERENCE,
    Reference,
    is_reserved,
    plus,
    reference_of,
    references,
)
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names, Unreadable

Meanings = Mapping[Reference, Variable]
"""The variable that each name in a formula is taken to mean."""
Subscripts = tuple[str, ...]

_MOST_READINGS = 200
"""The most combinations of meanings that are tried for the names of one formula."""
_SUM_WITH_DOTS = (
    r"(\|?)(\w+)\[\d\]\1(?:\s*\+\s*\1\2\[\d\]\1)*\s*\+?\s*\.\.\.\s*\+\s*\1\2\[[^\[\]]+\]\1"
)
"""Matches `a[1] + a[2] + ... + a[n]`, or the same sum of `|s[1]|` and so on."""
_SPACED_SIGNS = r"\s*(<=|>=|!=|//|[<>=*/%]|(?<=[\w)\]])\s*[-+])\s*"
"""Matches a binary operator. A + or - counts only after a value, as it may otherwise be a sign."""


class Translator:
    """Translates the formulas of one sentence. `texts` are the variables that are strings."""

    def __init__(self, names: Names, sentence: int, texts: Set[Variable] = frozenset()) -> None:
        self.names = names
        self._sentence = sentence
        self._texts = texts

    def is_index(self, name: str) -> bool:
        """Whether `name` is a running subscript: a single letter that names no variable."""
        return len(name) == 1 and name.isalpha() and not self._resolve(Reference(name))

    def variables(self, formula: str) -> list[Variable]:
        """Returns every variable that the formula's names may mean, outside subscripts."""
        named = dict.fromkeys(references(self._explicit(formula)))
        return [variable for reference in named for variable in self._resolve(reference)]

    def translate(self, formula: str, keys: str = "") -> list[str]:
        """Returns a translation for each combination of variables that the names may mean.

        `keys`, if given, lists the kinds of query that the formula is limited to, with spaces
        between them. Raises `Unreadable` if there is no translation.
        """
        formula = self._explicit(formula)
        variable_references = [
            reference
            for reference in dict.fromkeys(references(formula))
            if not self._is_bare_index(reference)
        ]
        translations = []
        for variables in islice(product(*map(self._resolve, variable_references)), _MOST_READINGS):
            meanings = dict(zip(variable_references, variables, strict=True))
            if self._are_of_one_query_kind(meanings, keys) and _have_like_subscripts(meanings):
                translations.append(self._with_spec_names(formula, meanings))
        if not translations:
            raise Unreadable
        return list(dict.fromkeys(translations))

    def _resolve(self, reference: Reference) -> list[Variable]:
        return self.names.resolve(reference, self._sentence)

    def _is_bare_index(self, reference: Reference) -> bool:
        return not reference.subscripts and self.is_index(reference.base)

    def _is_running(self, subscript: str) -> bool:
        """Whether a subscript runs over a list.

        `i` and `j` do, even if a variable has that name.
        """
        return subscript in ("i", "j") or self.is_index(subscript)

    def _explicit(self, formula: str) -> str:
        """Writes out implicit products, and turns `|x|` and sums into `abs(x)` and `sum(...)`."""

        def explicit(text: str) -> str:
            text = re.sub(_SUM_WITH_DOTS, r"sum(\1\2[i]\1)", text)
            text = REFERENCE.sub(self._spelled_out, text)
            text = re.sub(r"\|([^|]+)\|", r" abs(\1)", text)
            text = re.sub(r"\bsum +(?!\()([^<>=!+-]+?)\s*(?=[<>=!+-]|$)", r"sum(\1)", text)
            return _with_products(_with_fewer_brackets(text))

        return _outside_quotes(formula, explicit)

    def _spelled_out(self, found: re.Match[str]) -> str:
        """Rewrites an unknown name: `NM` as `N*M`, `ai` as `a[i]`, a length as `len(s)`."""
        base = found[1]
        subscripts = found[0][len(base) :]
        if string := self.names.string_of_length(found[0]):
            return f"len({self.names.reference(string)})"
        if len(base) == 1 or is_reserved(base) or self._resolve(Reference(base)):
            return found[0]
        if base.isalpha() and not any(map(self.is_index, base)):
            return "*".join(base) + subscripts
        if flattened := re.fullmatch(r"(.+?)(ij|[ijn]|\d)", found[0]):
            return f"{flattened[1]}[{flattened[2]}]"
        return found[0]

    def _are_of_one_query_kind(self, meanings: Meanings, keys: str) -> bool:
        """Whether the variables belong to at most one kind of query, and `keys` allows it."""
        used_keys = {self.names.places[variable].key for variable in meanings.values()} - {""}
        allowed_keys = set(map(self.names.key_of_kind, keys.split()))
        return len(used_keys) <= 1 and (not allowed_keys or used_keys <= allowed_keys)

    def _with_spec_names(self, formula: str, meanings: Meanings) -> str:
        """Rewrites the formula with the spec's name and subscripts for each variable."""
        # A name with no exact match is resolved regardless of case, so in `P[i] = p` both names
        # would mean the list P. A formula that uses both spellings means two different things.
        if len(set(meanings.values())) < len({reference.base for reference in meanings}):
            raise Unreadable
        subscripts = self._needed_subscripts(formula, meanings)
        # The spec counts every list from 1, so the i of `p_2 ... p_n` is one less there.
        firsts = {variable.first for name, variable in meanings.items() if subscripts[name]}
        shift = 0
        if len(firsts) == 1:
            shift = firsts.pop() - 1

        def written(found: re.Match[str]) -> str:
            reference = reference_of(found)
            if variable := meanings.get(reference):
                indices = (
                    self._subscript(subscript, variable, shift)
                    for subscript in subscripts[reference]
                )
                return self.names[variable] + "".join(f"[{index}]" for index in indices)
            if shift and self._is_bare_index(reference):
                return f"({plus(reference.base, shift)})"
            return found[0]

        text = _outside_quotes(formula, lambda part: _tidy(REFERENCE.sub(written, part)))
        for variable in self._texts:
            text = re.sub(rf"\babs\(({self.names[variable]}(\[[^]]*\])?)\)", r"len(\1)", text)
        return text.strip()

    def _needed_subscripts(self, formula: str, meanings: Meanings) -> dict[Reference, Subscripts]:
        """Returns the subscripts that each name keeps.

        Those of `a[i] <= b[i]` are dropped, as a spec's rule holds for each value anyway.
        """
        subscripts_of = {
            name: self._own_subscripts(name, variable) for name, variable in meanings.items()
        }
        names_a_letter = any(
            len(subscripts_of[name]) > self.names.depth(meanings[name]) for name in meanings
        )
        if names_a_letter or any(map(self._is_bare_index, references(formula))):
            return subscripts_of

        running_subscripts = [
            subscripts
            for subscripts in subscripts_of.values()
            if any(map(self._has_running_name, subscripts))
        ]
        longest = max(running_subscripts, key=len, default=())
        are_plain = len(set(longest)) == len(longest) and all(map(self._is_running, longest))
        if not are_plain or any(
            subscripts != longest[: len(subscripts)] for subscripts in running_subscripts
        ):
            return subscripts_of

        needed = dict(subscripts_of)
        for reference, subscripts in subscripts_of.items():
            if subscripts in running_subscripts:
                needed[reference] = ()
        return needed

    def _has_running_name(self, subscript: str) -> bool:
        return any(self._is_running(found[1]) for found in REFERENCE.finditer(subscript))

    def _own_subscripts(self, reference: Reference, variable: Variable) -> Subscripts:
        """Returns the subscripts that select a value or a letter.

        It drops those that are part of the name, as in `x_1`, and those that select a test.
        """
        subscripts = list(reference.subscripts)
        for fixed in variable.fixed_subscripts:
            if fixed in subscripts:
                subscripts.remove(fixed)
            elif subscripts:
                subscripts.pop()

        most = self.names.depth(variable)
        if variable in self._texts:
            most += 1  # One more selects a letter.
        extra = max(0, len(subscripts) - most)
        if not all(map(self._is_running, subscripts[:extra])):
            raise Unreadable
        return tuple(subscripts[extra:])

    def _subscript(self, subscript: str, variable: Variable, shift: int) -> str:
        """Translates one subscript, and offsets it for a list that the spec numbers from 1."""

        def renamed(found: re.Match[str]) -> str:
            if self._is_running(found[0]) or is_reserved(found[0]):
                return found[0]
            return self.translate(found[0])[0]

        subscript = self._explicit(subscript)
        offset = 1 - variable.first
        if self._has_running_name(subscript):
            offset += shift
        return plus(REFERENCE.sub(renamed, subscript), offset)


def _have_like_subscripts(meanings: Meanings) -> bool:
    """Whether names with equal subscripts mean variables with equal fixed subscripts.

    With `x_1 y_1 x_2 y_2`, the formula `x[i] < y[i]` compares x_1 with y_1, but not with y_2.
    """
    fixed_by_subscripts: dict[Subscripts, Subscripts] = {}
    for reference, variable in meanings.items():
        is_chosen = not set(variable.fixed_subscripts) <= set(reference.subscripts)
        if not is_chosen:
            continue
        first_fixed = fixed_by_subscripts.setdefault(
            reference.subscripts, variable.fixed_subscripts
        )
        if first_fixed != variable.fixed_subscripts:
            return False
    return True


def _outside_quotes(formula: str, rewrite: Callable[[str], str]) -> str:
    """Applies `rewrite` to the parts of the formula that are not in double quotes."""
    parts = re.split(QUOTED, formula)
    parts[::2] = map(rewrite, parts[::2])
    return "".join(parts)


def _with_fewer_brackets(text: str) -> str:
    """Removes needless brackets from fractions, which arrive as `((n(n - 1))/(2))`."""
    text = re.sub(r"/\((\w+)\)\)", r"/\1)", text)
    text = re.sub(r"\(\((\w+)\)/", r"(\1/", text)
    if text.count("/") == 1:
        text = re.sub(r"(?<!\^)\(\(([\w *]+\([^()]*\))\)/(\w+)\)(?!\^)", r"\1/\2", text)
    return text


def _with_products(text: str) -> str:
    """Writes out implicit products: `2n(n - 1)` becomes `2*n*(n - 1)`."""
    result: list[str] = []
    last = ""
    for token in re.findall(r"\d+(?:\.\d+)?(?:e\d+)?|\w+|\s+|.", text):
        ends_a_value = re.fullmatch(r"[\w.]*\w|[)\]]", last) and not is_reserved(last)
        starts_a_value = re.match(r"[\w(]", token) and token not in KEYWORDS
        if ends_a_value and starts_a_value:
            result.append("*")
        result.append(token)
        last = token.strip() or last
    return "".join(result)


def _tidy(text: str) -> str:
    """Normalizes the spaces around operators, commas and brackets."""
    text = re.sub(_SPACED_SIGNS, lambda found: f" {found[1].strip()} ", text)
    text = re.sub(r",\s*", ", ", text)
    text = re.sub(r"(?<=[(\[{])\s+|\s+(?=[)\]},])", "", text)
    text = re.sub(r"(^|[(,=<>] ?)\s*- +", r"\1-", text)
    text = re.sub(rf"\b({'|'.join(FUNCTIONS)}) +\(", r"\1(", text)
    return re.sub(r"\s+", " ", text)
