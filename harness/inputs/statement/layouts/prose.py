"""Reads the lines of an input from prose: "the first line contains", "첫째 줄에"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from harness.inputs.statement.formulas import is_integer, plus, references, same
from harness.inputs.statement.layouts.line_contents import Group, bounded_forms, groups_in
from harness.inputs.statement.layouts.line_options import Context, line_options
from harness.inputs.statement.layouts.model import (
    Layout,
    Line,
    OneOf,
    Part,
    Position,
    Repeat,
    Skipped,
    Variable,
    either,
    lines_of,
)
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.sentences import Sentence

HEADS = (Meaning.LINE, Meaning.LINES, Meaning.EACH_LINE, Meaning.KIND, Meaning.IN_BLOCK)
"""The phrases that say which line the words after them are about."""
_BEFORE_A_HEAD = (Meaning.SIGN, Meaning.AND, Meaning.MORE, Meaning.RESTATEMENT, *HEADS)


@dataclass
class _Lines:
    """One line, or `rows` lines that are alike."""

    at: Position
    rows: str = ""
    groups: list[Group] = field(default_factory=list)
    kinds: dict[str, list[Group]] = field(default_factory=dict)

    @property
    def is_named(self) -> bool:
        return any(group.names for group in self.groups)


@dataclass
class _Block:
    """Tests, or other rounds of several lines. It lasts to the end of the input."""

    at: Position
    count: str
    """Empty for the latest number before it."""
    is_tests: bool


def layout_of_prose(
    sentences: Sequence[Sentence], kinds: Sequence[Line], bounds: Sequence[Sentence]
) -> Layout:
    """`kinds` are the kinds of query that the statement lists, and `bounds` what may bound a name."""
    outline = _Outline()
    listing = {variable.at.sentence for line in kinds for variable in line.variables}
    for sentence in sentences:
        if sentence.number not in listing and not sentence.table.has_cue("sentinel", sentence.text):
            outline.read(sentence)
    if not outline.parts and sentences:
        outline.read_as_one_line(sentences[0])
    layout = _Builder(kinds, bounded_forms(bounds)).layout(outline.parts)
    return _with_uncounted_tests(layout, outline, sentences)


def _with_uncounted_tests(
    layout: Layout, outline: "_Outline", sentences: Sequence[Sentence]
) -> Layout:
    """Tests may go on to a line of zeros, or to the end of the input."""

    def is_cued(cue: str) -> bool:
        return any(sentence.table.has_cue(cue, sentence.text) for sentence in sentences)

    first = outline.parts[0] if outline.parts else None
    if not isinstance(first, _Lines) or any(isinstance(part, _Block) for part in outline.parts):
        return layout
    if is_cued("sentinel"):
        width = sum(len(group.names) for group in first.groups) or 1
        ends = [" ".join(["0"] * width), "0", " ".join(["-1"] * width), "0 0", "0 0 0"]
    elif is_cued("until_end"):
        ends = ["end"]
    else:
        return layout
    repeats = [(Repeat(f"until {end}", layout, is_tests=True),) for end in dict.fromkeys(ends)]
    return either([*repeats, layout])


def heads_of(sentence: Sentence) -> list[int]:
    """Where its clauses on lines start. "The numbers in the first line" starts none."""
    heads = []
    may_start = True
    depth = 0
    for number, phrase in enumerate(sentence.phrases):
        depth += (phrase.text == "(") - (phrase.text == ")")
        # "The first line of each test" has two.
        if phrase.meaning in HEADS and depth <= 0 and (may_start or sentence.table.names_come_last):
            heads.append(number)
        if phrase.meaning is not Meaning.FILLER:
            is_dash = phrase.meaning is Meaning.DESCRIPTION and phrase.value != "meaning"
            may_start = phrase.meaning in _BEFORE_A_HEAD or is_dash
    return heads


class _Outline:
    """The lines that the sentences speak of, in order."""

    def __init__(self) -> None:
        self.parts: list[_Lines | _Block] = []
        self._known: set[str] = set()

    def read(self, sentence: Sentence) -> None:
        heads = heads_of(sentence)
        ends = [*heads, len(sentence.phrases)]
        self._read_without_head(sentence, ends[0], has_heads=bool(heads))
        for start, end in zip(heads, ends[1:], strict=True):
            head, at = sentence.phrases[start], Position(sentence.number, start)
            groups = groups_in(sentence, start + 1, end, self._known)
            self._read_clause(head, at, groups)
            self._open_tests(sentence.phrases[start:end], at)

    def read_as_one_line(self, sentence: Sentence) -> None:
        groups = groups_in(sentence, 0, len(sentence.phrases), set())
        if groups:
            self.parts.append(_Lines(Position(sentence.number, 0), groups=groups))

    @property
    def _last(self) -> _Lines | None:
        return self.parts[-1] if self.parts and isinstance(self.parts[-1], _Lines) else None

    @property
    def _block(self) -> _Block | None:
        return next((part for part in reversed(self.parts) if isinstance(part, _Block)), None)

    def _read_without_head(self, sentence: Sentence, end: int, has_heads: bool) -> None:
        """Such words may still name the values of the line before."""
        phrases, last = sentence.phrases[:end], self._last
        groups = groups_in(sentence, 0, end, self._known)
        at = Position(sentence.number, 0)
        is_declared = any(group.names and (group.noun or group.count) for group in groups)
        if last and phrases and phrases[0].meaning is Meaning.MORE and is_declared:
            self._add(last, groups)
        elif last and not last.is_named:
            self._name(last, groups)
        elif not last and is_declared and not has_heads:
            self.parts.append(_Lines(at))
            self._add(self.parts[-1], groups)
        if last:
            self._open_tests(phrases, at)

    def _read_clause(self, head: Phrase, at: Position, groups: list[Group]) -> None:
        last, block = self._last, self._block
        if head.meaning is Meaning.IN_BLOCK:
            # In "the first line of each test", the block opens before that line.
            is_of_a_line = last and last.at == (at.sentence, at.phrase - 1) and not last.groups
            own = [self.parts.pop()] if is_of_a_line else []
            self._enter_block(at, is_tests=head.value == "tests")
            self.parts += own
            if own and self._last:
                self._add(self._last, groups)
            elif groups and self._last and not self._last.is_named:
                self._name(self._last, groups)
            elif groups and not self._last:
                self.parts.append(lines := _Lines(at))
                self._add(lines, groups)
        elif head.meaning is Meaning.KIND:
            if last and last.rows and any(group.names for group in groups):
                last.kinds.setdefault(head.value, groups)
        elif head.meaning is Meaning.EACH_LINE and last:
            if not last.is_named:
                self._name(last, groups)
        elif head.meaning is Meaning.LINES and block and not last and self._counts(head, block):
            if any(group.count or group.names for group in groups):
                self.parts.append(lines := _Lines(at))
                self._add(lines, groups)
        elif (
            head.meaning is Meaning.LINES
            and last
            and same(last.rows, head.value)
            and not last.groups
        ):
            self._add(last, groups)
        elif groups or head.meaning is not Meaning.EACH_LINE:
            rows = plus(head.value, 0) if head.meaning is Meaning.LINES else ""
            self.parts.append(lines := _Lines(at, "" if rows == "1" else rows))
            self._add(lines, groups)

    def _counts(self, head: Phrase, block: _Block) -> bool:
        """Whether these are the block's own lines, as in "the next 2t lines hold the tests"."""
        return any(same(one.base[-1:], block.count) for one in references(head.value)) or same(
            head.value, block.count
        )

    def _add(self, lines: _Lines, groups: list[Group]) -> None:
        lines.groups += groups
        for group in groups:
            mentions = group.names or group.described
            self._known |= {mention.run.name.base for mention in mentions}

    def _name(self, lines: _Lines, groups: list[Group]) -> None:
        """Takes what a later clause says of lines that have no names yet."""
        telling = [g for g in groups if g.names or g.described or (g.count and g.noun)]
        if not telling:
            return
        if not any(group.count or group.noun == "text" for group in lines.groups):
            lines.groups = []
            self._add(lines, telling)
            return
        for group in telling:
            lines.groups[-1].described += group.names + group.described

    def _open_tests(self, phrases: Sequence[Phrase], at: Position) -> None:
        is_first_line = len(self.parts) == 1 and self._last and not self._last.rows
        if is_first_line and any(phrase.meaning is Meaning.TESTS for phrase in phrases):
            self.parts.append(_Block(at, self._latest_number(), is_tests=True))

    def _enter_block(self, at: Position, is_tests: bool) -> None:
        last, block = self._last, self._block
        if block and (is_tests or not last or not last.rows or last.groups):
            return
        if last and last.rows and not last.groups and not is_integer(last.rows):
            # "The next 2q lines describe the queries" has announced the block.
            count = re.sub(r"^\d+[ *]*", "", last.rows)
            self.parts[-1] = _Block(at, count, is_tests or len(self.parts) == 2)
        elif last and not last.rows:
            self.parts.append(_Block(at, self._latest_number(), is_tests or len(self.parts) == 1))

    def _latest_number(self) -> str:
        groups = self._last.groups if self._last else []
        mentions = [mention for group in groups for mention in group.names or group.described]
        bases = [mention.run.name.base for mention in mentions]
        return next(
            (base for base in bases if base.lower() in ("t", "q")), bases[0] if bases else ""
        )


