"""Hypothesis strategies for property tests. Importing Hypothesis is slow, so no hook uses this."""

from hypothesis import assume
from hypothesis import strategies as st

from generators.families import FAMILIES
from harness.hooks import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, Board
from snakes_and_ladders.oracle import fewest_rolls


def boards() -> st.SearchStrategy[Board]:
    """Returns a strategy of valid boards: free-form ones, which shrink well, and the families'."""
    return st.one_of(_free_form_boards(), _family_boards())


@st.composite
def _free_form_boards(draw: st.DrawFn) -> Board:
    counts = st.integers(1, MAX_PER_KIND)
    ladder_count, snake_count = draw(counts), draw(counts)
    size = 2 * (ladder_count + snake_count)
    cells = draw(st.lists(st.sampled_from(ENDPOINTS), min_size=size, max_size=size, unique=True))
    spans = [(min(pair), max(pair)) for pair in zip(cells[::2], cells[1::2], strict=True)]
    snakes = tuple((high, low) for low, high in spans[ladder_count:])
    board = Board(tuple(spans[:ladder_count]), snakes)
    assume(fewest_rolls(board.jumps) is not None)
    return board


@st.composite
def _family_boards(draw: st.DrawFn) -> Board:
    family = draw(st.sampled_from(FAMILIES))
    return Board.parse(family.generate(Rng(draw(st.integers(0, 2**32)))))
