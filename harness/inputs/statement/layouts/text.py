"""Writes a layout as lines of a spec."""

import re
from collections.abc import Iterator

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import is_integer
from harness.inputs.statement.layouts.model import Layout, Line, OneOf, Repeat, lines_of
from harness.inputs.statement.names import Names


def layout_lines(names: Names) -> list[tuple[str, bool]]:
    """Returns (line, whether it is a guess) pairs. Raises `Unreadable` for an unknown count."""
    return list(_lines(names.layout, names))


def count_text(count: str, sentence: int, names: Names) -> str:
    """Translates a count, as it is meant in that sentence, into the spec's language."""
    if count.startswith("until "):
        return count
    return Translator(names, sentence).translate(count)[0]


def _lines(layout: Layout, names: Names) -> Iterator[tuple[str, bool]]:
    for part in layout:
        if isinstance(part, Line):
            yield _items(part, names), part.is_guess
        elif isinstance(part, OneOf):
            yield "one of:", False
            yield from ((f"  {_items(line, names)}", line.is_guess) for line in part.lines)
        elif isinstance(part, Repeat):
            yield from _repeat_lines(part, names)


def _repeat_lines(repeat: Repeat, names: Names) -> Iterator[tuple[str, bool]]:
    """Yields a repeat as a matrix `a[h][w]`, as one line, or as a head and an indented body."""
    body = list(_lines(repeat.body, names))
    if not body:
        return

    sentences = [v.at.sentence for line, *_ in lines_of(repeat.body) for v in line.variables]
    # The count was named before the lines that it counts.
    rows = count_text(repeat.count, min(sentences, default=0) - 1, names)
    head = f"repeat {rows}:"

    first_text, first_is_guess = body[0]
    variables = next(lines_of(repeat.body))[0].variables
    is_matrix = bool(variables) and variables[0] in names.matrices and not repeat.is_tests
    if len(body) == 1 and is_matrix:
        yield first_text.replace("[", f"[{rows}][", 1), first_is_guess
    elif len(body) == 1 and not first_text.startswith("repeat"):
        yield f"{head} {first_text}", first_is_guess
    else:
        yield head, False
        yield from ((f"  {text}", is_guess) for text, is_guess in body)


def _items(line: Line, names: Names) -> str:
    words = []
    for item in line.items:
        if isinstance(item, str):
            if is_integer(item):
                words.append(item)
            else:
                words.append(f'"{item}"')
        elif item.count == "?":
            words.append(f"{names[item]}[]")
        elif item.count:
            count = count_text(item.count, item.at.sentence, names)
            if names.in_tests(item):
                # Within tests, the spec's i numbers the test, and j the row.
                count = re.sub(r"\bi\b", "j", count)
            words.append(f"{names[item]}[{count}]")
        else:
            words.append(names[item])
    return " ".join(words)
