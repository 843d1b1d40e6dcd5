"""Lists the lines that a statement's sentences speak of, in order: "the first line", "첫째 줄".

A "head" is a phrase that names a line. The clause from it to the next head says what that line
holds, and line_contents.py reads that.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.inputs.statement.formulas import is_integer, plus, references, same
from harness.inputs.statement.layouts.line_contents import Group, groups_in
from harness.inputs.statement.layouts.model import Position
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.sentences import Sentence

HEADS = (Meaning.LINE, Meaning.LINES, Meaning.EACH_LINE, Meaning.KIND, Meaning.IN_BLOCK)
"""The meanings of the phrases that say which line the following words are about."""
_BEFORE_A_HEAD = (Meaning.SIGN, Meaning.AND, Meaning.MORE, Meaning.RESTATEMENT, *HEADS)


@dataclass
class Lines:
    """One line, or `rows` lines of the same form."""

    at: Position
    rows: str = ""
    """The number of lines as a formula. It is "" for one, and "?" if the statement does not say."""
    groups: list[Group] = field(default_factory=list)
    kinds: dict[str, list[Group]] = field(default_factory=dict)
    """For kinds of query: the groups that follow each first number."""

    @property
    def is_named(self) -> bool:
        return any(group.names for group in self.groups)


@dataclass
class Block:
    """Opens a repeat of several lines, such as the tests.

    It holds all later parts of the outline.
    """

    at: Position
    count: str
    """The name of the number of rounds, or "" if the statement gives it none."""
    is_tests: bool


Outline = Sequence[Lines | Block]


def outline_of(sentences: Sequence[Sentence]) -> Outline:
    reader = _OutlineReader()
    for sentence in sentences:
        reader.read(sentence)
    if reader.parts or not sentences:
        return reader.parts

    # A short Input section may name its values, and never say "line".
    first = sentences[0]
    groups = groups_in(first, 0, len(first.phrases), set())
    if not groups:
        return []
    return [Lines(Position(first.number, 0), groups=groups)]


def heads_of(sentence: Sentence) -> list[int]:
    """Returns the indices of the phrases that start a clause about a line.

    The "first line" of "the numbers in the first line" starts none.
    """
    heads = []
    may_start = True
    open_brackets = 0
    for number, phrase in enumerate(sentence.phrases):
        open_brackets += phrase.bracket_step
        is_in_place = open_brackets <= 0 and (may_start or sentence.names_come_last)
        if phrase.meaning in HEADS and is_in_place:
            heads.append(number)
        if phrase.meaning is Meaning.DESCRIPTION:
            may_start = not phrase.defines
        elif phrase.meaning is not Meaning.FILLER:
            may_start = phrase.meaning in _BEFORE_A_HEAD
    return heads


class _OutlineReader:
    def __init__(self) -> None:
        self.parts: list[Lines | Block] = []
        self._known_names: set[str] = set()

    @property
    def _last_lines(self) -> Lines | None:
        """The latest lines, or None at the start of the input or of a block."""
        if self.parts and isinstance(self.parts[-1], Lines):
            return self.parts[-1]
        return None

    @property
    def _block(self) -> Block | None:
        return next((part for part in reversed(self.parts) if isinstance(part, Block)), None)

    def read(self, sentence: Sentence) -> None:
        heads = heads_of(sentence)
        ends = [*heads, len(sentence.phrases)]
        self._read_before_heads(sentence, ends[0])
        for start, end in zip(heads, ends[1:], strict=True):
            at = Position(sentence.number, start)
            groups = groups_in(sentence, start + 1, end, self._known_names)
            self._read_clause(sentence.phrases[start], at, groups)
            self._open_tests(sentence.phrases[start:end], at)

    def _read_before_heads(self, sentence: Sentence, end: int) -> None:
        """Reads the words before a sentence's first head, which may continue the previous line."""
        phrases = sentence.phrases[:end]
        last = self._last_lines
        at = Position(sentence.number, 0)
        groups = groups_in(sentence, 0, end, self._known_names)
        introduces = any(group.names and (group.noun or group.count) for group in groups)
        if not last:
            if introduces and end == len(sentence.phrases):
                self._add_lines(at, groups)
            return
        if introduces and phrases[0].meaning is Meaning.MORE:
            self._extend(last, groups)
        elif not last.is_named:
            self._supply_names(last, groups)
        self._open_tests(phrases, at)

    def _read_clause(self, head: Phrase, at: Position, groups: list[Group]) -> None:
        last = self._last_lines
        if head.meaning is Meaning.IN_BLOCK:
            self._read_in_block(at, groups, is_tests=head.value == "tests")
        elif head.meaning is Meaning.LINES:
            rows = plus(head.value, 0)  # Adding 0 folds the formula's constants.
            self._read_lines(at, groups, rows)
        elif head.meaning is Meaning.KIND:
            if last and last.rows and any(group.names for group in groups):
                last.kinds.setdefault(head.value, groups)
        elif head.meaning is Meaning.EACH_LINE and last:
            if not last.is_named:
                self._supply_names(last, groups)
        elif head.meaning is Meaning.LINE or groups:
            self._add_lines(at, groups)

    def _read_lines(self, at: Position, groups: list[Group], rows: str) -> None:
        last, block = self._last_lines, self._block
        if block and not last and _counts_rounds(rows, block):
            # "The next 2t lines hold the tests" adds no line, unless it says what one holds.
            if any(group.count or group.names for group in groups):
                self._add_lines(at, groups)
        elif last and same(last.rows, rows) and not last.groups:
            self._extend(last, groups)
        elif rows == "1":
            self._add_lines(at, groups)
        else:
            self._add_lines(at, groups, rows)

    def _read_in_block(self, at: Position, groups: list[Group], is_tests: bool) -> None:
        line = self._last_lines
        if line and line.at == (at.sentence, at.phrase - 1) and not line.groups:
            # In "the first line of each test", the block opens before that line.
            self.parts.pop()
            self._enter_block(at, is_tests)
            self.parts.append(line)
            self._extend(line, groups)
            return
        self._enter_block(at, is_tests)
        if groups and not self._last_lines:
            self._add_lines(at, groups)
        elif self._last_lines and not self._last_lines.is_named:
            self._supply_names(self._last_lines, groups)

    def _add_lines(self, at: Position, groups: list[Group], rows: str = "") -> None:
        lines = Lines(at, rows)
        self.parts.append(lines)
        self._extend(lines, groups)

    def _extend(self, lines: Lines, groups: list[Group]) -> None:
        lines.groups += groups
        for group in groups:
            self._known_names |= {
                mention.base for mention in group.names or group.description_names
            }

    def _supply_names(self, lines: Lines, groups: list[Group]) -> None:
        """Applies a later clause's groups to lines that have no names yet."""
        informative_groups = [
            group
            for group in groups
            if group.names or group.description_names or (group.count and group.noun)
        ]
        if any(group.count or group.noun == "text" for group in lines.groups):
            for group in informative_groups:
                lines.groups[-1].description_names += group.names + group.description_names
        elif informative_groups:
            lines.groups = []
            self._extend(lines, informative_groups)

    def _open_tests(self, phrases: Sequence[Phrase], at: Position) -> None:
        """Opens the block of tests, if the phrases mention tests right after the first line."""
        last = self._last_lines
        is_first_line = last and len(self.parts) == 1 and not last.rows
        if last and is_first_line and any(phrase.meaning is Meaning.TESTS for phrase in phrases):
            self.parts.append(Block(at, _count_of_rounds(last), is_tests=True))

    def _enter_block(self, at: Position, is_tests: bool) -> None:
        last = self._last_lines
        if not last or (self._block and is_tests):
            return
        # A block that follows the first line directly is taken to hold the tests.
        if last.rows and not last.groups and not is_integer(last.rows):
            # "The next 2q lines describe the queries" has announced the block.
            count = re.sub(r"^\d+[ *]*", "", last.rows)
            self.parts[-1] = Block(at, count, is_tests or len(self.parts) == 2)
        elif not last.rows and not self._block:
            self.parts.append(Block(at, _count_of_rounds(last), is_tests or len(self.parts) == 1))


def _counts_rounds(rows: str, block: Block) -> bool:
    """Whether a number of rows is, or uses, the block's count."""
    names = [reference.base for reference in references(rows)]
    return any(same(name, block.count) for name in (rows, *names))


def _count_of_rounds(line: Lines) -> str:
    """Returns the name on the line that is likeliest to count tests or queries, or ""."""
    names = [
        mention.base for group in line.groups for mention in group.names or group.description_names
    ]
    usual_names = [name for name in names if name.lower() in ("t", "q")]
    if usual_names:
        return usual_names[0]
    if names:
        return names[0]
    return ""
