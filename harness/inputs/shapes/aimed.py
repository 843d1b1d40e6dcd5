"""Adversarial lists, which make a hash table or a quicksort take quadratic time."""

from itertools import pairwise

from harness.inputs.dice import Dice
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.shapes.numbers import NUMBERS, repeated, spread

__all__ = ["NUMBERS"]


@NUMBERS.add(
    "keys that share a bucket of unordered_map", rank=1, weight=0, traits=Trait.AIMED | Trait.WIDE
)
def colliding_keys(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Returns multiples of the bucket count at which collisions cost the most work.

    g++ hashes an integer to itself, so those all land in one bucket. The table must first outgrow
    the previous bucket count, so filler keys come first if they are needed.
    """
    most_work, values = 0, dice.many(count, low, high)
    for previous_buckets, buckets in pairwise((0, *dice.hash_steps)):
        # The keys are positive, unless only lower ones leave room for `count` multiples.
        least_key = max(low, min(1, high - count * buckets))
        first_multiple = -(-least_key // buckets)  # Rounded up.
        key_count = min(buckets, count, high // buckets - first_multiple + 1)
        # Each value after the table has grown walks the chain of keys.
        work = key_count * (count - previous_buckets - 1)
        if work > most_work and key_count > 0:
            chain = [buckets * (first_multiple + key) for key in range(key_count)]
            fillers = list(range(low + 1, low + 1 + max(0, previous_buckets + 1 - key_count)))
            most_work = work
            values = (fillers + repeated(chain, count))[:count]
    return values


@NUMBERS.add(
    "prefix sums that share a bucket of unordered_map",
    rank=4,
    weight=0,
    traits=Trait.AIMED | Trait.TIES,
)
def colliding_sums(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Repeats one bucket count, so that every prefix sum is a multiple of it."""
    spans = pairwise((0, *dice.hash_steps))
    work = [(min(count, step) ** 2 - before**2, step) for before, step in spans if step <= high]
    _, best_step = max(work, default=(0, high))
    return [best_step] * count


def _probe_chain(size: int, keys: int, run: int, count: int) -> list[int]:
    """Returns keys that fill the slots Python probes for the key 1, and then that key repeated.

    A small integer hashes to itself, so each key takes the slot of its own number, and each later
    lookup of 1 has to pass them all. `size` is the table's size, and `run` is how many adjacent
    slots are probed before each jump.
    """
    slots: dict[int, None] = {}
    slot = 1
    while len(slots) < keys:
        width = run if slot + run <= size else 1
        slots.update(dict.fromkeys(range(slot, slot + width)))
        # CPython's probe sequence, once the perturbation has shifted down to 0.
        slot = (5 * slot + 1) % size
    # `size + 1` takes slot 1, in place of the key 1 itself.
    chain = [size + 1, *[slot for slot in slots if slot][1:keys]]
    return (chain + [1] * count)[:count]


@NUMBERS.add("keys that collide in a Python dict", rank=1, weight=0, traits=Trait.AIMED)
def colliding_in_dict(dice: Dice, count: int, low: int, high: int) -> list[int]:
    size = 1 << max(3, min(count * 3 // 2, max(0, high - 1)).bit_length() - 1)
    # A dict grows when it is two thirds full, so stay just below that.
    keys = min(size * 2 // 3 - 2, max(size // 3 + 2, count // 2))
    return _probe_chain(size, keys, run=1, count=count)


@NUMBERS.add("keys that collide in a Python set", rank=3, weight=0, traits=Trait.AIMED)
def colliding_in_set(dice: Dice, count: int, low: int, high: int) -> list[int]:
    # A set grows fourfold when it is three fifths full, up to 50,000 keys.
    table_sizes = (8 << 2 * growths for growths in range(8))
    size = max([size for size in table_sizes if size < min(high, 4 * count)], default=8)
    keys = min(size * 3 // 5 - 3, max(size * 3 // 20 + 2, count // 2))
    # Unlike a dict, a set tries a slot and its next nine before it jumps.
    return _probe_chain(size, keys, run=10, count=count)


@NUMBERS.add(
    "against a quicksort whose pivot is the middle value",
    rank=3,
    weight=0,
    traits=Trait.AIMED | Trait.ORDER,
)
def against_middle_pivot(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Runs the sort backwards, so that each pivot is the largest value and splits nothing off."""
    ranks = list(range(count))
    for last in range(2, count):
        ranks[last], ranks[last // 2] = ranks[last // 2], ranks[last]
    return spread(ranks, low, high)


@NUMBERS.add(
    "against a median-of-three quicksort that scans from both ends",
    rank=3,
    weight=0,
    traits=Trait.AIMED | Trait.ORDER,
)
def against_median_hoare(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Runs the sort backwards: each pivot is second largest, and was swapped from the middle."""
    ranks = list(range(count))
    for last in range(2 + (count + 1) % 2, count, 2):
        ranks[last - 1], ranks[last // 2] = ranks[last // 2], ranks[last - 1]
    return spread(ranks, low, high)


@NUMBERS.add(
    "against a median-of-three quicksort that scans from the left",
    rank=4,
    weight=0,
    traits=Trait.AIMED | Trait.ORDER,
)
def against_median_lomuto(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Runs the sort backwards, so that each pivot is second least.

    A pivot goes from the middle to the end, and then to its place.
    """
    ranks, last = list(range(count)), count - 1
    for first in reversed(range(0, count - 3, 2)):
        middle = (first + last) // 2
        ranks[first + 1], ranks[last] = ranks[last], ranks[first + 1]
        ranks[middle], ranks[last] = ranks[last], ranks[middle]
    return spread(ranks, low, high)
