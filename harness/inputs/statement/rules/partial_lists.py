"""Tells whether a sentence speaks of a whole list, or only of a part.

A spec's rule is on a whole list, so `a_1 + ... + a_{n-1} <= 9` must not become `sum(a) <= 9`.
"""

import re
from collections.abc import Iterator, Sequence

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import DOTS, RUNNING, Reference, references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import Reading, claims_by_variable
from harness.inputs.statement.rules.ranges import is_last_index
from harness.inputs.statement.sentences import Sentence
from harness.inputs.statement.tex import plain_formula

_SUM_WITH_LIMITS = (
    r"\\sum(?:\\limits)?\s*_\s*\{\s*\w\s*=([^{}]+)\}"
    r"\s*\^\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w)"
    r"([^$<>=]*)"
)
r"""Matches `\sum_{i=1}^{n} a_i`. The groups are the two limits and the term."""


def drop_partial_claims(reading: Reading, names: Names) -> None:
    """Removes a reading's claims about part of a list, or all of them if it is about a subtask."""
    sentence = reading.sentence
    translator = Translator(names, sentence.number)
    partial_lists = set()
    for name, first, last in _spans(sentence):
        for variable in translator.variables(str(name)):
            is_introduced_here = variable.at.sentence == sentence.number
            if not is_introduced_here and not _is_whole(variable, first, last, translator):
                partial_lists.add(variable)

    kept = [
        claim
        for claim in reading.claims
        if partial_lists.isdisjoint(translator.variables(" ".join((claim.value, *claim.subjects))))
    ]
    if sentence.has_cue("subtask"):
        kept = []
        reading.is_complete = False
    if len(kept) < len(reading.claims):
        reading.is_complete = False
    reading.claims = kept


def _spans(sentence: Sentence) -> Iterator[tuple[Reference, str, str]]:
    """Yields (name, first subscript, last subscript) for each list that dots or a sum run over."""
    for first, last, term in re.findall(_SUM_WITH_LIMITS, sentence.written):
        for name in references(plain_formula(term))[:1]:
            yield (
                name,
                plain_formula(first),
                plain_formula(last).removeprefix("(").removesuffix(")"),
            )
    for phrase in sentence.phrases:
        if phrase.meaning is not Meaning.FORMULA or DOTS not in phrase.value:
            continue
        before, _, after = phrase.value.partition(DOTS)
        firsts = {name.base: name for name in reversed(references(before)) if name.subscripts}
        lasts = {
            name.base: name for name in references(after.partition(DOTS)[0]) if name.subscripts
        }
        for base in firsts.keys() & lasts.keys():
            yield firsts[base], firsts[base].subscripts[-1], lasts[base].subscripts[-1]


def _is_whole(variable: Variable, first: str, last: str, translator: Translator) -> bool:
    if variable.fixed_subscripts or not translator.names.depth(variable):
        return True
    return first == str(variable.first) and is_last_index(last, variable, translator)


def whole_matrices(readings: Sequence[Reading], names: Names) -> set[Variable]:
    """Returns the matrices whose values are said to be all distinct, and not just in each row."""
    matrices = set()
    for reading, claim, subject, variable in claims_by_variable(readings, names):
        running_subscripts = [
            subscript
            for name in references(subject)
            for subscript in name.subscripts
            if subscript in RUNNING
        ]
        is_alone = len(names.places[variable].line.items) == 1
        is_rectangle = variable.count and not re.search(r"\bi\b|\[", variable.count)
        if (
            claim.meaning is not Meaning.DISTINCT
            or not len(running_subscripts) == names.depth(variable) == 2
        ):
            continue
        if is_alone and is_rectangle:
            matrices.add(variable)
        else:
            reading.is_complete = False  # The language can say it only of each row.
    return matrices
