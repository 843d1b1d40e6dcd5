"""Breadth-first search with one distance a cell. A roll leads to where the token comes to rest."""

import sys
from collections import deque

GOAL = 100


def fewest_rolls(jumps: dict[int, int]) -> int:
    distance = {1: 0}
    queue = deque([1])
    while queue:
        cell = queue.popleft()
        for landing in range(cell + 1, min(cell + 6, GOAL) + 1):
            rest = jumps.get(landing, landing)
            if rest not in distance:
                distance[rest] = distance[cell] + 1
                queue.append(rest)
    return distance[GOAL]


def main() -> None:
    numbers = [int(token) for token in sys.stdin.read().split()]
    print(fewest_rolls(dict(zip(numbers[2::2], numbers[3::2], strict=True))))


if __name__ == "__main__":
    main()
