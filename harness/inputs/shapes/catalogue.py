"""A list of shapes of one kind."""

from collections.abc import Callable
from enum import Flag, auto
from typing import Generic, NamedTuple, TypeVar

from harness.inputs.dice import Dice

F = TypeVar("F", bound=Callable[..., object])


class Trait(Flag):
    """What the families need to know of a shape."""

    NONE = 0
    SCALAR = auto()
    """It is also worth trying on single numbers."""
    TREE = auto()
    """Its edges are a tree on all the vertices."""
    DENSE = auto()
    """It wants few vertices for its edges."""
    IN_ORDER = auto()
    """The labels and the order of its edges are the point."""
    TURNED = auto()
    """It is another shape, with each edge turned round."""
    APART = auto()
    """Its graph has many connected parts."""
    TIES = auto()
    """Its values, or its edges, repeat."""
    ORDER = auto()
    """Sorted, it is much like any other sorted list."""
    SEQUENCE = auto()
    """It matters only to a program that takes the values as a sequence."""
    WIDE = auto()
    """It needs many values to choose from."""
    AIMED = auto()
    """It makes a sort or a hash table quadratic."""
    DIVISORS = auto()
    """It matters only to a program that factors its numbers, or takes their gcd."""
    GEOMETRY = auto()
    """It matters only where the values are coordinates."""


class Shape(NamedTuple, Generic[F]):
    """One way for values to look."""

    name: str
    description: str
    make: F
    rank: int
    """Largest cases are tried in order of rank, from 1. A shape of rank 0 gets no largest case."""
    traits: Trait


class Catalogue(Generic[F]):
    """Shapes by name. Small cases draw from them by weight."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.shapes: dict[str, Shape[F]] = {}
        self._lots: list[Shape[F]] = []

    def add(
        self, description: str, rank: int, weight: int = 1, traits: Trait = Trait.NONE
    ) -> Callable[[F], F]:
        def register(make: F) -> F:
            shape = Shape(make.__name__.replace("_", "-"), description, make, rank, traits)
            self.shapes[shape.name] = shape
            self._lots += [shape] * weight
            return make

        return register

    def __getitem__(self, name: str) -> Shape[F]:
        return self.shapes[name]

    def draw(self, dice: Dice) -> Shape[F]:
        return dice.choice(self._lots)
