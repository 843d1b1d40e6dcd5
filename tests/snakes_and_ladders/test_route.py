from hypothesis import given

from generators.strategies import boards
from snakes_and_ladders.board import Board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.route import Move, best_route


@given(boards())
def test_the_route_is_legal_and_as_long_as_the_answer(board):
    route, ends, cell = best_route(board), dict(board.jumps), 1
    for move in route:
        assert move.origin == cell
        assert 1 <= move.roll <= 6
        assert move.rest == ends.get(move.landing, move.landing)
        cell = move.rest
    assert cell == 100
    assert len(route) == fewest_rolls(board.jumps)


def test_a_route_goes_down_a_snake_that_helps():
    route = best_route(Board.of([(2, 60), (35, 98), (65, 30)]))
    assert route == (Move(1, 2, 60), Move(60, 65, 30), Move(30, 35, 98), Move(98, 100, 100))


def test_there_is_no_route_through_six_heads():
    assert best_route(Board.of([(head, head - 10) for head in range(50, 56)])) is None


def test_of_equally_short_routes_it_takes_no_needless_jump():
    route = best_route(Board(((98, 99),), ((5, 2), (6, 3), (7, 4))))
    assert (len(route), [move for move in route if move.rest != move.landing]) == (17, [])
