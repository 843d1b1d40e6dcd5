"""Cuts HTML into blocks."""

from harness.inputs.statement.page.blocks import Block, Kind, code, formula, unmarked
from harness.inputs.statement.page.dom import Element, parse_html

_SKIPPED = frozenset({"script", "style", "nav", "button", ".tex-font-style-striked", "s", "del"})
_CODE = frozenset({"code", "tt", "kbd", "samp", ".tex-font-style-tt"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", ".section-title"})
_BLOCKS = frozenset(
    {"p", "div", "li", "ul", "ol", "dd", "dt", "tr", "table", "section", "center", "blockquote"}
)
_SECTIONS = {".input-specification": "Input", ".output-specification": "Output"}
_SCRIPTS = {"sub": "_", "sup": "^"}
_IMAGE = formula(r"\image")


def html_blocks(text: str) -> list[Block]:
    cutter = _Cutter()
    cutter.visit(parse_html(text))
    cutter.end_paragraph()
    return cutter.blocks


class _Cutter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.paragraph: list[str] = []

    def end_paragraph(self) -> None:
        text = " ".join("".join(self.paragraph).split())
        self.paragraph.clear()
        if text.replace(_IMAGE, "").strip():
            self.blocks.append(Block(Kind.PROSE, text))

    def add(self, kind: Kind, text: str) -> None:
        self.end_paragraph()
        self.blocks.append(Block(kind, text))

    def visit(self, node: Element | str) -> None:
        if isinstance(node, str):
            self.paragraph.append(node)
            return
        names = node.names
        if (text := _atom(node, names)) is not None:
            self.paragraph.append(text)
        elif names & _HEADINGS:
            self.add(Kind.HEADING, " ".join(_inner_text(node).split()))
        elif node.tag == "pre":
            self.add(Kind.VERBATIM, _inner_text(node))
        elif node.tag == "br":
            self.end_paragraph()
        else:
            for name in names & _SECTIONS.keys():
                self.add(Kind.HEADING, _SECTIONS[name])
            if node.tag in _BLOCKS:
                self.end_paragraph()
            for child in node.children:
                self.visit(child)
            if node.tag in _BLOCKS:
                self.end_paragraph()
            elif node.tag in ("td", "th"):
                self.paragraph.append(" ")


def _atom(element: Element, names: set[str]) -> str | None:
    """The text of an element that is read as a whole, such as a formula."""
    if names & _SKIPPED:
        return ""
    if element.tag == "mjx-container" and (source := element.find(".mjx-copytext")):
        return formula(source.text().strip("$").removeprefix(r"\(").removesuffix(r"\)"))
    if element.tag == "var" or ".tex-span" in names:
        return formula(_inner_text(element))
    if names & _CODE:
        return code(_inner_text(element))
    if element.tag in _SCRIPTS:
        return _SCRIPTS[element.tag] + "{" + unmarked(_inner_text(element)).strip() + "}"
    if element.tag == "img":
        return _IMAGE
    return None


def _inner_text(element: Element) -> str:
    parts = []
    for child in element.children:
        if isinstance(child, str):
            parts.append(child)
        elif child.tag == "br":
            parts.append("\n")
        elif (text := _atom(child, child.names)) is not None:
            parts.append(text)
        else:
            parts.append(_inner_text(child))
    return "".join(parts)
