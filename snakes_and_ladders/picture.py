"""Draws a board and its best route as an SVG document.

The picture brings its own background, so it looks the same on light and dark pages. It has no ids
and no style sheet, so several can share one HTML page.
"""

from collections.abc import Iterator, Sequence

from snakes_and_ladders import figures
from snakes_and_ladders.board import GOAL, START, Board
from snakes_and_ladders.drawing import SIDE, place
from snakes_and_ladders.explanation import route_text
from snakes_and_ladders.features import named
from snakes_and_ladders.figures import Point, circle, element, path, xy
from snakes_and_ladders.route import Move, best_route

# Lengths are in pixels.
_CELL = 64
_MARGIN = 20
_WIDTH = SIDE * _CELL + 2 * _MARGIN
_LINE_HEIGHT = 22
_ROLLS_PER_LINE = 9
# Figures stand a little off a cell's middle, clear of its number.
_ANCHOR_OFFSET = Point(37, 39)
_BADGE_RADIUS = 11

_FRAME = "#22303f"
_FRAME_INK = "#d5dde6"
_TILES = ("#fcf8ee", "#f1e8d3")
_LIT_TILE = "#cfe3fb"
_GOAL_TILE = "#ffd869"
_GRID = "#e0d4b8"
_INK = "#57503f"
_UP, _DOWN = "#5f3408", "#b3261e"
_ROUTE = "#1459c8"
_FONT = "'Segoe UI', 'Helvetica Neue', Helvetica, Arial, sans-serif"


def svg(text: str) -> str:
    board = Board.parse(text)
    route = best_route(board) or ()
    caption = _caption_lines(route)
    height = _WIDTH + 34 + _LINE_HEIGHT * len(caption)
    ends = dict(board.jumps)
    lit = {cell for move in route for cell in (move.origin, move.landing)}
    fills = {cell: _TILES[cell % 2] for cell in range(START, GOAL)}
    fills.update(dict.fromkeys(lit, _LIT_TILE))
    fills[GOAL] = _GOAL_TILE

    # Later parts are drawn over earlier ones.
    jumps = ", ".join(map(named, board.jumps))
    parts = [
        element("title", f"A snakes and ladders board that takes {len(route)} rolls"),
        element("desc", f"Jumps: {jumps}. Best route: {route_text(route)}."),
        element("rect", width=_WIDTH, height=height, rx=16, fill=_FRAME),
        *(_tile(cell, fill) for cell, fill in fills.items()),
        *_layers(board, route),
        *(
            _number(cell, ends.get(cell), fill, on_route=cell in lit)
            for cell, fill in fills.items()
        ),
        _departure_dot(START, radius=7),
        *(_departure_dot(move.rest, radius=4) for move in route if move.rest != move.landing),
        *(_badge(_badge_place(move), str(count)) for count, move in enumerate(route, 1)),
        *_caption(len(route), caption),
    ]
    document = element(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height}",
        width=_WIDTH,
        height=height,
        role="img",
        font_family=_FONT,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return f"{document}\n"


def _corner(cell: int) -> Point:
    """Returns the top left corner of a cell."""
    column, row = place(cell)
    return Point(_MARGIN + column * _CELL, _MARGIN + (SIDE - 1 - row) * _CELL)


def _anchor(cell: int) -> Point:
    """Returns the point in a cell at which figures and arrows start and end."""
    return _corner(cell) + _ANCHOR_OFFSET


def _tile(cell: int, fill: str) -> str:
    at = _corner(cell)
    return element("rect", x=at.real, y=at.imag, width=_CELL, height=_CELL, fill=fill, stroke=_GRID)


def _number(cell: int, end: int | None, background: str, *, on_route: bool) -> str:
    """Returns a cell's number and its jump's end, over a halo that keeps them legible."""
    at = _corner(cell) + Point(4, 16)
    if on_route:
        weight, ink = 700, _FRAME
    else:
        weight, ink = 400, _INK
    number = element("tspan", str(cell), font_size=14, font_weight=weight)
    lead, colour = "", _INK
    if end:
        if end > cell:
            lead, colour = f"↑{end}", _UP
        else:
            lead, colour = f"↓{end}", _DOWN
    font: dict[str, str | float] = {"font_size": 11, "font_weight": 700}
    halo = _text(at, number + lead, fill=background, stroke=background, stroke_width=5, **font)
    inked = element("tspan", number, fill=ink)
    return halo + _text(at, inked + lead, fill=colour, **font)


