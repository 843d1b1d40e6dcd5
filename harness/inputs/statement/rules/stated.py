"""Converts the claims of all sentences to rules."""

from collections.abc import Iterator, Sequence, Set

from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names, Unreadable
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.graphs import Graphs
from harness.inputs.statement.rules.model import Claim, Reading, Rule
from harness.inputs.statement.rules.tidying import tidied
from harness.inputs.statement.rules.wording import ClaimWriter
from harness.inputs.statement.sentences import Section, Sentence, any_has_cue

_BANS_LOOPS = ("no loops", "simple", "tree")


def stated_rules(
    sentences: Sequence[Sentence], readings: Sequence[Reading], names: Names, texts: Set[Variable]
) -> list[Rule]:
    """Returns the rules for all claims. A reading with an unwritable claim is marked incomplete."""
    rules: list[Rule] = []
    graph_claims: list[tuple[Reading, Claim]] = []
    for reading in readings:
        for claim in reading.claims:
            if claim.meaning is Meaning.GRAPH:
                graph_claims.append((reading, claim))
            else:
                writer = ClaimWriter(claim, reading.sentence, names, texts)
                rules += _rules(writer.rules(), claim, reading)

    # Claims about graphs come last, since only the bounds show which columns are edges.
    graphs = Graphs(names, texts, [rule.text for rule in rules])
    is_directed = any_has_cue(sentences, "directed") and not any_has_cue(sentences, "undirected")
    bans_loops = any(claim.value in _BANS_LOOPS for _, claim in graph_claims)
    for reading, claim in graph_claims:
        try:
            rule_texts = graphs.rules(claim.value, reading.sentence.number, is_directed, bans_loops)
            rules += _rules(iter(rule_texts), claim, reading)
        except Unreadable:
            reading.is_complete = False
    return tidied(rules, names)


def _rules(rule_texts: Iterator[str | None], claim: Claim, reading: Reading) -> Iterator[Rule]:
    doubt = claim.doubt
    if reading.sentence.section is Section.LEGEND:
        doubt = "from the legend"
    try:
        for text in rule_texts:
            if text is None:
                reading.is_complete = False
            else:
                yield Rule(text, reading, doubt)
    except Unreadable:
        reading.is_complete = False
