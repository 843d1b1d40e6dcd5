"""What the problems' validators read with. Each check is exact, down to the spaces."""

from __future__ import annotations

import sys

_unread = sys.stdin.read().split("\n")[::-1]


def line(*ranges: tuple[int, int]) -> list[int]:
    text = _unread.pop()
    numbers = [int(token) for token in text.split()]
    assert " ".join(map(str, numbers)) == text and len(numbers) == len(ranges)
    assert all(low <= numbers[at] <= high for at, (low, high) in enumerate(ranges))
    return numbers


def word(length: int | None, alphabet: str) -> str:
    text = _unread.pop()
    assert text and length in (None, len(text)) and set(text) <= set(alphabet)
    return text


def simple(edges: list[list[int]]) -> bool:
    return len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges)


def connected(vertices: int, edges: list[list[int]]) -> bool:
    parts = {vertex: {vertex} for vertex in range(1, vertices + 1)}
    for first, second in edges:
        small, large = sorted((parts[first], parts[second]), key=len)
        large |= small
        parts.update(dict.fromkeys(small, large))
    return len(parts[1]) == vertices


def expect_no_more() -> None:
    assert _unread == [""]
