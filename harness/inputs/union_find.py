"""Union-find, and contracting the edges of a graph with it."""

from collections.abc import Callable, Iterable


class UnionFind:
    """Disjoint sets of integers, with path compression. Each starts in a set of its own."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def find(self, item: int) -> int:
        parents, root = self._parents, item
        while root in parents:
            root = parents[root]
        while item != root:
            parents[item], item = root, parents[item]
        return root

    def join(self, item: int, other: int) -> bool:
        """Merges two sets under the root of `other`. Returns False if they were already one."""
        item, other = self.find(item), self.find(other)
        if item != other:
            self._parents[item] = other
        return item != other


def heirs(edges: Iterable[tuple[int, int]], stays: Callable[[int], bool]) -> Callable[[int], int]:
    """Contracts edges to remove vertices, and returns a map from a vertex to what it merged into.

    `stays` says which vertices are kept. No two of those are merged, so a tree stays a tree.
    """
    sets = UnionFind()
    for tail, head in edges:
        tail, head = sets.find(tail), sets.find(head)
        if not stays(tail):
            sets.join(tail, head)
        elif not stays(head):
            sets.join(head, tail)
    return sets.find
