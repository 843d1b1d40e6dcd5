"""Makes a text's numbers and letters simpler, while it keeps its shape."""

import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from harness.inputs.shrinking.searches import Attempt, take_chunks
from harness.inputs.text.document import Document, Place, integer
from harness.inputs.text.outline import like_lines
from harness.inputs.text.state import State
from harness.inputs.view import Items, Number

_ALPHABETS = (string.ascii_lowercase.encode(), string.ascii_uppercase.encode())


def columns(state: State) -> Iterator[Items]:
    """Tries replacing numbers by their ranks, and then yields each field, to be set to 0 or 1."""

    def take(places: Sequence[Place], value: int, start: int, stop: int) -> Attempt:
        return _put(state, places[start:stop], value)

    fields = [field for field in _fields(state.document) if _numbers(state.document, field)]
    _rank(state, [place for field in fields for place in field])
    for field in fields:
        _rank(state, field)
    for field in fields:
        for value in (0, 1):
            if len(field) > 1:
                yield Items(field.__len__, partial(take, field, value))


def _rank(state: State, field: Sequence[Place]) -> None:
    """Tries replacing each number by the rank of its magnitude, with the same sign."""
    numbers = _numbers(state.document, field)
    magnitudes = sorted({0, *map(abs, numbers.values())})
    ranks = {magnitude: rank for rank, magnitude in enumerate(magnitudes)}
    tokens = {}
    for place, number in numbers.items():
        if number >= 0:
            tokens[place] = b"%d" % ranks[number]
        else:
            tokens[place] = b"%d" % -ranks[-number]
    state.attempt(state.document.with_tokens(tokens))


def numbers(state: State) -> Iterator[Number]:
    """Yields equal numbers together, as labels and duplicates must stay equal, then each alone."""
    places = [place for field in _fields(state.document) for place in field]
    places_by_value = defaultdict(list)
    for place, number in _numbers(state.document, places).items():
        places_by_value[number].append(place)
    equal_groups = [group for _, group in sorted(places_by_value.items()) if len(group) > 1]

    for group in (*equal_groups, *([place] for place in places)):
        move = partial(_put, state, group)
        value = state.document.number(group[0]) or 0
        if value < 0 and move(-value):
            value = -value
        yield Number(value, 0, move)


def lower_letters(state: State) -> None:
    """Tries a lower letter for each letter everywhere, and then the simplest one for stretches."""
    words = list(_words(state.document))

    def letters() -> bytes:
        return b"".join(_token(state.document, place) for place in words)

    def rewrite(new: bytes) -> Attempt:
        tokens, start = {}, 0
        for place in words:
            stop = start + len(_token(state.document, place))
            tokens[place], start = new[start:stop], stop
        return state.attempt(state.document.with_tokens(tokens))

    def take(letter: bytes, start: int, stop: int) -> Attempt:
        return rewrite(letters()[:start] + letter * (stop - start) + letters()[stop:])

    for alphabet in _ALPHABETS:
        for letter in sorted(set(letters()) & set(alphabet)):
            # With k different letters in use, the alphabet's first k are enough to rename them.
            lower_count = min(alphabet.index(letter), len(set(letters())))
            for lower in alphabet[:lower_count]:
                if rewrite(letters().replace(bytes([letter]), bytes([lower]))):
                    break
    if words:
        if b"." in letters():
            simplest = b"."
        else:
            simplest = bytes([min(letters())])
        take_chunks(letters().__len__, partial(take, simplest))


def _fields(document: Document) -> Iterator[list[Place]]:
    """Yields groups of tokens that likely mean one thing: a long line, or a column of lines."""
    rows = [line.split() for line in document.lines]
    for lines in like_lines(rows):
        columns = range(len(rows[lines[0]]))
        if len(lines) == 1:
            yield [Place(lines[0], column) for column in columns]
        else:
            yield from ([Place(line, column) for line in lines] for column in columns)


def _words(document: Document) -> Iterator[Place]:
    """Yields the tokens that are not numbers, and strings of bits, which only look like them."""
    for line in range(len(document.lines)):
        for column, token in enumerate(document.tokens(line)):
            is_bit_string = line > 0 and len(token) > 1 and not token.strip(b"01")
            if is_bit_string or integer(token) is None:
                yield Place(line, column)


def _token(document: Document, place: Place) -> bytes:
    return document.tokens(place.line)[place.column]


def _numbers(document: Document, places: Sequence[Place]) -> dict[Place, int]:
    rows = {line: document.tokens(line) for line in {place.line for place in places}}
    numbers = {place: integer(rows[place.line][place.column]) for place in places}
    return {place: number for place, number in numbers.items() if number is not None}


def _put(state: State, places: Sequence[Place], value: int) -> Attempt:
    return state.attempt(state.document.with_tokens(dict.fromkeys(places, b"%d" % value)))
