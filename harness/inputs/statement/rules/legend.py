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
    legend: Sequence[Sentence],
    finder: SubjectFinder,
    bounded_names: Set[str],
    constraints: Sequence[Reading],
) -> Iterator[Reading]:
    """Yields readings of the legend's sentences that promise or give something.

    The rest of a legend defines the task, and is ignored. `constraints` has the readings of the
    Constraints section, which repeats most of what is given. So if there is one, only claims about
    the graph and real numbers are taken from sentences that promise nothing.
    """
    repeats_the_legend = any(map(_says_what_differs, constraints))
    cued_sentences = [
        sentence for sentence in legend if sentence.has_cue("promise") or sentence.has_cue("given")
    ]
    for sentence in cued_sentences[:_MOST_SENTENCES]:
        reading = read_claims(sentence, finder)
        if not sentence.has_cue("promise"):
            claims = [
                claim for claim in reading.claims if _is_given(claim, bounded_names, finder.names)
            ]
            if constraints:
                claims = [
                    claim for claim in claims if claim.meaning in (Meaning.GRAPH, Meaning.NOUN)
                ]
            is_missed = sentence.has_cue("likely_rule") and not claims and not repeats_the_legend
            reading = Reading(sentence, claims, is_complete=not is_missed)
        yield reading
    for sentence in cued_sentences[_MOST_SENTENCES:]:
        yield Reading(sentence, [], is_complete=not sentence.has_cue("promise"))


def _says_what_differs(reading: Reading) -> bool:
    meanings = [claim.meaning for claim in reading.claims]
    return Meaning.DISTINCT in meanings or "!=" in reading.sentence.text


def _is_given(claim: Claim, bounded_names: Set[str], names: Names) -> bool:
    """Whether a claim in the legend is safe to take as a rule on the input."""
    if claim.meaning is Meaning.FORMULA:
        claim_names = {reference.base for reference in references(claim.value)}
        input_names = {variable.base for variable in names.variables if variable.is_named}
        is_two_sided = claim.value.count("<") > 1 and not claim.conditions
        return is_two_sided and claim_names <= input_names and not claim_names <= bounded_names
    if claim.meaning is Meaning.LETTERS:
        return len(claim.options) > 1
    if claim.meaning is Meaning.NOUN:
        return claim.value == "decimal"
    return claim.meaning in _GIVEN and not claim.has_guessed_subjects


def implied_rules(
    sentences: Sequence[Sentence], names: Names, texts: Set[Variable], rules: Sequence[Rule]
) -> Iterator[Rule]:
    """Yields guesses at what a statement takes for granted.

    If it speaks of a tree, n - 1 edges form one. If it calls a list a permutation, that is one.
    """
    rule_texts = [rule.text for rule in rules]
    # A rule such as `p[i] <= i` puts each parent before its child, which already makes a tree.
    has_earlier_parents = any(
        "[i] <" in rule and rule.endswith((" i", "1)")) for rule in rule_texts
    )
    if any_has_cue(sentences, "tree") and not has_earlier_parents:
        for tree in Graphs(names, texts, rule_texts).possible_trees():
            if tree not in rule_texts:
                yield Rule(tree, doubt="the statement speaks of a tree")

    gives_a_permutation = any_has_cue(sentences, "given_permutation")
    for variable in names.variables:
        name = names[variable]
        if not variable.count or variable in texts or variable.at.sentence < 0:
            continue
        is_stated = f"permutation({name})" in rule_texts or f"distinct({name})" in rule_texts
        is_called_so = gives_a_permutation or sentences[variable.at.sentence].has_cue("permutation")
        if is_called_so and not is_stated:
            yield Rule(f"permutation({name})", doubt="the statement speaks of a permutation")
