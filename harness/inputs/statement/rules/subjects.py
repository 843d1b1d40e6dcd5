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
    """What a claim is about, as formulas."""

    formulas: tuple[str, ...] = ()
    is_named: bool = False
    """Whether the sentence names them, and does not just use a pronoun or a noun."""
    is_guess: bool = False


class SubjectFinder:
    """Resolves names, pronouns and nouns to the variables of one layout."""

    def __init__(
        self,
        names: Names,
        sentences: Sequence[Sentence],
        bounded: Set[str],
        texts: Set[Variable],
    ) -> None:
        self.names = names
        self._sentences = sentences
        self._bounded_names = set(bounded)
        self._texts = texts

    def translator(self, sentence: int) -> Translator:
        return Translator(self.names, sentence)

    def introduced_at(self, at: Position) -> Subjects:
        return self._as_subjects(
            [variable for variable in self.names.variables if variable.at == at]
        )

    def note_bounds(self, subjects: Sequence[str], sentence: int) -> None:
        """Records that the subjects have bounds. A later "the numbers" more likely means others."""
        variables = self.translator(sentence).variables(", ".join(subjects))
        self._bounded_names |= {self.names[variable] for variable in variables}

    def named(self, formula: str, sentence: int) -> Subjects:
        """Returns the subjects that a formula lists, or none if any is not in the layout."""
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

    def pronoun(self, referent: str, at: Position) -> Subjects:
        """Returns the variables that a pronoun means.

        `referent` is the value of a `subject` phrase: "latest" for the last line, "text" for the
        last strings, "texts" for all strings, or "all" for the numbers.
        """
        earlier = self._before(at)
        if referent in ("text", "texts"):
            texts = [variable for variable in earlier if variable in self._texts]
            if referent == "text":
                texts = self._latest(texts)
            return self._as_subjects(texts)
        if referent == "all":
            numbers = [variable for variable in earlier if variable not in self._texts]
            if all(variable.at == NOWHERE for variable in numbers):
                return self._as_subjects(numbers)
            # In prose, "all numbers" often leaves out those that have bounds of their own.
            return self._as_subjects(self._unbounded(numbers) or self._latest(numbers))
        return self._as_subjects(self._latest(earlier))

    def topic(self, noun: str, at: Position) -> Subjects:
        """Guesses the variables that a noun such as "heights" means.

        It prefers those that a sentence with that noun introduced, and those without bounds so far.
        """
        # Drop an English plural's ending, or a Korean topic particle.
        stem = re.sub(r"(ies|e?s|[은는])$", "", noun.split()[-1].lower())
        earlier = self._before(at)
        with_this_noun = [
            variable
            for variable in earlier
            if variable.at.sentence >= 0 and stem in self._sentences[variable.at.sentence].text
        ]
        lists = [variable for variable in with_this_noun if self.names.depth(variable)]
        chosen = self._latest(
            self._unbounded(with_this_noun) or self._unbounded(earlier) or lists or earlier
        )
        is_sure = set(chosen) <= set(with_this_noun) or chosen == self._unbounded(earlier)
        return self._as_subjects(chosen)._replace(is_guess=not is_sure or len(chosen) > 1)

    def _before(self, at: Position) -> list[Variable]:
        """Returns the variables that are introduced up to `at`, or all of them if none is."""
        variables = self.names.variables
        return [variable for variable in variables if variable.at <= at] or variables

    def _unbounded(self, variables: Sequence[Variable]) -> list[Variable]:
        return [v for v in variables if self.names[v] not in self._bounded_names]

    def _latest(self, variables: Sequence[Variable]) -> list[Variable]:
        """Keeps the variables on the last one's line. If that has lists, it keeps only those."""
        if not variables:
            return []
        line = self.names.places[variables[-1]].line
        on_last_line = [variable for variable in variables if variable in line.variables]
        return [variable for variable in on_last_line if variable.count] or on_last_line

    def _as_subjects(self, variables: Sequence[Variable]) -> Subjects:
        return Subjects(tuple(map(self.names.reference, variables)))
