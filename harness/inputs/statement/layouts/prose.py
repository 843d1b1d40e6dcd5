"""Builds a layout, with open choices, from the sentences of the Input section."""

from collections.abc import Sequence, Set
from dataclasses import replace

from harness.inputs.statement.layouts.group_values import Context
from harness.inputs.statement.layouts.line_options import line_options
from harness.inputs.statement.layouts.model import (
    Layout,
    Line,
    OneOf,
    Part,
    Repeat,
    Skipped,
    Variable,
    either,
    lines_of,
)
from harness.inputs.statement.layouts.outline import Block, Lines, Outline, outline_of
from harness.inputs.statement.sentences import Sentence, any_has_cue

_NAMES_OF_A_KIND = ("t", "type")
"""Names for the first number of a query, which the kind's key replaces."""


def layout_of_prose(
    sentences: Sequence[Sentence], kinds: Sequence[Line], bounded: Set[tuple[str, bool]]
) -> Layout:
    """Returns the layout that the sentences describe.

    `kinds` are the kinds of query that the statement lists, and `bounded` is from `bounded_forms`.
    """
    query_sentences = {variable.at.sentence for line in kinds for variable in line.variables}
    line_sentences = [
        sentence
        for sentence in sentences
        if sentence.number not in query_sentences and not sentence.has_cue("sentinel")
    ]
    outline = outline_of(line_sentences)
    layout = _Builder(outline, kinds, bounded).layout(outline)
    ends = _ends_of_tests(outline, sentences)
    return either([*((Repeat(f"until {end}", layout, is_tests=True),) for end in ends), layout])


def _ends_of_tests(outline: Outline, sentences: Sequence[Sentence]) -> list[str]:
    """Returns the possible ends of uncounted tests: a line such as "0 0", or "end" for EOF."""
    lines = [part for part in outline if isinstance(part, Lines)]
    if not lines or len(lines) < len(outline):
        return []
    if any_has_cue(sentences, "sentinel"):
        width = sum(len(group.names) for group in lines[0].groups) or 1
        ends = [" ".join(["0"] * width), "0", " ".join(["-1"] * width), "0 0", "0 0 0"]
        return list(dict.fromkeys(ends))
    if not any_has_cue(sentences, "until_end"):
        return []
    return ["end"]


class _Builder:
    """Turns an outline into a layout."""

    def __init__(
        self, outline: Outline, kinds: Sequence[Line], bounded: Set[tuple[str, bool]]
    ) -> None:
        self._listed_kinds = kinds
        self._bounded = bounded
        self._sizes: list[str] = []
        """The names so far that could be counts, the likeliest first."""

        # The listed kinds of query belong to the last table, or else to the last line.
        tables = [part for part in outline if isinstance(part, Lines) and part.rows]
        candidates = tables or outline
        self._queries_at = candidates[-1].at if candidates else None

    def layout(self, outline: Outline) -> Layout:
        parts: list[Part] = []
        for number, part in enumerate(outline):
            if isinstance(part, Block):
                return self._with_block(parts, part, outline[number + 1 :])
            parts += self._lines(part)
        return tuple(parts)

    def _with_block(self, before: list[Part], block: Block, inside: Outline) -> Layout:
        """Returns the parts before a block, followed by the block as a repeat or without one."""
        count = block.count
        if not count:
            count = "tests"
            before = [*before[:-1], Line((Variable(count, block.at),))]
        self._sizes = [size for size in self._sizes if size != count]
        body = self.layout(inside or [Lines(block.at)])
        # "In each test" may only mean the whole input.
        if inside:
            without_rounds = body
        else:
            without_rounds = (Skipped(block.at.sentence),)
        return (*before, *either([(Repeat(count, body, block.is_tests),), without_rounds]))

    def _lines(self, lines: Lines) -> Layout:
        """Returns the choice of all the layouts that these lines could be."""
        one_fewer = [f"{size} - 1" for size in self._sizes[:1]]
        if lines.rows == "?":
            counts = [*self._sizes[:2], *one_fewer, "until end"]
            return either([self._lines(replace(lines, rows=count)) for count in counts])

        self._note_use(lines.rows)
        sizes = list(self._sizes)
        if not lines.groups:
            sizes += one_fewer
        context = Context(lines.at, lines.rows, sizes, self._bounded)
        # A sentence may only seem to add a line, and the samples then show that.
        options = [*line_options(lines.groups, context), (Skipped(lines.at.sentence),)]
        if kinds := self._kinds(lines, context):
            has_names = sum(len(group.names) for group in lines.groups) > 1 and not lines.kinds
            if lines.rows:
                # If the sentence names the line's values itself, that reading stays the likeliest.
                rank = 1 if has_names else 0
                options.insert(rank, (Repeat(lines.rows, (OneOf(kinds),)),))
            else:
                options.insert(1, (OneOf(kinds),))
        if not lines.rows:
            self._note_sizes(options[0])
        return either(options)

    def _kinds(self, lines: Lines, context: Context) -> tuple[Line, ...]:
        """Returns the kinds of query that the lines' own sentences describe, or else the listed."""
        if len(lines.kinds) < 2:
            if lines.at != self._queries_at:
                return ()
            return tuple(self._listed_kinds)
        kinds = []
        for key, groups in lines.kinds.items():
            likeliest_layout = line_options(groups, context)[0]
            line, _, _ = next(lines_of(likeliest_layout))
            named = [variable for variable in line.variables if variable.is_named]
            values = [
                variable for variable in named if variable.base.lower() not in _NAMES_OF_A_KIND
            ]
            kinds.append(Line((key, *values)))
        return tuple(kinds)

    def _note_sizes(self, layout: Layout) -> None:
        """Puts the layout's single numbers at the front of the possible counts."""
        for line, *_ in lines_of(layout):
            numbers = [
                variable
                for variable in line.variables
                if not variable.count and not variable.is_text
            ]
            new_sizes = [variable.spelling for variable in numbers if variable.is_named]
            self._sizes = new_sizes + self._sizes
            for variable in line.variables:
                self._note_use(variable.count)

    def _note_use(self, count: str) -> None:
        """Moves a count to the back: one that counts something is less likely to count more."""
        self._sizes.sort(key=lambda size: size == count)  # A stable sort, with False first.
