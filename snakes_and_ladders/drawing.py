"""Draws a board and its best route as plain text, for a terminal."""

from snakes_and_ladders.board import GOAL, START, Board, Jump
from snakes_and_ladders.route import best_route

SIDE = 10
_CELL_WIDTH = len("[13↑99]")
_LEGEND = "↑ ladder  ↓ snake  best route: [ ] rolled onto, ( ) carried to"


def draw(text: str) -> str:
    """Returns the drawing: thirteen lines of at most 76 columns, without a final line break."""
    board = Board.parse(text)
    route = best_route(board) or ()
    labels = {jump[0]: label(jump) for jump in board.jumps}
    brackets = {move.rest: "({})" for move in route} | {move.landing: "[{}]" for move in route}
    brackets[START] = "({})"

    def cell_text(cell: int) -> str:
        marked = brackets.get(cell, " {} ").format(labels.get(cell, cell))
        if cell < SIDE:
            marked = f" {marked}"  # Aligns a single digit.
        return marked.ljust(_CELL_WIDTH)

    lines = []
    for row in reversed(range(GOAL // SIDE)):
        cells = sorted(range(START + row * SIDE, START + (row + 1) * SIDE), key=place)
        direction = "<" if row % 2 else ">"
        lines.append(f"{direction} │ {''.join(map(cell_text, cells))} │")
    rule = "─" * (SIDE * _CELL_WIDTH + 2)
    return "\n".join([f"  ┌{rule}┐", *lines, f"  └{rule}┘", f"    {_LEGEND}"])


def place(cell: int) -> tuple[int, int]:
    """Returns a cell's column from the left and row from the bottom. Rows wind to and fro."""
    row, column = divmod(cell - START, SIDE)
    if row % 2:
        column = SIDE - 1 - column
    return column, row


def label(jump: Jump) -> str:
    """Formats a jump as `13↑99` or `65↓30`."""
    start, end = jump
    if start < end:
        return f"{start}↑{end}"
    return f"{start}↓{end}"
