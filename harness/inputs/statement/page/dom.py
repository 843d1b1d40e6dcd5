"""Parses HTML into a tree that is shallow enough to walk by recursion."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

# Deeper elements are flattened. A judge's page with rendered formulas is about 50 deep.
MAX_DEPTH = 120

_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
)
_CLOSED_BY_SIBLING = frozenset({"p", "li", "dd", "dt", "td", "th", "tr", "option"})
# html.parser raises an error on an unknown marked section, and on a very long character number.
_UNPARSABLE = re.compile(r"(?<=<!)\[|&#(?=\d{9})")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    @property
    def names(self) -> set[str]:
        """The selectors that match it: `tag`, `.class` and `#id`."""
        classes = ("." + name for name in self.get("class").split())
        return {self.tag, "#" + self.get("id"), *classes}

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def walk(self) -> Iterator["Element | str"]:
        """Yields the element and all its descendants, in document order."""
        pending: list[Element | str] = [self]
        while pending:
            node = pending.pop()
            yield node
            if isinstance(node, Element):
                pending.extend(reversed(node.children))

    def find(self, selector: str) -> "Element | None":
        """Returns the first element, starting with this one, that `selector` matches, or None."""
        for node in self.walk():
            if isinstance(node, Element) and selector in node.names:
                return node
        return None

    def text(self) -> str:
        return "".join(node for node in self.walk() if isinstance(node, str))


def parse_html(text: str) -> Element:
    builder = _TreeBuilder()
    # The extra tag flushes the text before it. close() would too, but it takes quadratic time on
    # tags that never end.
    builder.feed(_UNPARSABLE.sub(" ", text) + " <br>")
    return builder.open[0]


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr" and self.open[-1].tag in ("td", "th"):
            self.open.pop()
        if tag in _CLOSED_BY_SIBLING and self.open[-1].tag == tag:
            self.open.pop()
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID and len(self.open) < MAX_DEPTH:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
