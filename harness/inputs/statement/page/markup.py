"""Cuts HTML into blocks, marking formulas and typewriter text."""

import re

from harness.inputs.statement.page.blocks import Block, Kind, code, formula, unmarked
from harness.inputs.statement.page.dom import Element, parse_html
from harness.inputs.statement.page.headings import Section, names_limit, section_named
from harness.inputs.statement.page.plain import ITALICS
from harness.inputs.statement.page.rendered import IMAGE, rendered_tex

# Each of these is a set of selectors: `tag`, `.class` or `#id`.
_SKIPPED_ELEMENTS = frozenset(
    {"script", "style", "title", "noscript", "template", "svg", "select", "textarea"}
    | {"nav", "footer", "#footer", ".footer", "#sidebar", ".sidebar"}
    | {"button", ".btn", ".btn-copy", ".input-output-copier", ".MathJax_Preview"}
    | {"s", "del", "strike", ".tex-font-style-striked"}
)
_MATHJAX_2 = frozenset({".MathJax", ".MathJax_CHTML", ".MathJax_SVG", ".MathJax_MathML"})
_RENDERED_FORMULAS = _MATHJAX_2 | {"mjx-container", ".katex", "math"}
_FORMULAS = frozenset({"var", ".tex-span"})
_CODE = frozenset({"code", "tt", "kbd", "samp", ".tex-font-style-tt"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", ".section-title"})
_PARAGRAPHS = frozenset(
    {"p", "div", "section", "article", "center", "blockquote", "summary", "details", "br", "hr"}
    | {"ul", "ol", "li", "dd", "dt", "table", "tr"}
)
_CELLS = frozenset({"td", "th", ".property-title"})
"""Elements that are followed by a space, and do not end the paragraph."""
_UNTITLED_SECTIONS = {".input-specification": "Input", ".output-specification": "Output"}

_SCRIPTS = {"sub": "_", "sup": "^"}
_HIDDEN = re.compile(r"display: *none")
_PICTURE = "\ufffc"
"""Stands for an image until its paragraph ends. Only then is it known to be a formula or not."""


def html_blocks(text: str) -> list[Block]:
    root = parse_html(text)
    cutter = _Cutter(has_english="lang-en" in text, has_tex_scripts="math/tex" in text)
    for statement in _statements(root, text):
        cutter.visit(statement)
    cutter.end_paragraph()
    return cutter.blocks


def _statements(root: Element, text: str) -> list[Element]:
    """Returns Codeforces's statement elements if the page has any, or else the whole page."""
    if "problem-statement" not in text:
        return [root]
    elements = (node for node in root.walk() if isinstance(node, Element))
    return [element for element in elements if _is_statement(element)] or [root]


def _is_statement(element: Element) -> bool:
    if ".problem-statement" not in element.names:
        return False
    return any(".header" in child.names for child in element.elements())


class _Cutter:
    def __init__(self, has_english: bool, has_tex_scripts: bool) -> None:
        self.has_english = has_english
        self.has_tex_scripts = has_tex_scripts
        self.blocks: list[Block] = []
        self.paragraph: list[str] = []

    def end_paragraph(self) -> None:
        text = " ".join("".join(self.paragraph).split())
        self.paragraph.clear()
        # A picture is a formula in running text, and an illustration on its own.
        if text.replace(_PICTURE, "").strip():
            self.blocks.append(Block(Kind.PROSE, text.replace(_PICTURE, formula(IMAGE))))

    def add(self, kind: Kind, text: str) -> None:
        self.end_paragraph()
        self.blocks.append(Block(kind, text.replace(_PICTURE, "")))

    def visit(self, node: Element | str) -> None:
        if isinstance(node, str):
            self.paragraph.append(node)
            return
        names = node.names
        text = self.atom(node, names)
        if text is not None:
            self.paragraph.append(text)
        elif names & _HEADINGS:
            self.add(Kind.HEADING, self.line(node))
        elif node.tag == "pre":
            self.add(Kind.VERBATIM, self.text(node, verbatim=True))
        elif node.tag != "table" or not self.read_table(node):
            self.visit_children(node, names)

    def visit_children(self, element: Element, names: set[str]) -> None:
        for name in names & _UNTITLED_SECTIONS.keys():
            self.add(Kind.HEADING, _UNTITLED_SECTIONS[name])
        if names & _PARAGRAPHS and not names & _CELLS:
            self.end_paragraph()
        for child in element.children:
            self.visit(child)
        if names & _CELLS:
            self.paragraph.append(" ")
        elif names & _PARAGRAPHS:
            self.end_paragraph()

    def read_table(self, table: Element) -> bool:
        """Reads a table whose columns are limits or samples. Returns False if they are neither."""
        rows = []
        for part in table.elements():  # a row, or a group of them such as <tbody>
            rows += [row.elements() for row in (part, *part.elements()) if row.tag == "tr"]
        if len(rows) < 2 or any(cell.find("table") for cell in rows[0]):
            return False

        titles = [self.line(cell) for cell in rows[0]]
        if sum(map(names_limit, titles)) > 1:
            for title, cell in zip(titles, rows[1], strict=False):
                if names_limit(title):
                    self.add(Kind.PROSE, f"{title} {self.line(cell)}")
            return True

        for column, title in enumerate(titles):
            if section_named(title) in (Section.INPUT, Section.SAMPLE_INPUT):
                for row in rows[1:]:
                    for cell in row[column : column + 1]:
                        self.add(Kind.HEADING, "Sample Input")
                        self.add(Kind.VERBATIM, self.text(cell, verbatim=True).strip())
                self.add(Kind.HEADING, "Sample Output")
                return True
        return False

    def atom(self, element: Element, names: set[str]) -> str | None:
        """Returns the text of an element that is read whole, such as a formula, or else None."""
        if element.tag == "script" and element.get("type").startswith("math/tex"):
            return formula(element.text())
        if self.is_skipped(element, names):
            return ""
        if names & _RENDERED_FORMULAS:
            return formula(rendered_tex(element))
        if names & _FORMULAS:
            return formula(self.text(element).replace(_PICTURE, IMAGE + " "))
        if names & _CODE:
            return code(self.text(element, verbatim=True))
        if element.tag in _SCRIPTS:
            return _SCRIPTS[element.tag] + "{" + unmarked(self.line(element)) + "}"
        if element.tag == "img":
            if ".tex-formula" in names:
                return formula(IMAGE)
            return _PICTURE
        # In italics, these are names and not English words.
        if element.tag in ("i", "em") and element.children in (["a"], ["A"], ["I"]):
            return element.text().translate(ITALICS)
        return None

    def is_skipped(self, element: Element, names: set[str]) -> bool:
        # AtCoder's page holds both languages, and hides either.
        if names & {".lang-en", ".lang-ja"}:
            return ".lang-ja" in names and self.has_english
        # MathJax 2 leaves the source in a script beside what it drew.
        if names & _MATHJAX_2 and self.has_tex_scripts:
            return True
        return bool(names & _SKIPPED_ELEMENTS or _HIDDEN.search(element.get("style")))

    def line(self, element: Element) -> str:
        """Returns the element's text on one line."""
        return " ".join(self.text(element).split())

    def text(self, element: Element, verbatim: bool = False) -> str:
        parts = []
        for child in element.children:
            if isinstance(child, str):
                parts.append(child)
            elif verbatim and child.tag == "code":
                parts.append(self.text(child, verbatim))
            else:
                text = self.atom(child, child.names)
                if text is None:
                    text = self.text(child, verbatim)
                    if child.tag in _PARAGRAPHS and not text.endswith("\n"):
                        text += "\n"
                parts.append(text)
        return "".join(parts)
