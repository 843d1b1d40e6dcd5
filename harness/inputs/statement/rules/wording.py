"""Writes one claim in the spec's language."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import as_reference, inside_brackets, is_integer, split
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names, Unreadable
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import ITSELF, LENGTH, LETTERS, OTHER_LETTERS, Claim
from harness.inputs.statement.rules.relations import RelationWriter
from harness.inputs.statement.sentences import Sentence

_TAKES_THE_WHOLE_SUBJECT = r"(len|count|permutation)\(@|@\["
"""Matches a rule's template that applies to the subject itself, whatever the claim's measure."""
_AXES = ("x", "y", "z")


class ClaimWriter:
    """Turns a claim into formulas in the statement's names, and translates those into rules."""

    def __init__(
        self, claim: Claim, sentence: Sentence, names: Names, texts: Set[Variable]
    ) -> None:
        self._claim = claim
        self._sentence = sentence
        self._names = names
        self._texts = texts
        self._translator = Translator(names, sentence.number, texts)

    def rules(self) -> Iterator[str | None]:
        """Yields the rules, and None for each unreadable part. It may also raise `Unreadable`."""
        claim = self._claim
        conditions = list(claim.conditions)
        if claim.keys and not any(place.is_query_kind for place in self._names.places.values()):
            conditions.append(f"{self._kind_column()} in {{{', '.join(claim.keys.split())}}}")
        relations = RelationWriter(self._translator, claim.keys)
        for formula in self._formulas():
            yield from relations.rules(self._over_tests(formula), conditions)

    def _formulas(self) -> Iterator[str]:
        claim = self._claim
        if claim.meaning is Meaning.FORMULA:
            sides = split(claim.value, "!=")
            yield self._differ_somewhere(sides) or claim.value
        elif claim.meaning is Meaning.SOME:
            yield f"count({claim.value}) >= 1"
        elif claim.meaning is Meaning.RULE and "@@" in claim.value:
            yield self._rule_on_both_subjects()
        elif claim.meaning is Meaning.RULE:
            yield from self._rule_on_each_subject()
        elif claim.meaning is Meaning.DISTINCT:
            yield from self._distinct()
        elif claim.meaning is Meaning.LETTERS:
            yield from self._one_of()
        elif claim.meaning is Meaning.POINTS:
            yield self._distinct_points()
        elif claim.meaning is Meaning.HAS_KIND:
            yield self._has_kind()

    def _variables(self, formula: str) -> list[Variable]:
        variables = self._translator.variables(formula)
        if not variables:
            raise Unreadable
        return variables

    def _is_a_string(self, subject: str) -> bool:
        """Whether the subject is a string. `|s|` is not: it is the string's length."""
        return self._variables(subject)[0] in self._texts and "|" not in subject

    def _tuple(self, variables: Sequence[Variable]) -> str:
        return f"({', '.join(map(self._names.reference, variables))})"

    def _differ_somewhere(self, sides: Sequence[str]) -> str:
        """Returns `count(a != b) >= 1` if the two sides are whole arrays, or else ""."""
        are_bare = len(sides) == 2 and all(side.isalpha() for side in sides)
        if are_bare and all(
            any(variable.count for variable in self._translator.variables(side)) for side in sides
        ):
            return f"count({sides[0]} != {sides[1]}) >= 1"
        return ""

    def _rule_on_both_subjects(self) -> str:
        """Fills a template such as `gcd(@, @@) = 1` with the claim's two subjects."""
        template, subjects = self._claim.value, self._claim.subjects
        if len(subjects) != 2:
            raise Unreadable
        if LENGTH in template:
            left, right = subjects
        else:
            left, right = map(self._measured, subjects)
        return template.replace("@@", right).replace("@", left)

    def _rule_on_each_subject(self) -> Iterator[str]:
        """Fills a template such as `@ <= 100` with each subject in turn."""
        template = self._claim.value
        for subject in self._claim.subjects:
            variable = self._variables(subject)[0]
            if template.startswith(f"{LENGTH} =") and (variable.count or variable.width):
                continue  # The layout already gives this length.
            if LENGTH in template + self._claim.measure and variable not in self._texts:
                raise Unreadable  # Only a string has a `len`, unlike "a road of length d".
            is_one_row = subject.endswith("[i]") or self._sentence.has_cue("each_row")
            if template.startswith("count(@") and is_one_row and self._names.depth(variable):
                yield template.replace("@", f"letters({subject})")
            elif re.search(_TAKES_THE_WHOLE_SUBJECT, template):
                yield template.replace("@", subject)
            else:
                yield template.replace("@", self._measured(subject))

    def _measured(self, subject: str) -> str:
        """Applies the claim's measure to a subject, giving `len(s)` for example."""
        measure = self._claim.measure
        is_string = self._is_a_string(subject)
        if is_string and measure == "sum(@)":
            measure = f"sum({LENGTH})"
        compares_strings = re.search('"|@ = @@|@ in ', self._claim.value)
        if is_string and LENGTH not in measure and not compares_strings:
            raise Unreadable  # The rule would treat a string as a number.
        if measure in (ITSELF, LETTERS):
            has_terms = re.search(r"[-+]", re.sub(r"\[.*\]", "", subject))
            if has_terms:
                return f"({subject})"
            return subject
        return measure.replace("@", subject)

    def _over_tests(self, formula: str) -> str:
        """Wraps `sum(a)` in a second `sum` if the sentence bounds it over all tests.

        The sum of a list within a test has one value for each test.
        """
        found = re.fullmatch(r"(sum\(.*\))( <.*)", formula)
        if not found or all(
            phrase.meaning is not Meaning.ALL_TESTS for phrase in self._sentence.phrases
        ):
            return formula
        variables = self._variables(found[1])
        if any(
            self._names.depth(variable) and self._names.in_tests(variable) for variable in variables
        ):
            return f"sum({found[1]}){found[2]}"
        return formula

    def _distinct(self) -> Iterator[str]:
        """Yields the formulas for "distinct": of letters, a list, rows, or values side by side."""
        claim, subjects = self._claim, self._claim.subjects
        lists = tuple(
            subject for subject in subjects if any(map(self._names.depth, self._variables(subject)))
        )
        # In "all the words are distinct", the noun resolves to every string so far, but only the
        # lists are meant, and not a single string before them. Names that the statement itself
        # wrote are all kept. Those are told by being ASCII, which `Names.reference` never is.
        if lists and not any(as_reference(subject) and subject.isascii() for subject in subjects):
            subjects = lists
        if claim.measure not in (ITSELF, LETTERS):
            subjects = tuple(map(self._measured, subjects))

        variables = [variable for subject in subjects for variable in self._variables(subject)]
        are_lists = bool(lists)
        lines = {self._names.places[variable].line for variable in variables}
        are_one_row = len(lines) == 1 and not any(variable.count for variable in variables)

        if claim.measure == LETTERS or (len(variables) == 1 and not are_lists):
            yield from (f"distinct(letters({subject}))" for subject in subjects)
        elif are_lists and len(subjects) == 1:
            yield f"distinct({subjects[0]})"
        elif formula := self._differ_somewhere(subjects):
            yield formula
        elif (
            claim.has_guessed_subjects
            and are_one_row
            and (are_lists or self._names.in_tests(variables[0]))
        ):
            yield f"distinct({self._tuple(variables)})"  # "All points are distinct."
        elif any(map(inside_brackets, subjects)):
            yield from (f"{left} != {right}" for left, right in combinations(subjects, 2))
        elif not are_lists or (are_one_row and not self._sentence.has_cue("all_together")):
            pairs = combinations(map(self._names.reference, variables), 2)
            yield from (f"{left} != {right}" for left, right in pairs)
        else:
            yield f"distinct({', '.join(subjects)})"

    def _one_of(self) -> Iterator[str]:
        """Yields `x in {...}` for a list of options.

        Options that hold for every letter of a string go into its pattern instead.
        """
        claim = self._claim
        for subject in claim.subjects:
            if claim.measure == LETTERS:
                part = subject
            else:
                part = claim.measure.replace("@", subject)
            if not self._is_a_string(subject) or claim.measure == LENGTH:
                if claim.value == "letters" or not all(map(is_integer, claim.options)):
                    raise Unreadable
                yield f"{part} in {{{', '.join(claim.options)}}}"
            elif not claim.is_about_every_letter(subject) and claim.measure != OTHER_LETTERS:
                if any('"' in option for option in claim.options):
                    raise Unreadable
                words = [f'"{option}"' for option in claim.options]
                if len(words) > 1:
                    yield f"{part} in {{{', '.join(words)}}}"
                else:
                    yield f"{part} = {words[0]}"

    def _distinct_points(self) -> str:
        """Returns `distinct` of the latest list, or of the coordinates in the latest table."""
        lists = [variable for variable in self._names.variables if self._names.depth(variable)]
        here = self._sentence.number
        earlier = [variable for variable in lists if variable.at.sentence <= here] or lists
        if not earlier:
            raise Unreadable
        columns = self._names.places[earlier[-1]].line.variables
        if len(columns) == 1:
            return f"distinct({self._names.reference(columns[0])})"
        axes = [column for column in columns if column.base.lower() in _AXES]
        if len(axes) not in (2, 3):
            axes = columns[:2]
        return f"distinct({self._tuple(axes)})"

    def _has_kind(self) -> str:
        """Returns the formula for "there is at least one query of this kind"."""
        key = self._claim.value
        for variable, place in self._names.places.items():
            if place.key == self._names.key_of_kind(key):
                return f"count({self._names.reference(variable)}) >= 1"
        return f"count({self._kind_column()}, {key}) >= 1"

    def _kind_column(self) -> str:
        """Returns the first column of the last table.

        If all kinds of query have the same shape, there is no `one of`, and that column gives the
        kind.
        """
        places = [place for place in self._names.places.values() if place.table]
        if not places or places[-1].is_query_kind:
            raise Unreadable
        return self._names.reference(places[-1].line.variables[0])
