import re

from hypothesis import given

from generators.strategies import boards
from snakes_and_ladders.drawing import draw
from snakes_and_ladders.route import best_route


def test_rows_wind_upwards_and_the_route_is_bracketed():
    lines = draw("2 1\n7 20\n13 99\n3 2\n").splitlines()
    assert lines[1].startswith("< │ [100]  (99)    98 ")
    assert lines[9:11] == [
        "< │  20     19     18     17     16     15     14    [13↑99][12]    11     │",
        "> │  (1)     2      3↓2    4      5     [6]     7↑20   8      9     10     │",
    ]


@given(boards())
def test_any_board_keeps_its_frame_within_78_columns(board):
    *frame, legend = draw(str(board)).splitlines()
    assert len(frame) == 12
    assert {len(line) for line in frame} == {76}
    assert len(legend) <= 76


@given(boards())
def test_the_jumps_and_the_route_can_be_read_back(board):
    drawing = draw(str(board))
    jumps = {(int(start), int(end)) for start, end in re.findall(r"(\d+)[↑↓](\d+)", drawing)}
    assert jumps == set(board.jumps)
    landings = {int(cell) for cell in re.findall(r"\[(\d+)", drawing)}
    assert landings == {move.landing for move in best_route(board)}
