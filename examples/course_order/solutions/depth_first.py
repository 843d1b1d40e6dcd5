"""Takes a course once all that it needs has been taken."""

import sys

sys.setrecursionlimit(10_000)
numbers = list(map(int, sys.stdin.read().split()))
needs: dict[int, list[int]] = {course: [] for course in range(numbers[0], 0, -1)}
for needed, course in zip(numbers[2::2], numbers[3::2], strict=True):
    needs[course].append(needed)

begun: set[int] = set()
taken: dict[int, None] = {}


def take(course: int) -> bool:
    if course not in begun:
        begun.add(course)
        if all(map(take, needs[course])):
            taken[course] = None
    return course in taken


print(*(taken if all(map(take, needs)) else [-1]))
