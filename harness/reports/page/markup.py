"""A small HTML builder that escapes every string, unless it is wrapped as `Markup`."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

_VOID = frozenset({"img", "link", "meta"})
"""The elements that have no closing tag."""


@dataclass(frozen=True)
class Markup:
    """HTML that is ready for the page, unlike a `str`, which is escaped."""

    source: str


Content: TypeAlias = "Markup | str | Iterable[Content] | None"


def tag(selector: str, *content: Content, **attributes: str | None) -> Markup:
    """Builds an element from "name.class.class". Content and attributes that are None are omitted.

    `tag("p.note", "a < b", aria_label="x")` is `<p class="note" aria-label="x">a &lt; b</p>`.
    """
    name, *classes = selector.split(".")
    pairs = {"class": " ".join(classes) or None, **attributes}
    opening = name + "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in pairs.items()
        if value is not None
    )
    if name in _VOID:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{_source(content)}</{name}>")


def tag_if_any(selector: str, *content: Content) -> Markup | None:
    """Like `tag`, but returns None for an empty element, which would take room or be read aloud."""
    source = _source(content)
    if not source:
        return None
    return tag(selector, Markup(source))


def _source(content: Content) -> str:
    if content is None:
        return ""
    if isinstance(content, Markup):
        return content.source
    if isinstance(content, str):
        # A browser would read a bare carriage return as a line feed.
        return escape(content, quote=False).replace("\r", "&#13;")
    return "".join(map(_source, content))
