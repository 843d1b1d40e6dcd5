"""Reads a statement into a Page."""

from collections import defaultdict

from harness.inputs.statement.page.blocks import Block, Kind, unmarked
from harness.inputs.statement.page.headings import Section, section_named
from harness.inputs.statement.page.inline import finish, has_formulas
from harness.inputs.statement.page.markdown import markdown_html
from harness.inputs.statement.page.markup import html_blocks
from harness.inputs.statement.page.model import Page, Paragraph


def is_statement(text: str) -> bool:
    """Whether this is a statement or its prose, rather than a sample input or a spec."""
    lines = text.splitlines()
    return any(section_named(line) is Section.INPUT for line in lines) and len(text.split()) > 20


def read_page(text: str) -> Page:
    text = unmarked(text).replace("\r\n", "\n")
    sections = _split(html_blocks(markdown_html(text)))
    bare_names = not any(has_formulas(block.text) for block in sections[Section.INPUT])

    def paragraphs(section: Section) -> tuple[Paragraph, ...]:
        return tuple(_paragraph(block, bare_names) for block in sections[section])

    samples = [block.text for block in sections[Section.SAMPLE_INPUT]]
    return Page(
        head=paragraphs(Section.HEAD),
        legend=paragraphs(Section.LEGEND),
        constraints=paragraphs(Section.CONSTRAINTS),
        input=paragraphs(Section.INPUT),
        output=paragraphs(Section.OUTPUT),
        samples=tuple(sample.strip("\n") + "\n" for sample in samples),
    )


def _split(blocks: list[Block]) -> dict[Section, list[Block]]:
    sections: dict[Section, list[Block]] = defaultdict(list)
    current = Section.HEAD
    for block in blocks:
        named = section_named(block.text) if block.kind is Kind.HEADING else None
        if named is None:
            sections[current].append(block)
        elif named is Section.NOTES and not sections[Section.INPUT]:
            current = Section.LEGEND
        else:
            current = named
            if named is Section.INPUT:
                sections[Section.INPUT].clear()
                sections[Section.OUTPUT].clear()
    return sections


def _paragraph(block: Block, bare_names: bool) -> Paragraph:
    if block.kind is not Kind.VERBATIM:
        return Paragraph(finish(block.text, bare_names))
    lines = [finish(line, bare_names=True) for line in block.text.split("\n") if line.strip()]
    return Paragraph("\n".join(lines), is_format=True)
