"""Tells which variables are strings, and which have decimals."""

import re
from collections.abc import Iterator, Sequence, Set

from harness.inputs.statement.formulas import compared_references
from harness.inputs.statement.layouts.fitting import Fit
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import (
    LENGTH,
    NOT_STATED,
    Claim,
    Reading,
    Rule,
    claims_by_variable,
)

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_USUAL_DECIMALS = 6
"""The guess for a real number whose decimals neither the statement nor the samples show."""


def seen_as_text(fit: Fit) -> set[Variable]:
    """Returns the variables that the layout or the samples show to be strings."""
    return {
        variable
        for variable, words in fit.values.items()
        if variable.is_text or not all(map(_NUMBER.fullmatch, words))
    }


def claimed_as_text(readings: Sequence[Reading], fit: Fit) -> set[Variable]:
    """Returns the variables that the claims show to be strings.

    This finds those whose samples look like numbers, such as a string of zeros and ones.
    """
    compared = _compared_as_numbers(readings, fit.names)
    texts = set()
    for _, claim, subject, variable in claims_by_variable(readings, fit.names):
        if claim.meaning is Meaning.LETTERS and "|" not in subject:
            is_text = _lists_letters(claim, fit.values[variable])
        else:
            is_a_noun = claim.meaning is Meaning.NOUN and claim.value != "decimal"
            is_called_text = is_a_noun or LENGTH in claim.value + claim.measure
            is_text = is_called_text and not variable.count and variable not in compared
        if is_text:
            texts.add(variable)
    return texts


def _lists_letters(claim: Claim, words: Sequence[str]) -> bool:
    """Whether a list of options names letters. "0 or 1" does if a sample has 110."""
    are_numbers = claim.value != "letters" and all(map(_NUMBER.fullmatch, claim.options))
    if are_numbers and set(words) <= set(claim.options):
        return False
    return set("".join(words)) <= set("".join(claim.options))


def _compared_as_numbers(readings: Sequence[Reading], names: Names) -> set[Variable]:
    compared: set[Variable] = set()
    for reading in readings:
        for claim in reading.claims:
            if claim.meaning is Meaning.FORMULA and "<" in claim.value:
                for reference in compared_references(claim.value):
                    compared.update(names.resolve(reference, reading.sentence.number))
    return compared


def decimals(readings: Sequence[Reading], fit: Fit, texts: Set[Variable]) -> Iterator[Rule]:
    """Yields a `has N decimals` declaration for each real variable, as stated or as sampled."""
    variable_claims = list(claims_by_variable(readings, fit.names))
    stated_decimals = {
        item.variable: item.claim.value
        for item in variable_claims
        if item.claim.meaning is Meaning.DECIMALS
    }
    real_variables = {item.variable for item in variable_claims if item.claim.value == "decimal"}
    # "All numbers have at most 2 decimals" is not meant for a count among them.
    with_points = [variable for variable in stated_decimals if "." in "".join(fit.values[variable])]

    for variable, words in fit.values.items():
        if variable in texts:
            continue
        name = fit.names[variable]
        places = {len(word.partition(".")[2]) for word in words}
        sampled_places = max(places, default=0)
        stated_places = ""
        if variable in (with_points or stated_decimals):
            stated_places = stated_decimals[variable].split()[-1]
        if stated_places.isdecimal() and sampled_places <= int(stated_places):
            yield Rule(f"{name} has {stated_decimals[variable]} decimals")
        elif sampled_places:
            at_most = "at most " if len(places) > 1 else ""
            yield Rule(f"{name} has {at_most}{sampled_places} decimals", doubt=NOT_STATED)
        elif variable.is_decimal or variable in real_variables:
            yield Rule(f"{name} has at most {_USUAL_DECIMALS} decimals", doubt=NOT_STATED)
