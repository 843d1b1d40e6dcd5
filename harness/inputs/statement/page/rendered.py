"""Recovers the TeX of a formula that KaTeX or MathJax has rendered."""

from harness.inputs.statement.page.dom import Element

IMAGE = r"\image"
"""Stands for a formula that the page has only as a picture."""

_LAYOUTS = {
    "msub": ("{}_{{{}}}", 2),
    "munder": ("{}_{{{}}}", 2),
    "msup": ("{}^{{{}}}", 2),
    "mover": ("{}^{{{}}}", 2),
    "msubsup": ("{}_{{{}}}^{{{}}}", 3),
    "munderover": ("{}_{{{}}}^{{{}}}", 3),
    "mfrac": (r"\frac{{{}}}{{{}}}", 2),
}
"""Maps a MathML tag to its TeX template and its number of children."""
_FUNCTIONS = frozenset({"min", "max", "gcd", "log", "mod"})
# The four invisible operators of MathML, and the signs that TeX writes otherwise.
_SIGNS = str.maketrans(
    {**dict.fromkeys("\u2061\u2062\u2063\u2064", ""), "{": r"\{", "}": r"\}", "%": r"\%"}
)


def rendered_tex(element: Element) -> str:
    """Returns the source that the renderer kept, or else TeX made from its MathML, or `IMAGE`."""
    if source := element.find(".mjx-copytext"):  # Baekjoon's, with its delimiters
        text = source.text().strip()
        if text.startswith((r"\(", r"\[")):
            return text[2:-2]
        return text.strip("$")
    if source := element.find("annotation"):
        return source.text()
    if math := element.find("math"):
        return _tex(math)
    return IMAGE


def _tex(element: Element) -> str:
    parts = [_tex(child) for child in element.elements()]
    if element.tag == "mspace":
        return " "
    if not parts:
        text = element.text().translate(_SIGNS)
        if text in _FUNCTIONS:
            return f"\\{text} "
        if element.tag == "mtext" and text.strip():
            return rf"\text{{{text}}}"
        return text
    if element.tag == "msqrt":
        return rf"\sqrt{{{''.join(parts)}}}"
    layout, count = _LAYOUTS.get(element.tag, ("", 0))
    if len(parts) == count:
        return layout.format(*parts)
    return "".join(parts)
