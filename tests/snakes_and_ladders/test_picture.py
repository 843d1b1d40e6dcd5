import re
from xml.etree import ElementTree

from hypothesis import given, settings

from generators.strategies import boards
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.picture import svg

SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {"svg", "title", "desc", "g", "rect", "circle", "path", "text", "tspan"}


@settings(max_examples=20)
@given(boards())
def test_any_board_gives_a_self_contained_picture_of_all_its_parts(board):
    document = svg(str(board))
    root = ElementTree.fromstring(document)
    assert {node.tag.removeprefix(SVG) for node in root.iter()} <= SHAPES
    assert not re.search(r"href|url\(|\bid=|\bnan\b|\binf\b", document)
    assert len(root.findall(f"{SVG}g")) == len(board.jumps)

    texts = list(root.iter(f"{SVG}text"))
    cells = {"".join(text.itertext()) for text in texts if len(text)}
    arrows = {start: f"{'↑' if start < end else '↓'}{end}" for start, end in board.jumps}
    assert cells == {f"{cell}{arrows.get(cell, '')}" for cell in range(1, 101)}
    badges = [int(text.text) for text in texts if (text.text or "").isdigit()]
    assert badges == list(range(1, fewest_rolls(board.jumps) + 1))

    _, _, width, height = map(float, root.get("viewBox").split())
    assert all(0 < float(t.get("x")) < width and 0 < float(t.get("y")) < height for t in texts)


def test_the_picture_describes_itself_for_a_screen_reader():
    root = ElementTree.fromstring(svg("2 1\n2 60\n35 98\n65 30\n"))
    assert "4 rolls" in root.findtext(f"{SVG}title")
    assert root.findtext(f"{SVG}desc") == (
        "Jumps: ladder 2 ↑ 60, ladder 35 ↑ 98, snake 65 ↓ 30. "
        "Best route: 1 → 2 ↑ 60 → 65 ↓ 30 → 35 ↑ 98 → 100."
    )
