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
from harness.inputs.statement.rules.model import Reading, said_of_variables
from harness.inputs.statement.rules.ranges import is_last_place
from harness.inputs.statement.sentences import Sentence
from harness.inputs.statement.tex import plain_formula

_SUM_WITH_LIMITS = (
    r"\\sum(?:\\limits)?\s*_\s*\{\s*\w\s*=([^{}]+)\}"
    r"\s*\^\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w)"
    r"([^$<>=]*)"
)


def drop_partial_claims(reading: Reading, names: Names) -> None:
    """Removes a reading's claims about part of a list, or all of them if it is about a subtask."""
    sentence = reading.sentence
    translator = Translator(names, sentence.number)
    partial = set()
    for name, first, last in _spans(sentence):
        for variable in translator.variables(str(name)):
            is_introduced_here = variable.at.sentence == sentence.number
            if not is_introduced_here and not _is_whole(variable, first, last, translator):
                partial.add(variable)

    kept = [
        claim
        for claim in reading.claims
        if partial.isdisjoint(translator.variables(" ".join((claim.value, *claim.subjects))))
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
        firsts = {one.base: one for one in reversed(references(before)) if one.subscripts}
        lasts = {one.base: one for one in references(after.partition(DOTS)[0]) if one.subscripts}
        for base in firsts.keys() & lasts.keys():
            yield firsts[base], firsts[base].subscripts[-1], lasts[base].subscripts[-1]


def _is_whole(variable: Variable, first: str, last: str, translator: Translator) -> bool:
    if variable.fixed or not translator.names.depth(variable):
        return True
    return first == str(variable.first) and is_last_place(last, variable, translator)


def whole_matrices(readings: Sequence[Reading], names: Names) -> set[Variable]:
    """Returns the matrices whose values are said to be all distinct, and not just in each row."""
    matrices = set()
    for reading, claim, subject, variable in said_of_variables(readings, names):
        running = [one for name in references(subject) for one in name.subscripts if one in RUNNING]
        is_alone = len(names.places[variable].line.items) == 1
        is_rectangle = variable.count and not re.search(r"\bi\b|\[", variable.count)
        if claim.meaning is not Meaning.DISTINCT or not len(running) == names.depth(variable) == 2:
            continue
        if is_alone and is_rectangle:
            matrices.add(variable)
        else:
            reading.is_complete = False  # The language can say it only of each row.
    return matrices
