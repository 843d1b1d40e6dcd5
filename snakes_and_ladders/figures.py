"""Draws a ladder or a snake between two points, as SVG. Lengths are in pixels."""

from collections.abc import Sequence
from math import pi, sin

Point = complex
"""x + yj. Multiplying by a unit direction turns a shape that was drawn along the x axis."""

_WOOD, _WOOD_EDGE = "#dba258", "#7a4a1c"
# The colours of a snake's body, outline and markings.
_SKINS = (
    ("#3fa65b", "#1b5e31", "#d9f2a3"),
    ("#e2574c", "#86231d", "#ffd9a0"),
    ("#9666cf", "#4d2b7d", "#ecd9ff"),
    ("#21a5a0", "#0d5a58", "#c8f5e6"),
    ("#e0609f", "#832553", "#ffe0ef"),
)


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """Returns an SVG element. Nothing is escaped, so the content must be our own."""
    listed = ""
    for name, value in attributes.items():
        if isinstance(value, str):
            written = value
        else:
            written = f"{round(value, 2):g}"
        listed += f' {name.replace("_", "-")}="{written}"'
    if content:
        return f"<{tag}{listed}>{content}</{tag}>"
    return f"<{tag}{listed}/>"


def xy(point: Point) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def circle(centre: Point, radius: float, **attributes: str | float) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def path(outline: str, stroke: str, width: float, **attributes: str | float) -> str:
    return element(
        "path", d=outline, stroke=stroke, stroke_width=width, **{"fill": "none"} | attributes
    )


def ladder(foot: Point, top: Point) -> str:
    """Returns the SVG of a ladder: a shadow, and then its rungs and rails."""
    length = abs(top - foot)
    along = (top - foot) / length
    side = along * 9j
    rails = "".join(
        f"M{xy(foot - 5 * along + offset)}L{xy(top + 5 * along + offset)}"
        for offset in (side, -side)
    )
    count = round(length / 17)
    steps = (foot + along * (4 + (length - 8) * index / count) for index in range(count + 1))
    rungs = "".join(f"M{xy(step + side)}L{xy(step - side)}" for step in steps)

    shadow = path(rails + rungs, "#000", 5, opacity=0.16, transform="translate(2 3)")
    wood = ""
    for outline, width in ((rungs, 2.6), (rails, 3.6)):
        # A wider dark stroke under the light one makes the edge.
        wood += path(outline, _WOOD_EDGE, width + 2) + path(outline, _WOOD, width)
    return shadow + wood


def snake(head: Point, tail: Point, variety: int) -> tuple[str, str]:
    """Returns the SVG of a snake's body and of its head. `variety` picks colours and first bend."""
    body, edge, marks = _SKINS[variety % len(_SKINS)]
    spine = _spine(head, tail, bend=(-1) ** variety)
    last = len(spine) - 1
    girth = min(8, 5 + abs(tail - head) / 90)

    left, right, spots = [], [], []
    for index, at in enumerate(spine):
        along = spine[min(index + 1, last)] - spine[max(index - 1, 0)]
        share = index / last
        # The body widens behind the neck, and tapers to the tail.
        half_width = girth * min(0.7 + 1.5 * share, 1) * (1 - share**3.5) + 0.4
        side = along / abs(along) * half_width * 1j
        left.append(at + side)
        right.append(at - side)
        if index % 3 == 0 and 3 < index < last - 2:
            corners = (at + side * corner for corner in (0.62, 0.85j, -0.62, -0.85j))
            spots.append(_polygon([*corners]))

    outline = _polygon(left + right[::-1])
    facing = spine[0] - spine[2]
    shadow = element("path", d=outline, opacity=0.16, transform="translate(2 3)")
    skin = path(outline, edge, 1.3, fill=body) + element("path", d="".join(spots), fill=marks)
    return shadow + skin, _head(head, facing / abs(facing), body, edge)


def _spine(head: Point, tail: Point, bend: int) -> list[Point]:
    """Returns a snake's centre line: a sine wave from head to tail, a point every few pixels."""
    length = abs(tail - head)
    half_waves = max(2, round(length / 75))
    sway = (tail - head) / length * 1j * bend * min(17, length / 8)
    sag = 0j
    if head.imag == tail.imag:
        # Along a row, the route's line would cover it.
        sway, sag = sway / 3, 16j
    count = round(length / 4.5)
    return [
        head + (tail - head) * share + sway * sin(pi * half_waves * share) + sag * _arch(share)
        for share in (index / count for index in range(count + 1))
    ]


def _arch(share: float) -> float:
    """Returns the height of an arch that is 0 at shares 0 and 1, and flat at 1 in the middle."""
    return 1 - (2 * share - 1) ** 4


def _head(centre: Point, facing: Point, body: str, edge: str) -> str:
    """Returns the SVG of a snake's head. `facing` is a unit direction."""

    def at(*points: Point) -> str:
        return " ".join(xy(centre + facing * point) for point in points)

    tongue = f"M{at(11, 18, 22 + 3j)}M{at(18, 22 - 3j)}"
    skull = f"M{at(-10 + 4j)}C{at(-5 + 14j, 13 + 8j, 13, 13 - 8j, -5 - 14j, -10 - 4j)}"
    eyes = (
        circle(centre + facing * (2 + side), 3.1, fill="#fff", stroke=edge, stroke_width=0.8)
        + circle(centre + facing * (2.9 + side), 1.6, fill="#111")
        for side in (4.6j, -4.6j)
    )
    return path(tongue, "#d01f2e", 1.6) + path(skull, edge, 1.3, fill=body) + "".join(eyes)


def _polygon(points: Sequence[Point]) -> str:
    return f"M{' '.join(map(xy, points))}Z"
