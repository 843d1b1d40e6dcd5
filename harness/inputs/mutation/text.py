"""Edits of an input's bare text. They guess at its layout, so a validator must vouch for each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from harness.inputs.mutation.sequences import continued, nearby, repeated, reshaped
from harness.inputs.text.document import Place, integer
from harness.rng import Rng

Extend = Callable[[Sequence[int], int], list[int]]
"""Makes a list of numbers longer or shorter."""

_Rows = list[list[bytes]]
_WIDEST_HEADER = 4
_HEADER_LINES = 6


class _Count(NamedTuple):
    """A number near the top, and the lists whose length follows from it."""

    place: Place
    value: int
    lines: list[int]
    """Those that have so many tokens, or one word of so many letters."""
    block: range
    """So many lines, or one fewer."""


def mutate_text(text: bytes, rng: Rng) -> bytes:
    """`text` with a number, a word, a line or some columns changed, or at another size."""
    rows = _rows(text)
    if not (filled := [line for line, row in enumerate(rows) if row]):
        return text
    if rng.chance(0.15) and (size := size_of_text(text)):
        return resized_text(text, max(2, nearby(size, size // 2, 3 * size, rng)), rng.chance(0.5))
    line = rng.choice(filled[:2] if rng.chance(0.2) else filled)
    block = next(block for block in _blocks(rows) if line in block)
    columns = range(len(rows[line]))
    if len(block) > 2 and rng.chance(0.7):
        for column in rng.sample(columns, min(len(columns), rng.randint(1, 3))):
            _edit(rows, [Place(other, column) for other in block], rng)
    else:
        edited = columns if len(columns) > _WIDEST_HEADER else [rng.choice(columns)]
        _edit(rows, [Place(line, column) for column in edited], rng)
    return _text(rows)


def size_of_text(text: bytes) -> int:
    """The largest number that seems to count a list. 0 if there is none."""
    return max(
        (count.value for count in _counts(_rows(text)) if count.lines or count.block), default=0
    )


def resized_text(text: bytes, size: int, evenly: bool, extend: Extend = continued) -> bytes:
    """`text` with its longest list at `size`, and the others in proportion or, if not, as long.

    With `evenly` false, numbers near the top that count nothing are left as they are.
    """
    rows = _rows(text)
    counts = list(_counts(rows))
    largest = max((count.value for count in counts if count.lines or count.block), default=0)
    blocks: dict[range, int] = {}
    lengths: dict[int, int] = {}
    for (line, column), value, lines, block in counts if largest else ():
        if lines or block or (evenly and value <= 2 * largest):
            wanted = max(2, value * size // largest) if evenly else size
            rows[line][column] = b"%d" % wanted
            lengths |= dict.fromkeys(lines, wanted)
            blocks[block] = wanted - value + len(block)
    for line, length in lengths.items():
        row = rows[line]
        rows[line] = (
            _extended(row, length, extend) if row[1:] else [bytes(repeated(row[0], length))]
        )
    for block in sorted(filter(None, blocks), key=lambda block: -block.start):
        columns = zip(*rows[block.start : block.stop], strict=False)
        longer = [_extended(column, blocks[block], extend) for column in columns]
        rows[block.start : block.stop] = map(list, zip(*longer, strict=True))
    return _text(rows)


def _rows(text: bytes) -> _Rows:
    return [line.split() for line in text.splitlines()]


def _text(rows: _Rows) -> bytes:
    return b"".join([b" ".join(row) + b"\n" for row in rows])


def _blocks(rows: _Rows) -> Iterator[range]:
    """The runs of equally wide lines. The first line is a run of its own."""
    yield range(1)
    for _, run in groupby(range(1, len(rows)), key=lambda line: len(rows[line])):
        lines = list(run)
        yield range(lines[0], lines[-1] + 1)


def _counts(rows: _Rows) -> Iterator[_Count]:
    blocks = list(_blocks(rows))
    headers = [block.start for block in blocks if len(block) == 1][:_HEADER_LINES]
    free = [block for block in blocks if len(block) > 1]
    lists: set[int] = set()
    for line in headers if rows else ():
        if line in lists or len(rows[line]) > _WIDEST_HEADER:
            continue
        for column, value in enumerate(map(integer, rows[line])):
            if value is None or value < 2:
                continue
            later = range(line + 1, len(rows))
            lines = [other for other in later if _length(rows[other]) == value > 2]
            fitting = (
                b for short in (0, 1) for b in free if b.start > line and len(b) == value - short
            )
            if block := next(fitting, range(0)):
                free.remove(block)
            lists.update(lines)
            yield _Count(Place(line, column), value, lines, block)


def _length(row: list[bytes]) -> int:
    return len(row[0]) if len(row) == 1 else len(row)


def _extended(tokens: Sequence[bytes], length: int, extend: Extend) -> list[bytes]:
    numbers = [number for number in map(integer, tokens) if number is not None]
    if len(numbers) < len(tokens):
        return repeated(tokens, length)
    return [b"%d" % number for number in extend(numbers, length)]


def _edit(rows: _Rows, places: list[Place], rng: Rng) -> None:
    tokens = [rows[line][column] for line, column in places]
    numbers = [number for number in map(integer, tokens) if number is not None]
    if len(numbers) == len(tokens):
        # The bounds are unknown, so reach a little beyond what is there.
        low = rng.choice((min(numbers), min(1, *numbers)))
        high = max(low, rng.choice((max(numbers), 2 * max(numbers) + 1, len(numbers) + 1)))
        tokens = [b"%d" % number for number in reshaped(numbers, low, high, rng)]
    elif len(tokens) > 1 and rng.chance(0.5):
        tokens = _rearranged(tokens, rng)
    else:
        word = tokens[at := rng.randint(0, len(tokens) - 1)]
        tokens[at] = b"".join(_rearranged([bytes([letter]) for letter in word], rng))
    for (line, column), token in zip(places, tokens, strict=True):
        rows[line][column] = token


def _rearranged(items: list[bytes], rng: Rng) -> list[bytes]:
    """As many items, of those that are there."""
    kinds = sorted(set(items))
    ranks = {kind: rank for rank, kind in enumerate(kinds)}
    return [
        kinds[rank] for rank in reshaped([ranks[item] for item in items], 0, len(kinds) - 1, rng)
    ]
