"""Dijkstra-style relaxation: a cell is queued again whenever its best known count improves."""

import sys
from collections import deque

GOAL = 100


def fewest_rolls(destination: list[int]) -> int:
    best = [sys.maxsize] * (GOAL + 1)
    best[1] = 0
    pending = deque([1])
    while pending:
        here = pending.popleft()
        count = best[here] + 1
        # Both kinds of jump are forced: a ladder's foot is never recorded, only its top.
        for there in destination[here + 1 : here + 7]:
            if count < best[there]:
                best[there] = count
                pending.append(there)
    return best[GOAL]


def main() -> None:
    ladder_count, snake_count = map(int, sys.stdin.readline().split())
    destination = list(range(GOAL + 1))
    for _ in range(ladder_count + snake_count):
        start, end = map(int, sys.stdin.readline().split())
        destination[start] = end
    print(fewest_rolls(destination))


if __name__ == "__main__":
    main()
