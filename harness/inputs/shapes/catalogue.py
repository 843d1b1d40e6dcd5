"""`Catalogue`, a registry of the shapes for one kind of data, and the traits of a shape."""

from collections.abc import Callable
from enum import Flag, auto
from typing import Generic, NamedTuple, TypeVar

from harness.inputs.dice import Dice

F = TypeVar("F", bound=Callable[..., object])


class Trait(Flag):
    """Properties of a shape, which decide what specs it is offered for and at what sizes."""

    NONE = 0
    SCALAR = auto()
    """It is also worth trying on single numbers."""
    TREE = auto()
    """Its edges are a tree on all the vertices."""
    DENSE = auto()
    """It needs few vertices for its number of edges."""
    IN_ORDER = auto()
    """Its labels and the order of its edges matter, so they are not shuffled."""
    TURNED = auto()
    """It is another shape with each edge reversed."""
    APART = auto()
    """Its graph has many connected components."""
    TIES = auto()
    """Its values, or its edges, repeat."""
    ORDER = auto()
    """Only its order is special, so it is pointless for a list that must be sorted."""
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
    """A named pattern of values, and the function that makes it."""

    name: str
    description: str
    make: F
    rank: int
    """Largest cases are tried in order of rank, from 1. A shape of rank 0 gets no largest case."""
    traits: Trait


class Catalogue(Generic[F]):
    """A registry of shapes by name. Small cases draw from it at random, by weight."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.shapes: dict[str, Shape[F]] = {}
        # Each shape appears as many times as its weight.
        self._weighted: list[Shape[F]] = []

    def add(
        self, description: str, rank: int, weight: int = 1, traits: Trait = Trait.NONE
    ) -> Callable[[F], F]:
        """Returns a decorator that registers a shape under its function's name.

        A shape of weight 0 is never drawn at random.
        """

        def register(make: F) -> F:
            shape = Shape(make.__name__.replace("_", "-"), description, make, rank, traits)
            self.shapes[shape.name] = shape
            self._weighted += [shape] * weight
            return make

        return register

    def __getitem__(self, name: str) -> Shape[F]:
        return self.shapes[name]

    def draw(self, dice: Dice) -> Shape[F]:
        return dice.choice(self._weighted)
