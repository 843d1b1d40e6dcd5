"""Sorts the blocks of a statement into its sections."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from harness.inputs.statement.page.blocks import Block, Kind, unmarked
from harness.inputs.statement.page.headings import SAMPLES, Section, is_head_line, section_named
from harness.inputs.statement.page.inline import upright
from harness.inputs.statement.page.lines import cut_lines

_LONGEST_TITLE = 80
"""A longer block is not taken for a title or a menu entry."""

_OPENS_THE_INPUT = re.compile(r"(?:The i|I)nput is given from Standard Input")


@dataclass
class Sections:
    blocks: dict[Section, list[Block]] = field(default_factory=lambda: defaultdict(list))
    samples: list[str] = field(default_factory=list)
    has_more: bool = False
    """Whether another statement follows this one in the text."""


def split_sections(blocks: list[Block]) -> Sections:
    splitter = _Splitter()
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if splitter.starts_another(block):
            splitter.sections.has_more = True
            break
        splitter.read(block, following)
    splitter.split_preamble()
    splitter.blocks[Section.HEAD] += splitter.late_limits
    return splitter.sections


class _Splitter:
    """A state machine that is fed the blocks in order. `current` is the section that it is in."""

    def __init__(self) -> None:
        self.sections = Sections()
        self.blocks = self.sections.blocks
        self.current = Section.HEAD
        self.seen: set[Section] = set()
        """The sections whose headings have been read."""
        self.late_limits: list[Block] = []
        self.has_limits = False
        # Some saved statements have a section twice, and the second time adds nothing.
        self.blocks_before_heading: set[tuple[Section, Block]] = set()
        self.blocks_since_heading: set[tuple[Section, Block]] = set()

    def starts_another(self, block: Block) -> bool:
        """Whether this block begins a second statement."""
        if not (Section.INPUT in self.seen and self.sections.samples):
            return False
        if section_named(block.text) is Section.LEGEND and block.kind is Kind.HEADING:
            return "statement" in block.text.lower() or block.text == "문제 설명"
        return self.has_limits and is_head_line(block.text)

    def read(self, block: Block, following: Block | None) -> None:
        if Section.INPUT not in self.seen and _OPENS_THE_INPUT.match(block.text):
            self.enter(Section.INPUT, following)  # Some statements have the wrong heading here.
        if section := _section_headed_by(block):
            self.enter(section, following)
        elif block.kind is not Kind.VERBATIM and is_head_line(block.text):
            self.read_head_line(block)
        elif self.current in SAMPLES and block.kind is Kind.VERBATIM:
            self.read_sample(block.text)
        elif (self.current, block) not in self.blocks_before_heading:
            self.blocks_since_heading.add((self.current, block))
            self.blocks[self.current].append(block)

    def enter(self, section: Section, following: Block | None) -> None:
        """Moves to the section that a heading names, corrected for the heading's context."""
        is_verbatim = following is not None and following.kind is Kind.VERBATIM
        after_input = Section.INPUT in self.seen
        in_samples = self.current in SAMPLES
        if section is Section.INPUT and is_verbatim and (in_samples or after_input):
            section = Section.SAMPLE_INPUT
        elif section is Section.OUTPUT and in_samples and self.sections.samples:
            section = Section.SAMPLE_OUTPUT
        elif section is Section.INTERACTION:
            section = Section.OUTPUT
        elif section is Section.LEGEND and after_input and self.sections.samples:
            section = Section.OTHER  # a link in the page's footer
        elif section in (Section.EXAMPLES, Section.OTHER) and self.is_aside(following):
            return

        if section is Section.INPUT or (section in SAMPLES and not self.seen & SAMPLES):
            # Notes that come before the samples cannot be about them.
            self.blocks[Section.LEGEND] += self.blocks.pop(Section.NOTES, [])

        self.current = section
        self.seen.add(section)
        self.blocks_before_heading |= self.blocks_since_heading
        self.blocks_since_heading = set()

    def is_aside(self, following: Block | None) -> bool:
        """Whether a heading such as "Example" only illustrates the legend."""
        in_legend = self.current is Section.LEGEND and Section.INPUT not in self.seen
        return in_legend and (following is None or _section_headed_by(following) is None)

    def read_head_line(self, block: Block) -> None:
        """Adds a line that gives a limit or a stream to the head, wherever it stands."""
        head = self.blocks[Section.HEAD]
        # A link in the page's menu was taken for the heading of the legend.
        is_first = not self.has_limits and not self.late_limits and self.seen == {Section.LEGEND}
        if is_first and all(map(_is_title, self.blocks[Section.LEGEND][-2:])):
            head += self.blocks.pop(Section.LEGEND)
            self.current = Section.HEAD
            self.seen.clear()
        if self.current is Section.HEAD:
            head.append(block)
            self.has_limits = True
        else:
            self.late_limits.append(block)

    def read_sample(self, text: str) -> None:
        if self.current is not Section.SAMPLE_OUTPUT:
            self.sections.samples += _sample_inputs(text)
        # Of blocks with no headings, every other one is an output.
        if self.current is not Section.EXAMPLES and Section.SAMPLE_INPUT not in self.seen:
            self.current = Section.EXAMPLES
        else:
            self.current = Section.SAMPLE_OUTPUT

    def split_preamble(self) -> None:
        """Divides the blocks before the first heading between the head and the next section.

        What follows the title and the limits is the legend, or else the input's description if the
        text is only a fragment of a statement.
        """
        head = self.blocks[Section.HEAD]
        if Section.LEGEND in self.seen and self.blocks[Section.LEGEND][:1] and _is_head(head):
            return

        end = 0
        for index, block in enumerate(head):
            if is_head_line(block.text):
                end = index + 1
        while end < len(head) and _is_heading_or_score(head[end]):
            end += 1

        is_whole = Section.INPUT in self.seen or (self.has_limits and bool(self.seen))
        next_section = Section.LEGEND if is_whole else Section.INPUT
        self.blocks[next_section] = head[end:] + self.blocks[next_section]
        del head[end:]


def _section_headed_by(block: Block) -> Section | None:
    """Returns the section that a block is the heading of, or None.

    In HTML, a heading may be an ordinary paragraph in bold.
    """
    if block.kind is Kind.VERBATIM:
        return None
    section = section_named(block.text)
    if block.kind is Kind.PROSE and (block.text.islower() or block.text.endswith(".")):
        return None
    if block.kind is Kind.PROSE and section in (Section.NOTES, Section.LEGEND):
        return None
    return section


def _is_title(block: Block) -> bool:
    return len(block.text) <= _LONGEST_TITLE and not block.text.endswith(".")


def _is_head(blocks: list[Block]) -> bool:
    return not blocks or _is_title(blocks[-1]) or is_head_line(blocks[-1].text)


def _is_heading_or_score(block: Block) -> bool:
    return block.kind is Kind.HEADING or block.text.startswith("Score :")


def _sample_inputs(text: str) -> list[str]:
    """Returns the inputs in a sample's block, which may also contain headings and outputs."""
    texts = [text]
    if re.match(r"\s*(?:Sample )?Input\b.{0,4}\n", text):
        blocks = cut_lines("Examples\n" + text)
        texts = [block.text for block in blocks if block.kind is Kind.VERBATIM]
    cleaned = (upright(unmarked(text)).replace("\xa0", " ").split("\n") for text in texts)
    samples = ("\n".join(line.rstrip() for line in lines).strip("\n") for lines in cleaned)
    return [sample + "\n" for sample in samples if sample]
