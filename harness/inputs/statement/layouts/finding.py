"""Finds the input's layout: from the format block, else the prose, else the samples alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.errors import UsageError
from harness.inputs.statement.layouts.fitting import Fit, Samples, best_fit
from harness.inputs.statement.layouts.format_block import layout_of_blocks
from harness.inputs.statement.layouts.from_samples import fit_from_samples
from harness.inputs.statement.layouts.line_contents import bounded_forms
from harness.inputs.statement.layouts.model import Layout
from harness.inputs.statement.layouts.outline import heads_of
from harness.inputs.statement.layouts.prose import layout_of_prose
from harness.inputs.statement.layouts.query_kinds import listed_kinds
from harness.inputs.statement.page.model import Page
from harness.inputs.statement.sentences import Section, Sentence

MOST_LINES = 80
"""The most lines that a format block may show, or the prose mention. Each adds choices to try."""


def find_layout(page: Page, sentences: Sequence[Sentence], samples: Samples) -> Fit:
    """Returns the first layout that reads every sample, or raises `UsageError`."""
    fits = []
    for layout in _described_layouts(page, sentences, samples):
        fits.append(best_fit(layout, samples))
        if fits[-1].reads(samples):
            return fits[-1]
    if not samples:
        raise UsageError("the lines of the input could not be read; name a sample input after it")
    fit = fit_from_samples(samples, fits[0].names.layout)
    if not fit.reads(samples):
        raise UsageError("no layout reads all of its samples; check that each is a whole input")
    return replace(fit, misfit=fits[0].misfit)


def _described_layouts(
    page: Page, sentences: Sequence[Sentence], samples: Samples
) -> Iterator[Layout]:
    """Yields the layout of the format blocks, if there are any, and then that of the prose."""
    query_kinds = listed_kinds(sentences)
    if blocks := [paragraph.text for paragraph in page.input if paragraph.is_format]:
        _check_lines(sum(block.count("\n") + 1 for block in blocks))
        yield layout_of_blocks(blocks, query_kinds, set(" ".join(samples.values()).split()))

    input_sentences = [sentence for sentence in sentences if sentence.section is not Section.LEGEND]
    prose = [sentence for sentence in input_sentences if sentence.section is Section.INPUT]
    _check_lines(sum(len(heads_of(sentence)) for sentence in prose))
    yield layout_of_prose(prose, query_kinds, bounded_forms(input_sentences))


def _check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise UsageError(
            f"the Input section speaks of {count:,} lines, and at most {MOST_LINES} are read; "
            "is this one problem's statement?"
        )
