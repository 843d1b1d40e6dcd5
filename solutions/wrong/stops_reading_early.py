# expect: WA
"""Reads pairs while ladders *and* snakes remain, so it stops when the ladders run out."""

ladders_left, snakes_left = map(int, input().split())
board = list(range(106))
while ladders_left and snakes_left:
    start, end = map(int, input().split())
    board[start] = end
    if start < end:
        ladders_left -= 1
    else:
        snakes_left -= 1

rolls, frontier = 0, {1}
while max(frontier) < 100:
    frontier = {rest for cell in frontier for rest in board[cell + 1 : cell + 7]}
    rolls += 1
print(rolls)
