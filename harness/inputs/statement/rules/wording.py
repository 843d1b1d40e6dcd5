"""Writes each claim in the spec's language."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import inside_brackets, is_integer, references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names, Unreadable
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.graphs import (
    edge_tables,
    edges_meant,
    graph_rules,
    parents_tree,
)
from harness.inputs.statement.rules.model import Claim, Reading, Rule
from harness.inputs.statement.rules.relations import RelationWriter
from harness.inputs.statement.rules.tidying import tidied
from harness.inputs.statement.sentences import Section

_FROM_THE_LEGEND = "from the legend"
_BY_A_NOUN = "the statement does not name it"


def rules_of(
    readings: Sequence[Reading], names: Names, texts: Set[Variable], is_directed: bool
) -> list[Rule]:
    """Marks each reading of which a claim cannot be written as incomplete."""
    rules: list[Rule] = []
    graphs: list[tuple[Reading, Claim]] = []
    for reading in readings:
        for claim in reading.claims:
            if claim.meaning is Meaning.GRAPH:
                graphs.append((reading, claim))
            else:
                _add(rules, _ClaimWriter(claim, reading, names, texts).rules(), claim, reading)
    tables = edge_tables(names, texts, [rule.text for rule in rules])

    def of_a_graph(reading: Reading, quality: str) -> Iterator[str]:
        if (
            quality == "tree"
            and not any(edges.could_be_a_tree for _, edges in tables)
            and (parents := parents_tree(names))
        ):
            yield parents
            return
        edges = edges_meant(tables, reading.sentence.number, quality)
        differ = rf"\b{edges.tail} (!=|<) {edges.head}\b"
        has_no_loops = any(re.search(differ, rule.text) for rule in rules)
        has_no_loops |= any(claim.value in ("no loops", "simple", "tree") for _, claim in graphs)
        yield from graph_rules(quality, edges, is_directed, has_no_loops)

    for reading, claim in graphs:
        _add(rules, of_a_graph(reading, claim.value), claim, reading)
    return tidied(rules, names)


def _add(rules: list[Rule], texts: Iterator[str | None], claim: Claim, reading: Reading) -> None:
    guess = _BY_A_NOUN if claim.is_guess else None
    if reading.sentence.section is Section.LEGEND:
        guess = _FROM_THE_LEGEND
    try:
        for text in texts:
            if text is None:
                reading.is_complete = False
            else:
                rules.append(Rule(text, reading, guess))
    except Unreadable:
        reading.is_complete = False


class _ClaimWriter:
    def __init__(self, claim: Claim, reading: Reading, names: Names, texts: Set[Variable]) -> None:
        self._claim = claim
        self._sentence = reading.sentence
        self._names = names
        self._texts = texts
        self._translator = Translator(names, reading.sentence.number, texts)
        self._relations = RelationWriter(names, self._translator, claim.key)

    def rules(self) -> Iterator[str | None]:
        conditions = list(self._claim.conditions)
        if self._claim.key and not any(place.is_kind for place in self._names.places.values()):
            conditions.append(f"{self._kind_column()} in {{{self._claim.key.replace(' ', ', ')}}}")
        for formula in self._formulas():
            if re.search(r"[<>=]| in ", formula):
                yield from self._relations.rules(formula, conditions)
            else:
                yield from self._relations.limited(formula, conditions)

    def _formulas(self) -> Iterator[str]:
        claim = self._claim
        if claim.meaning is Meaning.FORMULA:
            yield self._over_tests(claim.value)
        elif claim.meaning is Meaning.RULE:
            yield from self._said_of_each()
        elif claim.meaning is Meaning.DISTINCT:
            yield from self._distinct()
        elif claim.meaning is Meaning.LETTERS:
            yield from self._one_of()
        elif claim.meaning is Meaning.POINTS:
            yield self._distinct_rows()
        elif claim.meaning is Meaning.SOME:
            yield f"count({claim.value}) >= 1"
        elif claim.meaning is Meaning.HAS_KIND:
            yield self._has_kind()

    def _variables(self, formula: str) -> list[Variable]:
        variables = self._translator.variables(formula)
        if not variables:
            raise Unreadable
        return variables

    def _said_of_each(self) -> Iterator[str]:
        template, subjects = self._claim.value, self._claim.subjects
        if "@@" in template:
            if len(subjects) != 2:
                raise Unreadable
            left, right = subjects if "len(@)" in template else map(self._measured, subjects)
            yield template.replace("@@", right).replace("@", left)
            return
        for subject in subjects:
            variable = self._variables(subject)[0]
            if template.startswith("len(@) =") and (
                variable.count or variable.width or self._names.string_of_length(template[9:])
            ):
                continue  # The layout has it.
            if re.search(r"(len|count|permutation)\(@|@\[", template):
                yield template.replace("@", subject)
            else:
                yield self._over_tests(template.replace("@", self._measured(subject)))

    def _measured(self, subject: str) -> str:
        measure = self._claim.measure
        is_text = self._variables(subject)[0] in self._texts and not re.search(r"\||len\(", subject)
        if is_text and measure == "sum(@)":
            measure = "sum(len(@))"
        if is_text and "len(" not in measure and not re.search('"|@ = @@', self._claim.value):
            raise Unreadable  # A string is no number.
        if re.search(r"[-+]", re.sub(r"\[.*\]", "", subject)) and measure == "@":
            subject = f"({subject})"
        return measure.replace("@", subject).replace("letters(", "(")

    def _over_tests(self, formula: str) -> str:
        """A list's own sum is one for each test, so a bound over all tests sums those."""
        phrases = self._sentence.phrases
        if not any(phrase.meaning is Meaning.ALL_TESTS for phrase in phrases):
            return formula
        found = re.match(r"sum\((.*)\) <", formula)
        if found and any(
            self._names.depth(v) and self._names.in_tests(v) for v in self._variables(found[1])
        ):
            return f"sum(sum({found[1]})) <{formula[found.end() :]}"
        return formula

    def _distinct(self) -> Iterator[str]:
        claim = self._claim
        variables = [v for subject in claim.subjects for v in self._variables(subject)]
        lines = {self._names.places[variable].line for variable in variables}
        depths = [self._names.depth(variable) for variable in variables]
        is_one_row = len(lines) == 1 and not any(variable.count for variable in variables)
        if claim.measure == "letters(@)" or (len(variables) == 1 and not depths[0]):
            yield from (f"distinct(letters({subject}))" for subject in claim.subjects)
        elif len(claim.subjects) == 1 and any(depths):
            yield f"distinct({claim.subjects[0]})"
        elif claim.is_guess and is_one_row and any(depths):
            yield f"distinct(({', '.join(claim.subjects)}))"
        elif any(map(inside_brackets, claim.subjects)):
            yield from (f"{a} != {b}" for a, b in combinations(claim.subjects, 2))
        elif is_one_row or not any(depths):
            pairs = combinations(map(self._names.reference, variables), 2)
            yield from (f"{left} != {right}" for left, right in pairs)
        else:
            yield f"distinct({', '.join(claim.subjects)})"

    def _one_of(self) -> Iterator[str]:
        """What holds of every letter goes into the string's pattern instead."""
        options = self._claim.options
        for subject in self._claim.subjects:
            if self._variables(subject)[0] not in self._texts or "len" in self._claim.measure:
                if not all(map(is_integer, options)):
                    raise Unreadable
                yield f"{self._claim.measure.replace('@', subject)} in {{{', '.join(options)}}}"
            elif not is_about_every_letter(self._claim, subject) and self._claim.measure != "@[2:]":
                if any('"' in option for option in options):
                    raise Unreadable
                yield " or ".join(
                    f'{self._claim.measure.replace("letters(@)", "@").replace("@", subject)} = "{option}"'
                    for option in options
                )

    def _distinct_rows(self) -> str:
        """No two points coincide: the first two columns of the latest table, or the latest list."""
        names, number = self._names, self._sentence.number
        lists = [v for v in names.variables if names.depth(v)]
        earlier = [v for v in lists if v.at.sentence <= number] or lists
        if not earlier:
            raise Unreadable
        columns = names.places[earlier[-1]].line.variables
        axes = [column for column in columns if column.base.lower() in ("x", "y", "z")]
        if len(columns) == 1:
            return f"distinct({names.reference(columns[0])})"
        return f"distinct(({', '.join(map(names.reference, axes if len(axes) in (2, 3) else columns[:2]))}))"

    def _has_kind(self) -> str:
        names, key = self._names, self._claim.value
        of_kind = [variable for variable in names.variables if names.places[variable].key == key]
        if of_kind:
            return f"count({names.reference(of_kind[0])}) >= 1"
        return f"count({self._kind_column()}, {key}) >= 1"

    def _kind_column(self) -> str:
        """Where all kinds of query have one shape, the first number tells which it is."""
        places = [place for place in self._names.places.values() if place.table]
        if not places or places[-1].is_kind:
            raise Unreadable
        return self._names.reference(places[-1].line.variables[0])


def is_about_every_letter(claim: Claim, subject: str) -> bool:
    subscripts = [one for reference in references(subject) for one in reference.subscripts]
    is_everywhere = all(
        one in ("i", "j", "k") or one.isupper() and len(subscripts) == 1 for one in subscripts
    )
    return (
        is_everywhere
        and not claim.measure.startswith("@[")
        and not any("[" in one for one in claim.conditions)
    )
