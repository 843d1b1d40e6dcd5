"""Reads a statement into a `Page`, from saved HTML, Markdown, LaTeX or a browser's copy."""

import html
import re
from dataclasses import replace

from harness.errors import UsageError
from harness.inputs.statement.page.blocks import CODE_START, Block, Kind, unmarked
from harness.inputs.statement.page.copied.flattened import Restorer
from harness.inputs.statement.page.copied.repair import repair_copy
from harness.inputs.statement.page.copied.traces import (
    mark_letters,
    mark_lost_pictures,
    mark_typewriter,
)
from harness.inputs.statement.page.cues import is_statement
from harness.inputs.statement.page.formats import format_text, gather_formats
from harness.inputs.statement.page.headings import Section
from harness.inputs.statement.page.inline import (
    DELIMITED,
    finish,
    has_formulas,
    upright,
    with_tex_scripts,
)
from harness.inputs.statement.page.latex import is_latex, latex_markdown
from harness.inputs.statement.page.lines import cut_lines
from harness.inputs.statement.page.markdown import markdown_html
from harness.inputs.statement.page.markup import html_blocks
from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.page.sections import Sections, split_sections

__all__ = ["is_statement", "read_page"]

# The longest text that is read, except for saved HTML, which is mostly scripts and styles. Other
# text takes up to 10 µs a character, and the longest of 1,971 statements in Markdown has 28 kB.
MOST_LETTERS = 100_000

_PAGE = re.compile(r"\s*+<(?:!doctype|html|head|body|meta|\?xml|!-- saved)", re.IGNORECASE)
_FRAGMENT = re.compile(r"\s*+<(?:div|span|section|p|h\d|!--)[ >]")
_HAS_HTML = re.compile(r"</(?:p|div|li|sup|sub)>")
_MARKDOWN = re.compile(r"^(?:#{1,6} \w|```|\*\*\w)", re.MULTILINE)
_DELIMITED = re.compile(DELIMITED)
_TEX_COMMAND = re.compile(r"\\[a-z]{2}")
_ESCAPED_SIGN = re.compile("&(?:[lg]t|amp);")
_HANGUL = re.compile("[가-힣]")
_SECTIONS_WITH_RULES = (Section.CONSTRAINTS, Section.INPUT)


def read_page(text: str) -> Page:
    """Parses a statement in any supported format. Raises `UsageError` if it is too long."""
    text = re.sub(r"\r\n?", "\n", unmarked(text).removeprefix("\ufeff")).replace("\xa0", " ")
    blocks, doubts = _blocks(text)
    sections = split_sections(blocks)

    writer = _Writer(sections, has_html=_HAS_HTML.search(text) is not None)
    constraints = writer.paragraphs(Section.CONSTRAINTS)
    input_paragraphs = writer.paragraphs(Section.INPUT)
    # Collect the doubts before the other sections are written: guesses in those do not change which
    # inputs are valid.
    doubts += dict.fromkeys(writer.restorer.doubts)
    if sections.has_more:
        doubts.append("the text has more than one statement, and only the first was read")
    return Page(
        head=tuple(Paragraph(_head_line(block)) for block in sections.blocks[Section.HEAD]),
        legend=writer.paragraphs(Section.LEGEND),
        constraints=constraints,
        input=input_paragraphs,
        output=writer.paragraphs(Section.OUTPUT),
        notes=writer.paragraphs(Section.NOTES),
        samples=tuple(sections.samples),
        doubts=tuple(doubts),
    )


def _blocks(text: str) -> tuple[list[Block], list[str]]:
    """Returns the text's blocks, and messages about doubtful repairs."""
    if _PAGE.match(text) or (_FRAGMENT.match(text) and not _MARKDOWN.search(text)):
        return html_blocks(text), []
    if len(text) > MOST_LETTERS:
        raise UsageError(
            f"the text has {len(text):,} characters, and at most {MOST_LETTERS:,} are read; "
            "keep one statement, and give long samples as files of their own"
        )

    if is_latex(text):
        text = latex_markdown(text)
    # Tools that make Markdown of a page often escape these signs once too often.
    stretches = cut_lines(re.sub(r"&amp;(?=[lg]t;)", "&", text))
    prose = [block.text for block in stretches if block.kind is Kind.PROSE]
    doubts: list[str] = []
    if not _HAS_HTML.search(text):
        prose, doubts = repair_copy(prose)

    is_markdown = _MARKDOWN.search(text) is not None
    repaired = iter(prose)
    blocks = []
    for block in stretches:
        if block.kind is Kind.PROSE:
            blocks += html_blocks(markdown_html(next(repaired), is_markdown))
        elif is_markdown and _ESCAPED_SIGN.search(block.text):
            signs = _ESCAPED_SIGN.sub(lambda found: html.unescape(found[0]), block.text)
            blocks.append(replace(block, text=signs))
            doubts.append("&lt;, &gt; and &amp; in a sample were read as <, > and &")
        else:
            blocks.append(block)
    return blocks, list(dict.fromkeys(doubts))


def _head_line(block: Block) -> str:
    # A copy of Codeforces's head has "time limit per test2 seconds".
    return finish(re.sub(r"(?<=per test)(?=\d)", " ", block.text), bare_names=False)


class _Writer:
    """Converts one page's blocks to paragraphs.

    The Input and Constraints sections decide, for the whole page, which repairs are needed.
    """

    def __init__(self, sections: Sections, has_html: bool) -> None:
        self.blocks = sections.blocks
        self.has_html = has_html
        texts = [block.text for section in _SECTIONS_WITH_RULES for block in self.blocks[section]]
        rules_text = upright(with_tex_scripts("\n".join(texts)))
        # Baekjoon's authors mark some formulas and not others.
        is_korean = _HANGUL.search(rules_text) is not None
        self.bare_names = is_korean or not has_formulas(rules_text)

        # A text that still has TeX, `^` or `_` has not lost its powers or subscripts.
        outside_tex = _DELIMITED.sub(" ", rules_text)
        may_be_copied = is_korean or outside_tex == rules_text
        may_be_flat = may_be_copied and not _TEX_COMMAND.search(outside_tex)
        self.is_copy = may_be_copied and not has_html and CODE_START not in rules_text
        self.restorer = Restorer(
            outside_tex,
            powers=may_be_flat and not has_html and "^" not in outside_tex,
            subscripts=may_be_flat and "_" not in outside_tex and (self.bare_names or not has_html),
        )

    def paragraphs(self, section: Section) -> tuple[Paragraph, ...]:
        blocks = self.blocks[section]
        if not self.has_html:
            blocks = gather_formats(blocks)
        paragraphs = map(self._paragraph, blocks)
        return tuple(paragraph for paragraph in paragraphs if paragraph.text)

    def _paragraph(self, block: Block) -> Paragraph:
        text = self.restorer.restore(with_tex_scripts(block.text))
        if block.kind is Kind.VERBATIM:
            return Paragraph(format_text(text), is_format=True)
        if self.is_copy and self.bare_names:
            text = mark_lost_pictures(mark_letters(text))
        elif self.is_copy:
            text = mark_typewriter(text)
        return Paragraph(finish(text, self.bare_names))
