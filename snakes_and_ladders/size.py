"""How large a board is, in a report's words."""

from snakes_and_ladders.board import Board


def in_jumps(text: str) -> str:
    return f"{len(Board.parse(text).jumps)} jumps"
