"""Breadth-first search over (cell, rolls so far), with a table of flags visit[idx][step]."""

from collections import deque

GOAL = 100


def fewest_rolls(ladders: dict[int, int], snakes: dict[int, int]) -> int:
    # A best route rests on no cell twice, so it has fewer steps than there are cells.
    visit = [[False] * (GOAL + 1) for _ in range(GOAL + 1)]
    queue = deque([(1, 0)])
    while True:
        idx, step = queue.popleft()
        if idx == GOAL:
            return step
        for roll in range(1, 7):
            landing = idx + roll
            if landing > GOAL or visit[landing][step + 1]:
                continue
            visit[landing][step + 1] = True
            rest = ladders.get(landing, snakes.get(landing, landing))
            visit[rest][step + 1] = True
            queue.append((rest, step + 1))


def read_pairs(count: int) -> dict[int, int]:
    lines = [input().split() for _ in range(count)]
    return {int(start): int(end) for start, end in lines}


def main() -> None:
    ladder_count, snake_count = map(int, input().split())
    ladders = read_pairs(ladder_count)
    snakes = read_pairs(snake_count)
    print(fewest_rolls(ladders, snakes))


if __name__ == "__main__":
    main()
