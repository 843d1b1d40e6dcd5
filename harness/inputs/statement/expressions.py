"""Rewrites a statement's formula in the spec's language, with the spec's names."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice, product

from harness.inputs.statement.formulas import (
    FUNCTIONS,
    KEYWORDS,
    REFERENCE,
    Reference,
    plus,
    reference_of,
)
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names, Unreadable

_PLACES = ("i", "j", "k")
_MOST_READINGS = 200
_QUOTED = r'("[^"]*")'
_SPACED_SIGNS = r"\s*(<=|>=|!=|//|[<>=*/%]|(?<=[\w)\]])\s*[-+])\s*"


class Translator:
    """Translates the formulas of one sentence."""

    def __init__(self, names: Names, sentence: int, texts: Set[Variable] = frozenset()) -> None:
        self._names = names
        self._sentence = sentence
        self._texts = texts

    def is_place(self, name: str) -> bool:
        """Whether a name is no variable, but a subscript that runs."""
        is_letter = len(name) == 1 and name.isalpha()
        return is_letter and not self._names.resolve(Reference(name), self._sentence)

    def variables(self, formula: str) -> list[Variable]:
        found = self._references(self._explicit(formula))
        return [v for one in found for v in self._names.resolve(one, self._sentence)]

    def translate(self, formula: str, key: str = "") -> list[str]:
        """One text for each thing that its names may mean. `key` picks one kind of query."""
        formula = self._explicit(formula)
        found = [one for one in self._references(formula) if not self._is_bare_place(one)]
        choices = [self._names.resolve(one, self._sentence) for one in found]
        texts = []
        for chosen in islice(product(*choices), _MOST_READINGS):
            meanings = dict(zip(found, chosen, strict=True))
            if self._agree(meanings, key):
                texts.append(self._written(formula, meanings))
        if not texts:
            raise Unreadable
        return list(dict.fromkeys(texts))

    def _is_bare_place(self, reference: Reference) -> bool:
        return not reference.subscripts and self.is_place(reference.base)

    def _references(self, formula: str) -> list[Reference]:
        found = map(reference_of, REFERENCE.finditer(re.sub(_QUOTED, "", formula)))
        return list(dict.fromkeys(one for one in found if not _is_word(one.base)))

    def _explicit(self, formula: str) -> str:
        """With each product written out, and functions for `|x|` and a sum's sign."""
        parts = re.split(_QUOTED, formula)
        for number in range(0, len(parts), 2):
            text = REFERENCE.sub(self._as_product, parts[number])
            text = re.sub(r"\|([^|]+)\|", r" abs(\1)", text)
            text = re.sub(r"\bsum +(?!\()([^<>=!+-]+?)\s*(?=[<>=!+-]|$)", r"sum(\1)", text)
            text = re.sub(r"\(\((\w+)\)/", r"(\1/", re.sub(r"/\((\w+)\)\)", r"/\1)", text))
            text = (
                re.sub(r"\(\(([\w *]+\([^()]*\))\)/(\w+)\)(?!\^)", r"\1/\2", text)
                if text.count("/") == 1
                else text
            )
            parts[number] = _with_products(text)
        return "".join(parts)

    def _as_product(self, found: re.Match[str]) -> str:
        """`NM` is a product of two variables, and `ai` has lost the mark of its subscript."""
        base, subscripts = found[1], found[0][len(found[1]) :]
        if string := self._names.string_of_length(found[0]):
            return f"len({self._names.reference(string)})"
        if len(base) == 1 or _is_word(base) or self._names.resolve(Reference(base), self._sentence):
            return found[0]
        if base.isalpha() and not any(map(self.is_place, base)):
            return "*".join(base) + subscripts
        if lost := re.fullmatch(r"(.+?)(ij|[ijn]|\d)", found[0]):
            return f"{lost[1]}[{lost[2]}]"
        return found[0]

    def _agree(self, meanings: Mapping[Reference, Variable], key: str) -> bool:
        """All are of one kind of query, and `x[i] < y[i]` does not pair x_1 with y_2."""
        keys = {self._names.places[variable].key for variable in meanings.values()} - {""}
        if len(keys) > 1 or (key and not keys <= set(key.split())):
            return False
        taken: dict[tuple[str, ...], tuple[str, ...]] = {}
        for reference, variable in meanings.items():
            if variable.fixed and not set(variable.fixed) <= set(reference.subscripts):
                if taken.setdefault(reference.subscripts, variable.fixed) != variable.fixed:
                    return False
        return True

    def _written(self, formula: str, meanings: Mapping[Reference, Variable]) -> str:
        running = {one: self._running(one, variable) for one, variable in meanings.items()}
        has_bare_place = any(map(self._is_bare_place, self._references(formula)))
        has_letter = any(len(running[one]) > self._names.depth(v) for one, v in meanings.items())
        if len(set(meanings.values())) < len({one.base for one in meanings}):
            raise Unreadable  # As in `P[i] = p`, where p is no other spelling of P.
        if not has_bare_place and not has_letter and self._hold_everywhere(running.values()):
            running = {one: self._unless_plain(places) for one, places in running.items()}
        # The spec counts every list from 1.
        firsts = {variable.first for one, variable in meanings.items() if running[one]}
        shift = firsts.pop() - 1 if len(firsts) == 1 else 0

        def written(found: re.Match[str]) -> str:
            reference = reference_of(found)
            if reference not in meanings:
                is_shifted = shift and self._is_bare_place(reference)
                return f"({plus(reference.base, shift)})" if is_shifted else found[0]
            variable = meanings[reference]
            subscripts = (self._subscript(text, variable, shift) for text in running[reference])
            return self._names[variable] + "".join(f"[{text}]" for text in subscripts)

        parts = re.split(_QUOTED, formula)
        parts[::2] = (_tidy(REFERENCE.sub(written, part)) for part in parts[::2])
        text = "".join(parts).strip()
        for variable in self._texts:
            text = re.sub(rf"\babs\(({self._names[variable]}(\[[^]]*\])?)\)", r"len(\1)", text)
        return text

    def _running(self, reference: Reference, variable: Variable) -> tuple[str, ...]:
        """The subscripts that pick a value, or a letter of a string."""
        subscripts = list(reference.subscripts)
        for fixed in variable.fixed:
            if fixed in subscripts:
                subscripts.remove(fixed)
            elif subscripts:
                subscripts.pop()
        most = self._names.depth(variable) + (variable in self._texts)
        if len(subscripts) > most and not all(
            map(self._is_running, subscripts[: len(subscripts) - most])
        ):
            raise Unreadable
        return tuple(subscripts[max(0, len(subscripts) - most) :])

    def _is_running(self, subscript: str) -> bool:
        return subscript in ("i", "j") or self.is_place(subscript)

    def _hold_everywhere(self, subscripts: Iterable[tuple[str, ...]]) -> bool:
        """As those of `a[i] <= b[i,j]` do, so that the rule needs none."""
        every = [
            one
            for one in subscripts
            if re.search(r"\b[ij]\b", ",".join(one)) or any(map(self._is_running, one))
        ]
        longest = max(every, key=len, default=())
        is_plain = len(set(longest)) == len(longest) and all(map(self._is_running, longest))
        return is_plain and all(one == longest[: len(one)] for one in every)

    def _unless_plain(self, subscripts: tuple[str, ...]) -> tuple[str, ...]:
        return () if all(map(self._is_running, subscripts)) else subscripts

    def _subscript(self, text: str, variable: Variable, shift: int) -> str:
        def name(found: re.Match[str]) -> str:
            if self._is_running(found[0]) or _is_word(found[0]):
                return found[0]
            return self.translate(found[0])[0]

        text = self._explicit(text)
        runs = any(self._is_running(found[0]) for found in REFERENCE.finditer(text))
        return plus(REFERENCE.sub(name, text), 1 - variable.first + shift * runs)


def _is_word(name: str) -> bool:
    return name in FUNCTIONS or name in KEYWORDS or name in ("if", "then")


def _with_products(text: str) -> str:
    """`2n(n - 1)` is `2*n*(n - 1)`."""
    tokens = re.findall(r"\d+(?:\.\d+)?(?:e\d+)?|\w+|\s+|.", text)
    result: list[str] = []
    last = ""
    for token in tokens:
        ends_value = re.fullmatch(r"[\w.]*\w|[)\]]", last) and not _is_word(last)
        starts_value = re.match(r"[\w(]", token) and token not in (*KEYWORDS, "then")
        if ends_value and starts_value:
            result.append("*")
        result.append(token)
        last = token.strip() or last
    return "".join(result)


def _tidy(text: str) -> str:
    text = re.sub(_SPACED_SIGNS, lambda found: f" {found[1].strip()} ", text)
    text = re.sub(r"(?<=[(\[{])\s+|\s+(?=[)\]},])", "", re.sub(r",\s*", ", ", text))
    text = re.sub(r"(^|[(,=<>] ?)\s*- +", r"\1-", text)
    text = re.sub(rf"\b({'|'.join(FUNCTIONS)}) +\(", r"\1(", text)
    return re.sub(r"\s+", " ", text)
