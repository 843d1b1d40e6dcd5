"""Reads an input's words into columns, by the layout. It checks the form, and no rule."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress

from harness.hooks import InvalidInput
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.model import Field, Item, Kind, Line, Model, OneOf, Part, Repeat, Scope
from harness.inputs.spec.numerals import read_number
from harness.inputs.spec.table import Rows, Values
from harness.text import clipped, counted

_BREAK = "\0"
_MOST_EMPTY_ROWS = 1_000_000


class Reading(Rows):
    """An input part-way through being read. As `Rows`, it is the row that is being read."""

    __slots__ = ("at", "line_of", "lines", "next", "seen", "words")

    def __init__(self, lines: list[str], model: Model, traced: bool) -> None:
        self.lines = lines
        self.next = 0
        self.words: dict[Field, list[str]] = {field: [] for field in model.fields}
        self.line_of: dict[Field, list[int]] | None = None
        if traced:
            self.line_of = {field: [] for field in model.fields}
        self.at = {model.root: (0, 1)}
        """For each open scope: its row, and that row's place in its repeat."""
        self.seen: dict[object, int] = {}

    def of(self, field: Field) -> Values:
        word = self.words[field.string or field][self.at[field.scope][0]]
        if field.string:
            return len(word)
        if len(word) < 20 and word.isdecimal() and not field.decimals:
            return int(word)
        if (number := read_number(word, field.decimals)) is None:
            raise InvalidInput(not_a_number(field, word), self.next)
        return number

    def places(self, scope: Scope) -> Values:
        return self.at[scope][1]

    def put(self, field: Field, words: Sequence[str]) -> None:
        self.words[field] += words
        if self.line_of is not None:
            self.line_of[field] += [self.next] * len(words)

    def peek(self) -> list[str]:
        """The words of the next line that has any."""
        while self.next < len(self.lines):
            if words := self.lines[self.next].split():
                return words
            self.next += 1
        return []


Read = Callable[[Reading], None]
Columns = dict[Field, list[str]]
ReadLines = Callable[[list[str]], Columns | None]
"""Gives None if any line is unusual. They are then read one by one, which says what is wrong."""


def not_a_number(field: Field, word: str) -> str:
    if field.decimals:
        wanted = f"a number with at most {field.decimals} decimals"
    else:
        wanted = "an integer"
    return f"{field.name} must be {wanted}, not {clipped(word, 30)!r}"


def compile_reader(model: Model) -> Callable[[str, bool], Reading]:
    """Extra spaces and blank lines are let through. A traced reading notes each value's line."""
    steps = [_compile(part) for part in model.layout]

    def read(text: str, traced: bool) -> Reading:
        if _BREAK in text:
            raise InvalidInput("a NUL character", text.count("\n", 0, text.index(_BREAK)) + 1)
        reading = Reading(text.removesuffix("\n").split("\n"), model, traced)
        for step in steps:
            step(reading)
        if reading.next < len(reading.lines) and reading.peek():
            raise InvalidInput("the input should have ended before this line", reading.next + 1)
        return reading

    return read


def _compile(part: Part) -> Read:
    if isinstance(part, Line):
        return _line(part)
    if isinstance(part, Repeat):
        return _repeat(part)
    return _one_of(part)


def _has_spaces(item: Item) -> bool:
    return bool(item.field and item.field.has_spaces)


def _is_one_word(item: Item) -> bool:
    return not item.array and not _has_spaces(item)


def _plain_fields(line: Line) -> list[Field]:
    """Its fields, if it has nothing but single values that are one word each."""
    fields = [i.field for i in line.items if i.field and _is_one_word(i)]
    if len(fields) != len(line.items):
        return []
    return fields


def _count(scope: Scope) -> Callable[[Reading], int]:
    assert scope.count
    evaluate = compile_expr(scope.count)

    def count(reading: Reading) -> int:
        number: int = evaluate(reading)
        if not 0 <= number < 1 << 40:
            raise InvalidInput("a count is negative or far too large", reading.next)
        return number

    return count