class _Builder:
    """Turns an outline into a layout."""

    def __init__(self, kinds: Sequence[Line], bounded: set[tuple[str, bool]]) -> None:
        self._kinds = kinds
        self._bounded = bounded
        self._sizes: list[str] = []

    def layout(self, outline: Sequence[_Lines | _Block]) -> Layout:
        parts: list[Part] = []
        tables = [part for part in outline if isinstance(part, _Lines) and part.rows]
        queries = (tables or outline)[-1] if outline else None
        for number, part in enumerate(outline):
            if isinstance(part, _Lines):
                parts += self._lines(part, is_last=part is queries)
                continue
            count = part.count
            if not count:
                parts[-1:] = [Line((Variable(count := "tests", part.at),))]
            self._sizes = [size for size in self._sizes if size != count]
            body = self.layout(outline[number + 1 :] or [_Lines(part.at)])
            return (*parts, *either([(Repeat(count, body, part.is_tests),), body]))
        return tuple(parts)

    def _lines(self, lines: _Lines, is_last: bool) -> Layout:
        if lines.rows == "?":
            counts = [*self._sizes[:2], *(f"{size} - 1" for size in self._sizes[:1]), "until end"]
            return either([self._lines(replace(lines, rows=count), is_last) for count in counts])
        self._use(lines.rows)
        sizes = [*self._sizes, *(f"{size} - 1" for size in self._sizes[:1])]
        if not lines.rows or lines.groups:
            sizes = sizes[: len(self._sizes) + bool(not lines.is_named and not lines.groups)]
        context = Context(lines.at, lines.rows, sizes, self._bounded)
        options = line_options(lines.groups, context)
        # A sentence may only seem to add a line, and the samples then show that.
        options.append((Skipped(lines.at.sentence),))
        kinds = list(self._described_kinds(lines, context))
        if len(kinds) < 2:
            kinds = list(self._kinds) if is_last else []
        if kinds:
            queries = (
                (Repeat(lines.rows, (OneOf(tuple(kinds)),)),)
                if lines.rows
                else (OneOf(tuple(kinds)),)
            )
            is_plain = sum(len(group.names) for group in lines.groups) > 1 and not lines.kinds
            options.insert(int(is_plain or not lines.rows), queries)
        for line, *_ in lines_of(options[0] if not lines.rows else ()):
            singles = [v for v in line.variables if v.is_named and not v.count and not v.is_text]
            self._sizes[:0] = ["".join((v.base, *v.fixed)) for v in singles]
            for variable in line.variables:
                self._use(variable.count)
        return either(options)

    def _use(self, count: str) -> None:
        """A number that counts one thing is less likely to count the next."""
        self._sizes.sort(key=lambda size: size == count)

    def _described_kinds(self, lines: _Lines, context: Context) -> Iterator[Line]:
        for key, groups in lines.kinds.items():
            repeat = line_options(groups, context)[0][0]
            line = next(lines_of((repeat,)))[0]
            own = [v for v in line.variables if v.is_named and v.base.lower() not in ("t", "type")]
            yield Line((key, *own))
