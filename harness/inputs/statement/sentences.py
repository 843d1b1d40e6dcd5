"""Splits a statement's paragraphs into sentences, each of which is cut into stock phrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from harness.inputs.statement.normalizing import IN_QUOTES, MARKED, normalized
from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.phrases.table import Phrase, Table, table_of

# Bounds in brackets after a stop still belong to the sentence before it.
_STOPS = (
    r"[.!?](?=\s+(?!\$?\(|\s)|\s*$)",
    r"(?<=다)\.(?!\s*\$?\()",  # The end of a Korean sentence, even without a space after it.
    r"(?<=\$)\.(?=[A-Z])",  # After a formula, likewise.
    r"[.:]-(?= - )",  # A list within a list, as some copies of AtCoder's pages have it.
)
_PIECE = re.compile(rf"{MARKED}|{IN_QUOTES}|[()]|(?P<stop>{'|'.join(_STOPS)})")
_ABBREVIATION = r"\b(?:i\. ?e|e\. ?g|etc|resp|vs|Mr|Mrs|Dr|i|e)\.$|\.\s?\.$"
_LONGEST_ABBREVIATION = 8
"""How many characters up to a full stop are searched for an abbreviation."""
_NEXT_SENTENCE = re.compile(r"\s+[A-Z가-힣]")
_BOUNDS_AFTER_A_STOP = re.compile(r"\.\s*\$?\(")


class Section(Enum):
    """Where in a statement a sentence stands."""

    LEGEND = auto()
    INPUT = auto()
    CONSTRAINTS = auto()


@dataclass(frozen=True, eq=False)
class Sentence:
    """One sentence, or one item of a list."""

    written: str
    """The text as the page has it."""
    section: Section
    number: int
    """Its index in the list that `sentences_of` returns."""
    starts_paragraph: bool
    table: Table

    @cached_property
    def text(self) -> str:
        """The normalized text, which the phrase tables are matched against."""
        return normalized(self.written)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return self.table.scan(self.text)

    @property
    def names_come_last(self) -> bool:
        return self.table.names_come_last

    def has_cue(self, cue: str) -> bool:
        """Whether a row of the table's group `== cue NAME` matches anywhere in the sentence."""
        return self.table.has_cue(cue, self.text)


def any_has_cue(sentences: Iterable[Sentence], cue: str) -> bool:
    return any(sentence.has_cue(cue) for sentence in sentences)


def sentences_of(page: Page) -> list[Sentence]:
    """Returns the sentences of the legend, the input and the constraints, in that order."""
    described = " ".join(paragraph.text for paragraph in page.input + page.constraints)
    language = "korean" if re.search("[가-힣]", described) else "english"
    table = table_of(language)
    sections = {
        Section.LEGEND: page.legend,
        Section.INPUT: page.input,
        Section.CONSTRAINTS: page.constraints,
    }

    sentences: list[Sentence] = []
    for section, paragraphs in sections.items():
        for text, starts_paragraph in _texts(paragraphs):
            sentence = Sentence(text, section, len(sentences), starts_paragraph, table)
            sentences.append(sentence)
            # The rest of the section describes another input, such as that of Codeforces's hacks.
            # Only the sentence that announces it is kept, and the draft quotes it as not read.
            if section is Section.INPUT and starts_paragraph and sentence.has_cue("other_format"):
                break
    return sentences


def promises_in(paragraphs: Iterable[Paragraph], table: Table) -> list[str]:
    """Returns the sentences that guarantee something, as an Output section or a note may."""
    return [text for text, _ in _texts(paragraphs) if table.has_cue("promise", text)]


def _texts(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[str, bool]]:
    """Yields each sentence outside format blocks, and whether it starts its paragraph."""
    for paragraph in paragraphs:
        if not paragraph.is_format:
            for number, text in enumerate(_split(paragraph.text)):
                yield text.removeprefix("- "), number == 0


def _split(text: str) -> Iterator[str]:
    """Splits a paragraph into sentences, but never inside a formula, quotes or brackets."""
    start = depth = 0
    for found in _PIECE.finditer(text):
        if found[0] == "(":
            depth += 1
        elif found[0] == ")":
            depth = max(0, depth - 1)
        if depth == 0 and _ends_a_sentence(found, start):
            yield text[start : found.end()].strip()
            start = found.end()
    if rest := text[start:].strip():
        yield rest


def _ends_a_sentence(found: re.Match[str], start: int) -> bool:
    text, end = found.string, found.end()
    if found["stop"]:
        before = text[max(start, end - _LONGEST_ABBREVIATION) : end]
        return not re.search(_ABBREVIATION, before) and not text.startswith(" .", end)
    # In "... an integer n. (1 <= n <= 9) The next line", the bracket ends the sentence.
    if not found[0].endswith((")", ")$")) or not _NEXT_SENTENCE.match(text, end):
        return False
    return _BOUNDS_AFTER_A_STOP.search(text, start, end) is not None