def _line(line: Line) -> Read:
    general, fields = _any_line(line), _plain_fields(line)
    if (
        len(line.items) == 1
        and (only := line.items[0]).array
        and only.field
        and not only.open_count
    ):
        array, count = only.field, _count(only.array)

        def whole_array(reading: Reading) -> None:
            lines, at = reading.lines, reading.next
            if at < len(lines) and len(words := lines[at].split()) == count(reading):
                reading.next += 1
                reading.put(array, words)
            else:
                general(reading)

        return whole_array

    def plain(reading: Reading) -> None:
        lines, at = reading.lines, reading.next
        words = lines[at].split() if at < len(lines) else []
        if len(words) != len(fields) or reading.line_of is not None:
            return general(reading)
        reading.next += 1
        for field, word in zip(fields, words, strict=True):
            reading.words[field].append(word)
        return None

    return plain if fields else general


def _any_line(line: Line) -> Read:
    counts = [_count(i.array) if i.array and not i.open_count else None for i in line.items]
    if line.items:
        last = line.items[-1]
    else:
        last = Item()
    takes_rest = _has_spaces(last) and not last.array
    pattern = last.field.pattern if last.field and not last.array else None
    may_be_empty = bool(pattern and matches(pattern.with_counts(lambda _: 0), ""))

    def may_be_blank(reading: Reading) -> bool:
        if len(line.items) == 1 and last.field and pattern:
            widths = last.field.pattern_counts.values()
            if all(field.scope is not last.field.scope for w in widths for field in w.fields()):
                return may_be_empty and not any(compile_expr(w)(reading) for w in widths)
            return may_be_empty
        return all(
            item.open_count or (count and not count(reading))
            for item, count in zip(line.items, counts, strict=True)
        )

    def is_all_spaces(reading: Reading) -> bool:
        """The next line, though blank, is a value of the string: a row of a grid, for one."""
        if not takes_rest or len(line.items) > 1 or reading.next >= len(reading.lines):
            return False
        text = reading.lines[reading.next].removesuffix("\r")
        return bool(pattern and text and matches(pattern.with_counts(lambda _: len(text)), text))

    def read(reading: Reading) -> None:
        lines = reading.lines
        blank = reading.next >= len(lines) or not lines[reading.next].strip()
        if (blank and is_all_spaces(reading)) or (
            (blank or not (last.open_count or pattern)) and may_be_blank(reading)
        ):
            words, text = [], lines[reading.next] if blank and reading.next < len(lines) else ""
            reading.next += blank and reading.next < len(lines)
        elif words := reading.peek():
            text = lines[reading.next]
            reading.next += 1
        else:
            raise InvalidInput(f"the input ends where {line.text} should be", reading.next + 1)
        at = 0
        for item, count in zip(line.items, counts, strict=True):
            if count:
                width = count(reading)
            elif item.open_count:
                width = len(words) - at
            else:
                width = 1
            taken = words[at : at + width]
            if item is last and (takes_rest or (may_be_empty and not taken)):
                rest = text.removesuffix("\r")
                taken = ["".join(rest.split(None, at)[at:]) if at else rest]
                width = len(words) - at
            elif len(taken) < width:
                found = counted(len(words), "value")
                raise InvalidInput(f"{line.text} needs more than {found}", reading.next)
            if item.open_count:
                reading.put(item.open_count, [str(width)])
            if item.field:
                reading.put(item.field, taken)
            elif taken != [item.word]:
                raise InvalidInput(f"expected {item.word!r}, as in {line.text}", reading.next)
            at += width
        if at < len(words):
            needed = counted(at, "value")
            raise InvalidInput(f"{line.text} is {needed}, not {len(words):,}", reading.next)

    return read


def _row(part: Repeat) -> Callable[[Reading, int], None]:
    steps, scope = [_compile(inner) for inner in part.body], part.scope

    def row(reading: Reading, place: int) -> None:
        # Repeats can share a scope, so each counts its own rows.
        number = reading.seen.get(row, 0)
        reading.seen[row] = number + 1
        reading.at[scope] = number, place
        for step in steps:
            step(reading)
        if number > len(reading.lines) + _MOST_EMPTY_ROWS:
            raise InvalidInput("a count is far too large", reading.next)

    return row


def _bulk(part: Part) -> ReadLines | None:
    """A way to read many rows of one line each at once, if the part has one."""
    if isinstance(part, OneOf):
        return _bulk_one_of(part)
    if isinstance(part, Line) and part.items and all(map(_is_one_word, part.items)):
        return partial(_columns, part.items)
    return None


