"""From a statement to the text of a spec that accepts its samples."""

from collections.abc import Mapping, Sequence

from harness.errors import UsageError
from harness.inputs.normalize import readings
from harness.inputs.statement.checking import Checker
from harness.inputs.statement.layouts.fitting import Fit, best_fit
from harness.inputs.statement.layouts.format_block import layout_of_blocks
from harness.inputs.statement.layouts.from_samples import fit_from_samples
from harness.inputs.statement.layouts.line_contents import bounded_forms
from harness.inputs.statement.layouts.model import skipped_sentences
from harness.inputs.statement.layouts.prose import layout_of_prose
from harness.inputs.statement.layouts.query_kinds import listed_kinds
from harness.inputs.statement.page.model import Page
from harness.inputs.statement.rules.claims import read_claims
from harness.inputs.statement.rules.declarations import (
    Patterns,
    decimals,
    said_to_be_text,
    seen_as_text,
)
from harness.inputs.statement.rules.legend import implied_rules, legend_readings
from harness.inputs.statement.rules.model import Reading, Rule
from harness.inputs.statement.rules.subjects import SubjectFinder
from harness.inputs.statement.rules.tidying import tidied
from harness.inputs.statement.rules.wording import rules_of
from harness.inputs.statement.sentences import Section, Sentence, sentences_of
from harness.inputs.statement.writing import write_draft

MOST_DESCRIPTION_LETTERS = 10_000
"""Of the Input and Constraints sections together. All of it may have to fit a spec, as comments."""


def draft_from_statement(page: Page, samples: Mapping[str, bytes]) -> str:
    """`samples` maps a name for messages to an input, as a person may have saved it."""
    _check_size(page)
    cleaned = [[*readings(data)][-1].data.decode(errors="replace") for data in samples.values()]
    inputs = [text for text in cleaned if text.strip()]
    sentences = sentences_of(page)
    found = _find_layout(page, sentences, inputs)
    texts = seen_as_text(found.names, found.values)
    read = _read_sentences(page, sentences, found, texts)
    texts |= said_to_be_text(read, found.names, found.values)
    checker = Checker(found, inputs)
    texts = {variable for variable in texts if checker.may_be_text(variable)}

    is_directed = _is_directed(sentences)
    rules = rules_of(read, found.names, texts, is_directed)
    patterns = Patterns(found.names, found.values, read)
    strings = [variable for variable in found.names.variables if variable in texts]
    checker.declarations = [
        *(patterns.loose(variable) for variable in strings),
        *decimals(found.names, found.values, texts, read),
    ]
    for number, variable in enumerate(strings):
        others = list(rules)
        if checker.redeclare(number, patterns.of(variable, others)):
            rules = others
    rules = checker.true_rules(rules)
    rules += checker.true_rules(list(implied_rules(sentences, found.names, texts, rules)))
    rules = [*checker.declarations, *tidied(checker.completed(rules), found.names)]
    skipped = skipped_sentences(found.names.layout)
    unread = [
        " ".join([reading.sentence.written, *reading.remarks])
        for reading in read
        if not reading.is_complete or reading.sentence.number in skipped
    ]
    return write_draft(found.names, rules, unread, len(inputs))


def _check_size(page: Page) -> None:
    size = sum(len(paragraph.text) for paragraph in page.input + page.constraints)
    if not page.input:
        raise UsageError("no Input section was found; copy the statement with its headings")
    if size > MOST_DESCRIPTION_LETTERS:
        raise UsageError(
            f"the Input and Constraints sections have {size:,} characters, and at most "
            f"{MOST_DESCRIPTION_LETTERS:,} are read; is this one problem's statement?"
        )


def _find_layout(page: Page, sentences: Sequence[Sentence], samples: Sequence[str]) -> Fit:
    described = [sentence for sentence in sentences if sentence.section is not Section.LEGEND]
    prose = [sentence for sentence in described if sentence.section is Section.INPUT]
    blocks = [paragraph.text for paragraph in page.input if paragraph.is_format]
    kinds = listed_kinds(sentences)
    layouts = [layout_of_prose(prose, kinds, described)]
    if blocks:
        layouts.insert(0, layout_of_blocks(blocks, kinds))
    fits = []
    for layout in layouts:
        fits.append(best_fit(layout, samples))
        if fits[-1].reads(samples):
            return fits[-1]
    if samples and (found := fit_from_samples(samples, fits[0].names.layout)).reads(samples):
        return found
    raise UsageError("the lines of the input could not be read; name a sample input after it")


def _read_sentences(
    page: Page, sentences: Sequence[Sentence], found: Fit, texts: set
) -> list[Reading]:
    legend = [sentence for sentence in sentences if sentence.section is Section.LEGEND]
    described = sentences[len(legend) :]
    bounded = {base for base, _ in bounded_forms(described)}
    finder = SubjectFinder(found.names, sentences, bounded, texts)
    read = [read_claims(sentence, finder) for sentence in described]
    return [*read, *legend_readings(legend, finder, bounded, bool(page.constraints))]


def _is_directed(sentences: Sequence[Sentence]) -> bool:
    def is_cued(cue: str) -> bool:
        return any(sentence.table.has_cue(cue, sentence.text) for sentence in sentences)

    return is_cued("directed") and not is_cued("undirected")
