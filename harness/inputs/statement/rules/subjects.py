"""Works out which variables a sentence means by "it", "the string" or "all heights"."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import (
    inside_brackets,
    listed_names,
    split,
)
from harness.inputs.statement.layouts.model import NOWHERE, Position, Variable
from harness.inputs.statement.layouts.runs import runs_of
from harness.inputs.statement.names import Names
from harness.inputs.statement.sentences import Sentence


class Subjects(NamedTuple):
    """What the next claim is about, as formulas."""

    formulas: tuple[str, ...] = ()
    is_named: bool = False
    is_guess: bool = False


class SubjectFinder:
    """Knows the variables of one layout, and the sentences that introduce them."""

    def __init__(
        self,
        names: Names,
        sentences: Sequence[Sentence],
        bounded: Set[str],
        texts: Set[Variable],
    ) -> None:
        self.names = names
        self._sentences = sentences
        self._bounded = set(bounded)
        self._texts = texts

    def translator(self, sentence: int) -> Translator:
        return Translator(self.names, sentence)

    def introduced_at(self, at: Position) -> Subjects:
        return self._of([variable for variable in self.names.variables if variable.at == at])

    def note_bounds(self, subjects: Sequence[str], sentence: int) -> None:
        """A later "the numbers" more likely means those that still have no bounds."""
        variables = self.translator(sentence).variables(", ".join(subjects))
        self._bounded |= {self.names[variable] for variable in variables}

    def named(self, formula: str, sentence: int) -> Subjects:
        """No subjects if a part of the formula names nothing in the layout."""
        listed = listed_names(formula)
        if listed and None in listed:
            formulas = [f"{run.name.base}[i]" for run in runs_of(listed)]
        elif inside_brackets(formula) and listed and len(runs_of(listed)) > 1:
            formulas = [formula]
        else:
            formulas = split(inside_brackets(formula) or formula, ",")
        if all(map(self.translator(sentence).variables, formulas)):
            return Subjects(tuple(dict.fromkeys(formulas)), is_named=True)
        return Subjects()

    def is_a_list(self, formula: str, at: Position) -> bool:
        variables = self.translator(at.sentence).variables(formula)
        return formula.isalpha() and any(map(self.names.depth, variables))

    def pronoun(self, kind: str, at: Position) -> Subjects:
        """`kind` is latest, text, texts or all."""
        earlier = self._before(at)
        if kind in ("text", "texts"):
            texts = [variable for variable in earlier if variable in self._texts]
            return self._of(texts if kind == "texts" else self._latest(texts))
        if kind == "all":
            numbers = [variable for variable in earlier if variable not in self._texts]
            if all(variable.at == NOWHERE for variable in numbers):
                return self._of(numbers)
            # In prose, "all numbers" often leaves out those that have bounds of their own.
            return self._of(self._unbounded(numbers) or self._latest(numbers))
        return self._of(self._latest(earlier))

    def topic(self, noun: str, at: Position) -> Subjects:
        """The variables of the sentence that used the noun."""
        stem = re.sub(r"(ies|e?s|[은는])$", "", noun.split()[-1].lower())
        earlier = self._before(at)
        spoken = [
            variable
            for variable in earlier
            if variable.at.sentence >= 0 and stem in self._sentences[variable.at.sentence].text
        ]
        lists = [variable for variable in spoken if self.names.depth(variable)]
        chosen = self._latest(
            self._unbounded(spoken) or self._unbounded(earlier) or lists or earlier
        )
        is_sure = set(chosen) <= set(spoken) or chosen == self._unbounded(earlier)
        return self._of(chosen)._replace(is_guess=not is_sure or len(chosen) > 1)

    def _before(self, at: Position) -> list[Variable]:
        variables = self.names.variables
        return [variable for variable in variables if variable.at <= at] or variables

    def _unbounded(self, variables: Sequence[Variable]) -> list[Variable]:
        return [v for v in variables if self.names[v] not in self._bounded]

    def _latest(self, variables: Sequence[Variable]) -> list[Variable]:
        """Those on the last line that has any. Of a count and its list, only the list."""
        if not variables:
            return []
        line = self.names.places[variables[-1]].line
        on_it = [variable for variable in variables if variable in line.variables]
        return [variable for variable in on_it if variable.count] or on_it

    def _of(self, variables: Sequence[Variable]) -> Subjects:
        return Subjects(tuple(map(self.names.reference, variables)))
