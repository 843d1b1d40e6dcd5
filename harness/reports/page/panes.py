"""Renders the captioned boxes that show inputs, outputs, diffs, commands and pictures."""

from base64 import b64encode
from collections.abc import Iterable

from harness.reports import phrases
from harness.reports.page.markup import Content, Markup, tag
from harness.results.stress import Counterexample
from harness.text import as_text, excerpt, visible

_OUTPUT_LINES = 40


def pane(label: str, lines: Iterable[str], look: str = "plain") -> Markup:
    return _pane(look, label, "\n".join(lines))


def output_pane(label: str, data: bytes, look: str = "plain") -> Markup:
    return pane(label, excerpt(data, _OUTPUT_LINES), look)


def input_pane(data: bytes, whole: bool = True) -> Content:
    """Renders an input. It gets a Copy button only if exact, as no other would show the failure."""
    text, caveat = phrases.input_text(data, whole)
    if caveat:
        return [_pane("plain", "Input", text), tag("p.aside", caveat)]
    return _pane("plain", "Input", text, _copy_button("the input"))


def change_pane(label: str, lines: Iterable[str]) -> Markup:
    """Renders diff lines, each of which must start with - or +."""
    marked = []
    for line in lines:
        selector = "del.bad" if line[0] == "-" else "ins.good"
        marked.append(tag(selector, f"{line}\n"))
    return _pane("change", label, marked)


def command_pane(command: str) -> Markup:
    return _pane("command", "Run it again", command, _copy_button("the command"))


def figure(example: Counterexample) -> Markup | None:
    """Renders the failing input's SVG picture, or else its text drawing, if it has either."""
    if svg := example.picture:
        # As an image, a picture can neither run scripts nor load anything.
        address = "data:image/svg+xml;base64," + b64encode(as_text(svg).encode()).decode()
        described = f"A picture of the failing input ({visible(example.size)})"
        return tag("img.picture", src=address, alt=described, loading="lazy")
    if drawing := example.drawing:
        return _pane("drawing", "Drawing", visible(drawing, keep="\n"))
    return None


def _pane(look: str, label: str, text: Content, button: Markup | None = None) -> Markup:
    if text:
        body = tag("pre", tag("code", text))
    else:
        body = tag("p.nothing", "nothing")
    return tag(f"figure.pane.{look}", tag("figcaption", tag("span", label), button), body)


def _copy_button(what: str) -> Markup:
    """Returns a button that stays hidden until script.js has made it work."""
    return tag("button.copy", "Copy", type="button", aria_label=f"Copy {what}", hidden="")
