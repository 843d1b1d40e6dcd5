"""Describes a board's size for reports, as in "3 jumps"."""

from snakes_and_ladders.board import Board


def in_jumps(text: str) -> str:
    return f"{len(Board.parse(text).jumps)} jumps"
