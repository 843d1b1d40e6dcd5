"""A layout as lines of a spec."""

import re
from collections.abc import Iterator

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import is_integer
from harness.inputs.statement.layouts.model import Layout, Line, OneOf, Repeat, lines_of
from harness.inputs.statement.names import Names


def layout_lines(names: Names) -> list[tuple[str, bool]]:
    """Each line, and whether it is a guess. Raises `Unreadable` if a count names no variable."""
    return list(_lines(names.layout, names))


def count_text(count: str, sentence: int, names: Names) -> str:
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
        elif isinstance(part, Repeat) and (body := list(_lines(part.body, names))):
            inner = [v.at.sentence for line, *_ in lines_of(part.body) for v in line.variables]
            # The count was named before the lines that it counts.
            rows = count_text(part.count, min(inner, default=0) - 1, names)
            head = f"repeat {rows}:"
            matrix = next(lines_of(part.body))[0].variables[:1]
            if len(body) == 1 and matrix and matrix[0] in names.matrices and not part.is_tests:
                yield body[0][0].replace("[", f"[{rows}][", 1), body[0][1]
            elif len(body) == 1 and not body[0][0].startswith("repeat"):
                yield f"{head} {body[0][0]}", body[0][1]
            else:
                yield head, False
                yield from ((f"  {text}", is_guess) for text, is_guess in body)


def _items(line: Line, names: Names) -> str:
    words = []
    for item in line.items:
        if isinstance(item, str):
            words.append(item if is_integer(item) else f'"{item}"')
        elif item.count == "?":
            words.append(f"{names[item]}[]")
        elif item.count:
            count = count_text(item.count, item.at.sentence, names)
            if names.in_tests(item):
                count = re.sub(r"\bi\b", "j", count)  # There a count's i is the number of the test.
            words.append(f"{names[item]}[{count}]")
        else:
            words.append(names[item])
    return " ".join(words)
