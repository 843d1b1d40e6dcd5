"""Checks that a text is exactly formatted, and a legal board on any reading of the statement."""

import re
from itertools import chain, starmap
from operator import gt, lt

from harness.hooks import InvalidInput
from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, START, Board
from snakes_and_ladders.oracle import fewest_rolls_in

_FIRST_JUMP_LINE = 2
_CELLS = frozenset(ENDPOINTS)
# A longer number is a fault of form. A shorter one is parsed, and gets a message about its range.
_MAX_DIGITS = 9
# How much of a bad token or line a message quotes.
_QUOTED_CHARACTERS = 20

_NUMBER = rf"(?:[1-9][0-9]{{0,{_MAX_DIGITS - 1}}}+|0)"
_WELL_FORMED_LINES = re.compile(rf"(?:{_NUMBER} {_NUMBER}\n)*+")


def validate(text: str) -> None:
    """Raises InvalidInput for the first fault: of form, then of counts, then of the jumps."""
    _check_form(text)
    _check_counts(text)
    _check_jumps(Board.parse(text))
    if fewest_rolls_in(text) is None:
        raise InvalidInput(f"cell {GOAL} cannot be reached; every board must have a way there")


def _check_form(text: str) -> None:
    if not text:
        raise InvalidInput("the input is empty; it must start with the line `N M`", 1)
    well_formed = _WELL_FORMED_LINES.match(text)
    end = well_formed.end() if well_formed else 0
    if end < len(text):
        line = text[end:].partition("\n")[0]
        raise InvalidInput(_fault_of_form(line), text.count("\n", 0, end) + 1)


def _fault_of_form(line: str) -> str:
    """Returns the message for the first line that is not two numbers and a line feed."""
    tokens = line.split(maxsplit=2)
    if not tokens:
        return "the line is blank; every line must hold two numbers"
    for token in tokens[:2]:
        if not (token.isascii() and token.isdigit()):
            return f"{_quote(token)} is not a number; only the digits 0 to 9 may be used"
        if len(token) > _MAX_DIGITS:
            return f"{_quote(token)} is too long; no number on a board has more than two digits"
        if token != str(int(token)):
            return f"{_quote(token)} has a leading zero"
    if len(tokens) != 2:
        return f"the line is {_quote(line)}; every line must hold exactly two numbers"
    if line.endswith("\r"):
        return "the line ends with a carriage return; lines must end with a line feed alone"
    if line != " ".join(tokens):
        return f"the line is {_quote(line)}; it must have one space, between its two numbers"
    return "the last line does not end with a line break"


def _quote(text: str) -> str:
    if len(text) > _QUOTED_CHARACTERS:
        return f"{text[:_QUOTED_CHARACTERS]!r}…"
    return repr(text)


def _check_counts(text: str) -> None:
    ladders, snakes = map(int, text[: text.index("\n")].split())
    for letter, count, kind in (("N", ladders, "ladders"), ("M", snakes, "snakes")):
        if not 1 <= count <= MAX_PER_KIND:
            raise InvalidInput(f"{letter} is {count}; a board has 1 to {MAX_PER_KIND} {kind}", 1)

    promised = ladders + snakes
    found = text.count("\n") - 1
    if found != promised:
        raise InvalidInput(
            f"the first line promises {ladders} + {snakes} = {promised} jumps, not {found}",
            _FIRST_JUMP_LINE + min(found, promised),
        )


def _check_jumps(board: Board) -> None:
    cells = _CELLS.intersection(chain(*board.ladders, *board.snakes))
    if len(cells) == 2 * len(board.jumps) and _directions_are_right(board):
        return  # The usual case, without a step of Python for each jump.

    line_of: dict[int, int] = {}
    first_snake_line = _FIRST_JUMP_LINE + len(board.ladders)
    for line, (start, end) in enumerate(board.jumps, _FIRST_JUMP_LINE):
        is_ladder = line < first_snake_line
        if is_ladder:
            in_order = START < start < end < GOAL
        else:
            in_order = START < end < start < GOAL
        if not in_order or start in line_of or end in line_of:
            raise InvalidInput(_fault_of_jump(start, end, is_ladder, line_of), line)
        line_of[start] = line_of[end] = line


def _directions_are_right(board: Board) -> bool:
    return all(starmap(lt, board.ladders)) and all(starmap(gt, board.snakes))


def _fault_of_jump(start: int, end: int, is_ladder: bool, line_of: dict[int, int]) -> str:
    """Returns the message for an illegal jump. `line_of` has the line of each cell used so far."""
    kind = "ladder" if is_ladder else "snake"
    jump = f"{kind} {start} → {end}"
    for cell in (start, end):
        if cell not in ENDPOINTS:
            return f"{jump} touches cell {cell}; ends must be from {START + 1} to {GOAL - 1}"
        if cell in line_of:
            return f"{jump} shares cell {cell} with line {line_of[cell]}; all ends must differ"
    if start == end:
        direction = "goes nowhere"
    elif start < end:
        direction = "goes up"
    else:
        direction = "goes down"
    if is_ladder:
        return f"{jump} {direction}; a ladder's foot must be below its top"
    return f"{jump} {direction}; a snake's head must be above its tail"