def _layers(board: Board, route: Sequence[Move]) -> Iterator[str]:
    """Yields the jumps and rolls, bottom layer first. On a crowded board, unused jumps fade."""
    taken = {move.landing for move in route}
    faded = max(0.35, min(1, 1.25 - len(board.jumps) / 22))
    heads = []  # Those of unfaded snakes go on top of the arrows.
    in_order = sorted(board.jumps, key=lambda jump: (jump[0] in taken, jump in board.snakes))
    for start, end in in_order:
        opacity = 1 if start in taken else faded
        if start < end:
            figure = figures.ladder(_anchor(start), _anchor(end))
        else:
            variety = board.snakes.index((start, end))
            figure, head = figures.snake(_anchor(start), _anchor(end), variety)
            if opacity == 1:
                heads.append(head)
            else:
                figure += head
        yield element("g", figure, opacity=opacity)
    yield from map(_roll_arrow, route)
    yield from heads


def _roll_arrow(move: Move) -> str:
    """Returns an arrow through every cell that the roll passes, with its turns rounded."""
    points = [_anchor(cell) for cell in range(move.origin, move.landing + 1)]
    outline = f"M{xy(points[0])}"
    for before, at, after in zip(points, points[1:], points[2:], strict=False):
        if at - before != after - at:
            outline += f"L{xy(at + (before - at) / 3)}Q{xy(at)} {xy(at + (after - at) / 3)}"
    heading = (points[-1] - points[-2]) / _CELL
    tip = points[-1] - heading * (_BADGE_RADIUS + 3)
    outline += f"L{xy(tip)}M{xy(tip - heading * (7 + 6j))}L{xy(tip)} {xy(tip - heading * (7 - 6j))}"
    return path(outline, "#fff", 6.5, opacity=0.85) + path(outline, _ROUTE, 3)


def _departure_dot(cell: int, radius: float) -> str:
    """Returns the dot that marks where the token sets out: the start, or a jump's end."""
    return circle(_anchor(cell), radius, fill="#fff", stroke=_ROUTE, stroke_width=radius / 2 + 0.5)


def _badge_place(move: Move) -> Point:
    """Returns where a roll's number goes: on its landing cell, but clear of a foot or a head."""
    if move.rest == move.landing:
        return _anchor(move.landing)
    return _corner(move.landing) + Point(_CELL - _BADGE_RADIUS, _BADGE_RADIUS + 2)


def _badge(at: Point, label: str) -> str:
    disc = circle(at, _BADGE_RADIUS, fill=_ROUTE, stroke="#fff", stroke_width=2)
    font: dict[str, str | float] = {"font_size": 12.5, "font_weight": 700, "text_anchor": "middle"}
    return disc + _text(at + 4.5j, label, fill="#fff", **font)


def _caption_lines(route: Sequence[Move]) -> list[str]:
    """Returns the route as text, broken into lines between rolls."""
    steps = route_text(route).replace(" →", "\n→").splitlines()
    return [" ".join(steps[i : i + _ROLLS_PER_LINE]) for i in range(0, len(steps), _ROLLS_PER_LINE)]


def _caption(rolls: int, lines: Sequence[str]) -> Iterator[str]:
    left = Point(_MARGIN + 2, _WIDTH + 12)
    yield _text(left, f"Best route: {rolls} rolls", fill="#fff", font_size=19, font_weight=700)
    right = Point(_WIDTH - _MARGIN - 2, left.imag - 1)
    yield _badge(right - Point(138, 5), "n")
    yield _text(right - 120, "where roll n lands", fill=_FRAME_INK, font_size=15)
    for index, line in enumerate(lines, 1):
        yield _text(left + (4 + index * _LINE_HEIGHT) * 1j, line, fill=_FRAME_INK, font_size=15)


def _text(at: Point, content: str, **attributes: str | float) -> str:
    return element("text", content, x=at.real, y=at.imag, **attributes)
