"""A statement's paragraphs as sentences, each cut into stock phrases."""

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
    r"(?<=다)\.(?!\s*\$?\()",
    r"(?<=\$)\.(?=[A-Z])",
    r"[.:]-(?= - )",  # A list within a list, as some copies of AtCoder's pages have it.
)
_PIECE = re.compile(rf"{MARKED}|{IN_QUOTES}|[()]|(?P<stop>{'|'.join(_STOPS)})")
_ABBREVIATION = r"\b(?:i\. ?e|e\. ?g|etc|resp|vs|Mr|Mrs|Dr|i|e)\.$|\.\s?\.$"
_LONGEST_ABBREVIATION = 8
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
    section: Section
    number: int
    starts_paragraph: bool
    table: Table

    @cached_property
    def text(self) -> str:
        return normalized(self.written)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return self.table.scan(self.text)

    @property
    def names_come_last(self) -> bool:
        return self.table.names_come_last

    def has_cue(self, cue: str) -> bool:
        return self.table.has_cue(cue, self.text)


def any_has_cue(sentences: Iterable[Sentence], cue: str) -> bool:
    return any(sentence.has_cue(cue) for sentence in sentences)


def sentences_of(page: Page) -> list[Sentence]:
    """Those of the legend, the input and the constraints, in that order."""
    described = " ".join(paragraph.text for paragraph in page.input + page.constraints)
    table = table_of("korean" if re.search("[가-힣]", described) else "english")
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
            # What follows is the format of hacks. The sentence that says so shows as not read.
            if section is Section.INPUT and starts_paragraph and sentence.has_cue("other_format"):
                break
    return sentences


def promises_in(paragraphs: Iterable[Paragraph], table: Table) -> list[str]:
    """The sentences that guarantee something, as an Output section or a note may."""
    return [text for text, _ in _texts(paragraphs) if table.has_cue("promise", text)]


def _texts(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[str, bool]]:
    for paragraph in paragraphs:
        if not paragraph.is_format:
            for number, text in enumerate(_split(paragraph.text)):
                yield text.removeprefix("- "), number == 0


def _split(text: str) -> Iterator[str]:
    """Sentences end outside formulas, quotes and brackets."""
    start = depth = 0
    for found in _PIECE.finditer(text):
        depth = max(0, depth + (found[0] == "(") - (found[0] == ")"))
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
    if not found[0].endswith((")", ")$")) or not _NEXT_SENTENCE.match(text, end):
        return False
    return _BOUNDS_AFTER_A_STOP.search(text, start, end) is not None
