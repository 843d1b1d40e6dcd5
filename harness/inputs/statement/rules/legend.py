"""Finds the rules that only a statement's legend gives, such as "you are given a tree"."""

from collections.abc import Iterator, Sequence, Set

from harness.inputs.statement.formulas import references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.claims import read_claims
from harness.inputs.statement.rules.graphs import Graphs
from harness.inputs.statement.rules.model import Claim, Reading, Rule
from harness.inputs.statement.rules.subjects import SubjectFinder
from harness.inputs.statement.sentences import Sentence, any_has_cue

_MOST_SENTENCES = 25
"""The most sentences of a legend that are read. A promise after those is reported as unread."""
_GIVEN = (Meaning.GRAPH, Meaning.DISTINCT, Meaning.POINTS)


def legend_readings(
    legend: Sequence[Sentence], finder: SubjectFinder, bounded: Set[str], listed: Sequence[Reading]
) -> Iterator[Reading]:
    """Yields readings of the legend's sentences that promise or give something.

    The rest of a legend defines the task, and is ignored. `listed` has the readings of the
    Constraints section, which repeats most of what is given. So if there is one, only claims about
    the graph and real numbers are taken from sentences that promise nothing.
    """
    repeats_the_legend = any(map(_says_what_differs, listed))
    cued = [one for one in legend if one.has_cue("promise") or one.has_cue("given")]
    for sentence in cued[:_MOST_SENTENCES]:
        reading = read_claims(sentence, finder)
        if not sentence.has_cue("promise"):
            claims = [one for one in reading.claims if _is_given(one, bounded, finder.names)]
            if listed:
                claims = [
                    claim for claim in claims if claim.meaning in (Meaning.GRAPH, Meaning.NOUN)
                ]
            is_missed = sentence.has_cue("likely_rule") and not claims and not repeats_the_legend
            reading = Reading(sentence, claims, is_complete=not is_missed)
        yield reading
    for sentence in cued[_MOST_SENTENCES:]:
        yield Reading(sentence, [], is_complete=not sentence.has_cue("promise"))


def _says_what_differs(reading: Reading) -> bool:
    meanings = [claim.meaning for claim in reading.claims]
    return Meaning.DISTINCT in meanings or "!=" in reading.sentence.text


def _is_given(claim: Claim, bounded: Set[str], names: Names) -> bool:
    """Whether a claim in the legend is safe to take as a rule on the input."""
    if claim.meaning is Meaning.FORMULA:
        named = {reference.base for reference in references(claim.value)}
        in_the_input = {variable.base for variable in names.variables if variable.is_named}
        is_two_sided = claim.value.count("<") > 1 and not claim.conditions
        return is_two_sided and named <= in_the_input and not named <= bounded
    if claim.meaning is Meaning.LETTERS:
        return len(claim.options) > 1
    if claim.meaning is Meaning.NOUN:
        return claim.value == "decimal"
    return claim.meaning in _GIVEN and not claim.is_of_a_noun


def implied_rules(
    sentences: Sequence[Sentence], names: Names, texts: Set[Variable], rules: Sequence[Rule]
) -> Iterator[Rule]:
    """Yields guesses at what a statement takes for granted.

    If it speaks of a tree, n - 1 edges form one. If it calls a list a permutation, that is one.
    """
    stated = [rule.text for rule in rules]
    has_earlier_parents = any("[i] <" in rule and rule.endswith((" i", "1)")) for rule in stated)
    if any_has_cue(sentences, "tree") and not has_earlier_parents:
        for tree in Graphs(names, texts, stated).possible_trees():
            if tree not in stated:
                yield Rule(tree, doubt="the statement speaks of a tree")

    is_one_given = any_has_cue(sentences, "given_permutation")
    for variable in names.variables:
        name = names[variable]
        if not variable.count or variable in texts or variable.at.sentence < 0:
            continue
        is_stated = f"permutation({name})" in stated or f"distinct({name})" in stated
        is_called_so = is_one_given or sentences[variable.at.sentence].has_cue("permutation")
        if is_called_so and not is_stated:
            yield Rule(f"permutation({name})", doubt="the statement speaks of a permutation")
