"""A recipe: plain data that says how large a case is, and what each of its columns looks like.

A small family draws one, a large family names one, the search mutates one, and the sampler follows
it. A recipe need not obey the spec's rules, as the builder repairs what comes of it.

Entries are never changed. They are not frozen only because that would slow small cases by a tenth.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from harness.inputs.shapes import GRAPHS, GRIDS, NUMBERS, RANGES, STRINGS, WEIGHTED_GRAPHS
from harness.inputs.shapes.catalogue import Shape, Trait
from harness.inputs.shapes.graphs import MakeEdges
from harness.inputs.shapes.letters import MakeString
from harness.inputs.shapes.numbers import MakeNumbers
from harness.inputs.spec.model import Field
from harness.inputs.spec.sampling.relevance import weight_of
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair, Step


@dataclass(slots=True)
class Size:
    """A count of rows, letters or vertices, from the least that is legal up to `most`."""

    shape: Shape[MakeNumbers]
    most: int


@dataclass(slots=True)
class Numbers:
    """Multiples of `unit` in a range. Where a row's bounds exclude the range, it slides inside."""

    shape: Shape[MakeNumbers]
    low: int
    high: int
    unit: int = 1


@dataclass(slots=True)
class Copy:
    """Values within `reach` of an earlier column's. The shape picks the rows to copy."""

    shape: Shape[MakeNumbers]
    source: Field
    reach: int


@dataclass(slots=True)
class Letters:
    """Letters, kinds of query or other picks from a few values, shaped as a string or a grid."""

    shape: Shape[Any]
    alphabet: Sequence[Any]
    """Numbers, code points or, for kinds of query, words."""
    alternates: bool = False
    """Each string or array is shaped on its own, and every second with the alphabet reversed."""


@dataclass(slots=True)
class Runs:
    """Kinds of query in long runs. It also decides which queries have the same values."""

    shape: Shape[MakeString]
    """The shape of the sequence of items that a run of the first kind names."""
    variety: int | None
    """How many items there are. None if each query of the first kind has a new one."""
    kinds: Sequence[int | str]
    share: float
    """The fraction of the list that a run of the first kind takes."""
    never_empties: bool
    """Whether the later runs are together shorter than the first. If not, each is no longer."""


@dataclass(slots=True)
class Words:
    """Strings that match a pattern, with `variety` of the letters in each of its sets."""

    variety: int
    from_first: bool
    """Whether those are the first letters of each set, rather than random ones."""
    has_length: bool
    """False for a choice such as add|del, whose length follows from the word."""
    repeat_chance: float = 0
    """The probability that a string repeats an earlier one."""


@dataclass(slots=True)
class Ranges:
    """A pair of columns, as the ends of ranges."""

    shape: Shape[MakeEdges]


@dataclass(slots=True)
class Edges:
    """A pair of columns, as the edges of a graph."""

    shape: Shape[Any]
    is_shuffled: bool = False
    is_turned: bool = False
    """Whether a shuffle also reverses half of the edges."""
    weight: Step | None = None
    """The column that a weighted shape fills too."""


Entry = Size | Numbers | Copy | Letters | Runs | Words | Ranges | Edges
Recipe = dict[Field | Pair, Entry]


class NamedRecipe(NamedTuple):
    """A large family's recipe, with what `gen --list` says of it. Lower ranks are tried first."""

    rank: int
    name: str
    description: str
    recipe: Recipe
    is_offered: bool = True
    """False if it means nothing for this spec, or repeats another. It then runs only if named."""
    needs_answer: bool = False
    """Whether it aims at a wrong answer that no smaller case shows."""


def exactly(size: int) -> Size:
    return Size(NUMBERS["greatest"], size)


def column_entry(plan: AnnotatedPlan, step: Step, shape: str) -> Numbers | Letters:
    """Returns the entry for a shape over a column's whole range.

    Raises `KeyError` if the shape does not apply to that column.
    """
    role = plan.role(step)
    if role.is_pick:
        alphabet = role.alphabet
        if shape == "least":
            alphabet, shape = alphabet[:1], "uniform"
        elif shape == "greatest":
            alphabet, shape = alphabet[-1:], "uniform"
        if not role.is_grid:
            return Letters(STRINGS[shape], alphabet)
        if shape == "uniform":
            shape = "noise"
        return Letters(GRIDS[shape], alphabet)
    if role.is_grid and shape in GRIDS.shapes:
        return Letters(GRIDS[shape], (step.least, step.most))
    return Numbers(NUMBERS[shape], step.least, step.most)


def in_shape(plan: AnnotatedPlan, steps: Iterable[Step], shape: str) -> Recipe:
    """Returns a recipe that gives one shape to all of these columns."""
    return {step.field: column_entry(plan, step, shape) for step in steps}


def kinds_in_shape(plan: AnnotatedPlan, shape: str) -> Recipe:
    """Returns a recipe that arranges the kinds of query like the letters of a shape of strings."""
    return {s.field: Letters(STRINGS[shape], plan.role(s).kinds) for s in plan.query_kinds}


def pair_entry(plan: AnnotatedPlan, pair: Pair, shape: str) -> Ranges | Edges:
    """Returns the entry for a shape of ranges or edges. Raises `KeyError` if it does not apply."""
    if shape in RANGES.shapes:
        return Ranges(RANGES[shape])
    if shape in WEIGHTED_GRAPHS.shapes and (weight := weight_of(plan, pair)):
        return Edges(WEIGHTED_GRAPHS[shape], weight=weight)
    is_shuffled = Trait.IN_ORDER not in GRAPHS[shape].traits
    return Edges(GRAPHS[shape], is_shuffled, is_turned="tree" in pair.properties)
