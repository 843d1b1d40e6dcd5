"""The rules that stand only in a statement's legend, such as "you are given a tree"."""

from collections.abc import Iterator, Sequence, Set

from harness.inputs.statement.formulas import references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.claims import read_claims
from harness.inputs.statement.rules.graphs import edge_tables, parents_tree
from harness.inputs.statement.rules.model import Claim, Reading, Rule
from harness.inputs.statement.rules.subjects import SubjectFinder
from harness.inputs.statement.sentences import Section, Sentence

_MOST_SENTENCES = 25


def legend_readings(
    legend: Sequence[Sentence], finder: SubjectFinder, bounded: Set[str], has_constraints: bool
) -> Iterator[Reading]:
    """A legend also defines the task, so only what it promises or gives is taken.

    Where a list of constraints follows, that has all but the promises.
    """
    cued = [
        sentence
        for sentence in legend
        if sentence.table.has_cue("promise", sentence.text)
        or (not has_constraints and sentence.table.has_cue("given", sentence.text))
    ]
    for sentence in cued[:_MOST_SENTENCES]:
        reading = read_claims(sentence, finder)
        is_promise = sentence.table.has_cue("promise", sentence.text)
        if not is_promise:
            reading.claims = [
                claim for claim in reading.claims if _is_given(claim, bounded, finder)
            ]
            reading.is_complete = bool(reading.claims) or not sentence.table.has_cue(
                "likely_rule", sentence.text
            )
        yield reading
    for sentence in cued[_MOST_SENTENCES:]:
        yield Reading(sentence, [], not sentence.table.has_cue("promise", sentence.text))


def _is_given(claim: Claim, bounded: Set[str], finder: SubjectFinder) -> bool:
    if claim.meaning is Meaning.FORMULA:
        names = {reference.base for reference in references(claim.value)}
        of_the_input = {variable.base for variable in finder.names.variables if variable.is_named}
        is_bound = claim.value.count("<") > 1 and not claim.conditions
        return is_bound and names <= of_the_input and not names <= bounded
    if claim.meaning is Meaning.LETTERS:
        return bool(claim.value) or len(claim.options) > 1
    return claim.meaning in (Meaning.GRAPH, Meaning.DISTINCT, Meaning.POINTS) and not claim.is_guess


def implied_rules(
    sentences: Sequence[Sentence], names: Names, texts: Set[Variable], rules: Sequence[Rule]
) -> Iterator[Rule]:
    """What a statement takes for granted: n - 1 edges are a tree, and a permutation is one."""
    stated = [rule.text for rule in rules]

    def is_cued(cue: str) -> bool:
        return any(sentence.table.has_cue(cue, sentence.text) for sentence in sentences)

    for _, edges in edge_tables(names, texts, stated):
        rule = f"tree({edges.vertices}, {edges.tail}, {edges.head})"
        if edges.could_be_a_tree and rule not in stated and is_cued("tree"):
            yield Rule(rule, guess="the statement speaks of a tree")
    if (
        (rule := parents_tree(names))
        and rule not in stated
        and is_cued("tree")
        and not any("[i] <" in text for text in stated)
    ):
        yield Rule(rule, guess="the statement speaks of a tree")
    for variable in names.variables:
        name = names[variable]
        if not variable.count or variable in texts or variable.at.sentence < 0:
            continue
        own = sentences[variable.at.sentence]
        is_named_so = own.section is Section.INPUT and own.table.has_cue("permutation", own.text)
        is_stated = f"permutation({name})" in stated or f"distinct({name})" in stated
        if (is_named_so or is_cued("given_permutation")) and not is_stated:
            yield Rule(f"permutation({name})", guess="the statement speaks of a permutation")
