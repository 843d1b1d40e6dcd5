"""The entry point: turns a statement into the text of a spec that accepts its samples.

The layout comes first, and the samples choose among its possible readings. Then each sentence is
read for claims about the layout's variables. These become rules, which the samples must obey.

Throughout this package, `texts` is the set of variables that are strings.
"""

from collections.abc import Mapping, Sequence, Set

from harness.errors import UsageError
from harness.inputs.normalize import readings as readings_of_bytes
from harness.inputs.statement.checking import Checker
from harness.inputs.statement.formulas import Reference
from harness.inputs.statement.layouts.finding import find_layout
from harness.inputs.statement.layouts.fitting import Fit
from harness.inputs.statement.layouts.line_contents import bounded_forms
from harness.inputs.statement.layouts.model import Variable, skipped_sentences
from harness.inputs.statement.names import Names
from harness.inputs.statement.page.model import Page
from harness.inputs.statement.rules.claims import read_claims
from harness.inputs.statement.rules.legend import implied_rules, legend_readings
from harness.inputs.statement.rules.model import Reading, Rule
from harness.inputs.statement.rules.partial_lists import drop_partial_claims, whole_matrices
from harness.inputs.statement.rules.patterns import PatternWriter, loose_pattern
from harness.inputs.statement.rules.stated import stated_rules
from harness.inputs.statement.rules.subjects import SubjectFinder
from harness.inputs.statement.rules.tidying import tidied
from harness.inputs.statement.rules.value_types import claimed_as_text, decimals, seen_as_text
from harness.inputs.statement.sentences import Section, Sentence, promises_in, sentences_of
from harness.inputs.statement.writing import write_draft

MOST_DESCRIPTION_LETTERS = 10_000
"""The most characters in the Input and Constraints sections together.

All of that text may have to fit in the spec, as `# not read` comments.
"""
MOST_OTHER_LETTERS = 50_000
"""The most characters in the legend, the Output section and the notes together."""


def draft_from_statement(page: Page, samples: Mapping[str, bytes]) -> str:
    """Returns the drafted spec, or raises `UsageError` if none can be made.

    `samples` maps each name, for messages, to an input's raw bytes.
    """
    _check_size(page)
    # The last reading of a sample is the most normalized one.
    cleaned = {name: [*readings_of_bytes(data)][-1].data for name, data in samples.items()}
    inputs = {name: data.decode(errors="replace") for name, data in cleaned.items() if data.strip()}

    sentences = sentences_of(page)
    fit = find_layout(page, sentences, inputs)

    seen_texts = seen_as_text(fit)
    readings = _read_sentences(sentences, fit, seen_texts)
    fit.names.matrices = whole_matrices(readings, fit.names)

    checker = Checker(fit, list(inputs.values()))
    texts = set(filter(checker.may_be_text, seen_texts | claimed_as_text(readings, fit)))
    rules = _checked_rules(sentences, readings, fit, texts, checker)

    skipped = skipped_sentences(fit.names.layout)
    unread = [
        " ".join([reading.sentence.written, *reading.remarks])
        for reading in readings
        if not reading.is_complete or reading.sentence.number in skipped
    ]
    if sentences:
        unread += promises_in(page.output + page.notes, sentences[0].table)
    return write_draft(fit, rules, list(dict.fromkeys(unread)))


def _check_size(page: Page) -> None:
    if not page.input:
        raise UsageError("no Input section was found; copy the statement with its headings")
    limits = (
        (
            "the Input and Constraints sections have",
            page.input + page.constraints,
            MOST_DESCRIPTION_LETTERS,
        ),
        ("the other sections have", page.legend + page.output + page.notes, MOST_OTHER_LETTERS),
    )
    for sections, paragraphs, most in limits:
        size = sum(len(paragraph.text) for paragraph in paragraphs)
        if size > most:
            raise UsageError(
                f"{sections} {size:,} characters, and at most {most:,} are read; "
                "is this one problem's statement?"
            )


def _read_sentences(sentences: Sequence[Sentence], fit: Fit, texts: Set[Variable]) -> list[Reading]:
    """Returns the claims of the Input and Constraints sections, and then those of the legend."""
    legend = [sentence for sentence in sentences if sentence.section is Section.LEGEND]
    input_sentences = sentences[len(legend) :]
    bounded_names = {base for base, _ in bounded_forms(input_sentences)}
    finder = SubjectFinder(fit.names, sentences, bounded_names, texts)
    readings = [read_claims(sentence, finder) for sentence in input_sentences]
    constraints = [
        reading for reading in readings if reading.sentence.section is Section.CONSTRAINTS
    ]
    readings += legend_readings(legend, finder, bounded_names, constraints)
    for reading in readings:
        drop_partial_claims(reading, fit.names)
        if fit.misfit and _bounds_a_missing_k(reading.sentence, fit.names):
            reading.is_complete = False
    return readings


def _bounds_a_missing_k(sentence: Sentence, names: Names) -> bool:
    """Whether the sentence bounds a `k` that the layout lacks.

    Such a `k` would otherwise pass for a subscript, and its bound would be dropped silently.
    """
    bare_names = {base for base, has_subscript in bounded_forms([sentence]) if not has_subscript}
    return "k" in bare_names and not names.resolve(Reference("k"), sentence.number)


def _checked_rules(
    sentences: Sequence[Sentence],
    readings: Sequence[Reading],
    fit: Fit,
    texts: Set[Variable],
    checker: Checker,
) -> list[Rule]:
    """Returns the declarations, followed by the rules that the samples obey."""
    rules = stated_rules(sentences, readings, fit.names, texts)
    rules = _declare(texts, readings, fit, checker, rules)
    rules = checker.true_rules(rules)
    rules += checker.true_rules(list(implied_rules(sentences, fit.names, texts, rules)))
    return [*checker.declarations, *tidied(checker.completed(rules), fit.names)]


def _declare(
    texts: Set[Variable], readings: Sequence[Reading], fit: Fit, checker: Checker, rules: list[Rule]
) -> list[Rule]:
    """Sets the checker's declarations, and returns the rules that no pattern has absorbed.

    Each string starts with a loose pattern, and gets its stated one only if the samples match that.
    """
    strings = [variable for variable in fit.names.variables if variable in texts]
    loose_patterns = [loose_pattern(variable, fit) for variable in strings]
    checker.declarations = [*loose_patterns, *decimals(readings, fit, texts)]
    for number, variable in enumerate(strings):
        writer = PatternWriter(variable, fit, readings, rules)
        if checker.redeclare(number, writer.pattern(checker.declarations)):
            rules = writer.rules
    return rules