def _columns(items: Sequence[Item], lines: list[str]) -> Columns | None:
    if not lines:
        return {}
    words, stride = f" {_BREAK} ".join(lines).split(), len(items) + 1
    breaks = words[stride - 1 :: stride].count(_BREAK)
    if len(words) != len(lines) * stride - 1 or breaks != len(lines) - 1:
        return None
    columns = {}
    for place, item in enumerate(items):
        column = words[place::stride]
        if item.field:
            columns[item.field] = column
        elif column.count(item.word) < len(lines):
            return None
    return columns


def _bulk_one_of(part: OneOf) -> ReadLines | None:
    """For kinds of line that each start with a literal word of their own."""
    numbers: dict[str, str] = {}
    readers: dict[str, ReadLines] = {}
    for number, branch in enumerate(part.branches):
        line = branch.body[0]
        if len(branch.body) > 1 or not isinstance(line, Line) or not (read := _bulk(line)):
            return None
        first = line.items[0]
        if first.field or first.word in numbers:
            return None
        numbers[first.word], readers[first.word] = str(number), read

    def read_all(lines: list[str]) -> Columns | None:
        firsts = [line.partition(" ")[0] for line in lines]
        if not numbers.keys() >= set(firsts):
            return None
        columns = {part.choice: list(map(numbers.__getitem__, firsts))}
        for word, read in readers.items():
            own = read(list(compress(lines, map(word.__eq__, firsts))))
            if own is None:
                return None
            columns |= own
        return columns

    return read_all


def _repeat(part: Repeat) -> Read:
    row, count = _row(part), _count(part.scope)
    at_once = _bulk(part.body[0]) if len(part.body) == 1 else None

    def counted_rows(reading: Reading) -> None:
        rows = count(reading)
        if at_once and reading.line_of is None:
            lines = reading.lines[reading.next : reading.next + rows]
            if len(lines) == rows and (columns := at_once(lines)) is not None:
                for field, words in columns.items():
                    reading.words[field] += words
                reading.next += rows
                reading.seen[row] = reading.seen.get(row, 0) + rows
                return
        for place in range(1, rows + 1):
            row(reading, place)

    def open_rows(reading: Reading) -> None:
        assert part.open_count
        rows = 0
        while (words := reading.peek()) != list(part.sentinel):
            before, rows = reading.next, rows + 1
            if words:
                row(reading, rows)
            if reading.next == before:
                ending = " ".join(part.sentinel) or "the end of the input"
                raise InvalidInput(f"expected {ending}", reading.next + 1)
        reading.next += bool(part.sentinel)
        reading.put(part.open_count, [str(rows)])

    return open_rows if part.open_count else counted_rows


def _one_of(part: OneOf) -> Read:
    lines = [branch.body[0] for branch in part.branches]
    options = [
        (str(number), _fits(line), _row(branch))
        for number, (line, branch) in enumerate(zip(lines, part.branches, strict=True))
    ]
    wanted = " or ".join(line.text for line in lines if isinstance(line, Line))

    def read(reading: Reading) -> None:
        words = reading.peek()
        for number, fits, row in options:
            if fits(words):
                reading.put(part.choice, [number])
                return row(reading, 1)
        raise InvalidInput(f"expected {wanted}", reading.next + 1)

    return read


def _fits(line: Part) -> Callable[[list[str]], bool]:
    """Tells a branch by its length, its literal words, and a first word that is a string."""
    items = line.items if isinstance(line, Line) else ()
    fixed = next((at for at, i in enumerate(items) if i.array or _has_spaces(i)), len(items))
    literals = [(at, item.word) for at, item in enumerate(items[:fixed]) if not item.field]
    first = items[0].field if fixed and not literals else None

    def fits(words: list[str]) -> bool:
        if len(words) < fixed or (fixed == len(items) and len(words) > fixed):
            return False
        if first and first.kind is Kind.NUMBER:
            return read_number(words[0], first.decimals) is not None
        if first and first.pattern and not first.pattern_counts:
            return matches(first.pattern, words[0])
        return all(words[at] == word for at, word in literals)

    return fits
