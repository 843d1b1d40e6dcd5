"""Splits an input into columns of words, by the layout. It checks the form, but no rule.

The layout is compiled into closures. Common lines and repeats have fast paths, which fall back on
the general line reader if anything is unusual.
"""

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
"""Marks the line ends when many lines are split at once. So an input may not contain it."""
_MOST_EMPTY_ROWS = 1_000_000
"""A row may take no line at all, so this stops a huge count from looping almost for ever."""
_MOST_COUNT = 1 << 40
"""A count this large is refused at once."""


class Reading(Rows):
    """The state of reading one input.

    As a `Rows`, it is the row being read, so that a count can be evaluated on the values so far.
    """

    __slots__ = ("line_of", "lines", "next", "position", "rows_read", "words")

    def __init__(self, lines: list[str], model: Model, traced: bool) -> None:
        self.lines = lines
        self.next = 0
        """The index of the next line, which is also the number from 1 of the last line read."""
        self.words: dict[Field, list[str]] = {field: [] for field in model.fields}
        self.line_of: dict[Field, list[int]] | None = None
        """The line number of each word, if the reading is traced."""
        if traced:
            self.line_of = {field: [] for field in model.fields}
        self.position = {model.root: (0, 1)}
        """For each open scope: its current row, and that row's index from 1 in its repeat."""
        self.rows_read: dict[object, int] = {}
        """How many rows each repeat has read so far, keyed by its row reader."""

    def of(self, field: Field) -> Values:
        row, _ = self.position[field.scope]
        word = self.words[field.string or field][row]
        if field.string:
            return len(word)
        # A fast path for the usual count. `read_number` copes with signs and with any length.
        if len(word) < 20 and word.isdecimal() and not field.decimals:
            return int(word)
        number = read_number(word, field.decimals)
        if number is None:
            raise InvalidInput(not_a_number(field, word), self.next)
        return number

    def places(self, scope: Scope) -> Values:
        _, place = self.position[scope]
        return place

    def put(self, field: Field, words: Sequence[str]) -> None:
        self.words[field] += words
        if self.line_of is not None:
            self.line_of[field] += [self.next] * len(words)

    def peek(self) -> list[str]:
        """Skips blank lines, and returns the next line's words without consuming it."""
        while self.next < len(self.lines):
            if words := self.lines[self.next].split():
                return words
            self.next += 1
        return []


Read = Callable[[Reading], None]
Columns = dict[Field, list[str]]
ReadLines = Callable[[list[str]], Columns | None]
"""Reads many lines at once, or returns None if any of them is unusual.

They are then read one by one, which finds out what is wrong.
"""


def not_a_number(field: Field, word: str) -> str:
    if field.decimals:
        wanted = f"a number with at most {field.decimals} decimals"
    else:
        wanted = "an integer"
    return f"{field.name} must be {wanted}, not {clipped(word, 30)!r}"


def compile_reader(model: Model) -> Callable[[str, bool], Reading]:
    """Returns a function `read(text, traced)`. A traced reading records each value's line.

    Extra spaces and blank lines are accepted.
    """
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
        return _compile_line(part)
    if isinstance(part, Repeat):
        return _compile_repeat(part)
    return _compile_one_of(part)


def _has_spaces(item: Item) -> bool:
    return bool(item.field and item.field.has_spaces)


def _is_one_word(item: Item) -> bool:
    return not item.array and not _has_spaces(item)


def _plain_fields(line: Line) -> list[Field]:
    """Returns the line's fields if all its items are one-word values, or else nothing."""
    fields = [i.field for i in line.items if i.field and _is_one_word(i)]
    if len(fields) != len(line.items):
        return []
    return fields


def _compile_count(scope: Scope) -> Callable[[Reading], int]:
    assert scope.count
    evaluate = compile_expr(scope.count)

    def count(reading: Reading) -> int:
        number: int = evaluate(reading)
        if not 0 <= number < _MOST_COUNT:
            raise InvalidInput("a count is negative or far too large", reading.next)
        return number

    return count


def _compile_line(line: Line) -> Read:
    """Compiles a line, with fast paths for a lone array and for a line of single values."""
    general = _compile_general_line(line)
    if len(line.items) == 1:
        only = line.items[0]
        if only.array and only.field and not only.open_count:
            array = only.field
            count = _compile_count(only.array)

            def whole_array(reading: Reading) -> None:
                lines, at = reading.lines, reading.next
                if at < len(lines):
                    words = lines[at].split()
                    if len(words) == count(reading):
                        reading.next += 1
                        reading.put(array, words)
                        return
                general(reading)

            return whole_array

    fields = _plain_fields(line)
    if not fields:
        return general

    def plain(reading: Reading) -> None:
        lines, at = reading.lines, reading.next
        if at >= len(lines):
            return general(reading)
        words = lines[at].split()
        if len(words) != len(fields) or reading.line_of is not None:
            return general(reading)
        reading.next += 1
        for field, word in zip(fields, words, strict=True):
            reading.words[field].append(word)
        return None

    return plain


def _compile_array_count(item: Item) -> Callable[[Reading], int] | None:
    """Compiles the length of an array that has a count. Returns None for any other item."""
    if item.array and not item.open_count:
        return _compile_count(item.array)
    return None


def _compile_general_line(line: Line) -> Read:
    """Compiles the general reader of a line, which handles every case and words the errors."""
    counts = [_compile_array_count(item) for item in line.items]
    if line.items:
        last = line.items[-1]
    else:
        last = Item()
    # Only the last item can be a string that has spaces, or that is empty.
    takes_rest = _has_spaces(last) and not last.array
    pattern = None
    if last.field and not last.array:
        pattern = last.field.pattern
    may_be_empty = bool(pattern and matches(pattern.with_counts(lambda _: 0), ""))

    def may_be_blank(reading: Reading) -> bool:
        """Returns whether the line can have no words: an empty string, or only empty arrays."""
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
        """Returns whether the next line, though blank, is a string of spaces, as in a grid."""
        if not takes_rest or len(line.items) > 1 or reading.next >= len(reading.lines):
            return False
        text = reading.lines[reading.next].removesuffix("\r")
        return bool(pattern and text and matches(pattern.with_counts(lambda _: len(text)), text))

    def read(reading: Reading) -> None:
        lines = reading.lines
        at_end = reading.next >= len(lines)
        blank = at_end or not lines[reading.next].strip()
        if blank:
            has_no_words = is_all_spaces(reading) or may_be_blank(reading)
        else:
            # The line of an empty array may be missing. A string or an open array takes the words.
            has_no_words = not (last.open_count or pattern) and may_be_blank(reading)

        if has_no_words:
            words: list[str] = []
            text = ""
            if blank and not at_end:
                text = lines[reading.next]
                reading.next += 1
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
                if at:
                    rest = "".join(rest.split(None, at)[at:])
                taken = [rest]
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


def _compile_row(part: Repeat) -> Callable[[Reading, int], None]:
    steps, scope = [_compile(inner) for inner in part.body], part.scope

    def row(reading: Reading, place: int) -> None:
        # Repeats can share a scope, so each counts its own rows.
        number = reading.rows_read.get(row, 0)
        reading.rows_read[row] = number + 1
        reading.position[scope] = number, place
        for step in steps:
            step(reading)
        if number > len(reading.lines) + _MOST_EMPTY_ROWS:
            raise InvalidInput("a count is far too large", reading.next)

    return row


def _compile_bulk(part: Part) -> ReadLines | None:
    """Compiles a reader of many one-line rows at once, or returns None if the part has none."""
    if isinstance(part, OneOf):
        return _compile_bulk_one_of(part)
    if isinstance(part, Line) and part.items and all(map(_is_one_word, part.items)):
        return partial(_read_columns, part.items)
    return None


def _read_columns(items: Sequence[Item], lines: list[str]) -> Columns | None:
    """Reads lines of one-word items with a single `split`, and slices out the columns."""
    if not lines:
        return {}
    # Each line end becomes a word. If every line has the right length, those are `stride` apart.
    words = f" {_BREAK} ".join(lines).split()
    stride = len(items) + 1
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


def _compile_bulk_one_of(part: OneOf) -> ReadLines | None:
    """Compiles a bulk reader for a `one of` whose lines each start with their own literal word."""
    numbers: dict[str, str] = {}
    readers: dict[str, ReadLines] = {}
    for number, branch in enumerate(part.branches):
        line = branch.body[0]
        if len(branch.body) > 1 or not isinstance(line, Line):
            return None
        read = _compile_bulk(line)
        if not read:
            return None
        first = line.items[0]
        if first.field or first.word in numbers:
            return None
        numbers[first.word] = str(number)
        readers[first.word] = read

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


def _compile_repeat(part: Repeat) -> Read:
    row = _compile_row(part)
    count = _compile_count(part.scope)
    at_once = None
    if len(part.body) == 1:
        at_once = _compile_bulk(part.body[0])

    def counted_rows(reading: Reading) -> None:
        rows = count(reading)
        if at_once and reading.line_of is None:
            lines = reading.lines[reading.next : reading.next + rows]
            if len(lines) == rows and (columns := at_once(lines)) is not None:
                for field, words in columns.items():
                    reading.words[field] += words
                reading.next += rows
                reading.rows_read[row] = reading.rows_read.get(row, 0) + rows
                return
        for place in range(1, rows + 1):
            row(reading, place)

    def open_rows(reading: Reading) -> None:
        assert part.open_count
        rows = 0
        while (words := reading.peek()) != list(part.sentinel):
            before = reading.next
            rows += 1
            if words:
                row(reading, rows)
            if reading.next == before:
                ending = " ".join(part.sentinel) or "the end of the input"
                raise InvalidInput(f"expected {ending}", reading.next + 1)
        if part.sentinel:
            reading.next += 1
        reading.put(part.open_count, [str(rows)])

    return open_rows if part.open_count else counted_rows


def _compile_one_of(part: OneOf) -> Read:
    lines = [branch.body[0] for branch in part.branches]
    options = [
        (str(number), _compile_branch_test(line), _compile_row(branch))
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


def _compile_branch_test(line: Part) -> Callable[[list[str]], bool]:
    """Compiles a test of whether a line's words belong to this branch of a `one of`.

    It goes by their number and the literal words. Without literals, it goes by whether the first
    word is a number, or matches its pattern.
    """
    items: Sequence[Item] = ()
    if isinstance(line, Line):
        items = line.items

    fixed = 0  # How many items at the start are one word each.
    while fixed < len(items) and _is_one_word(items[fixed]):
        fixed += 1
    literals = [(at, item.word) for at, item in enumerate(items[:fixed]) if not item.field]
    first = None
    if fixed and not literals:
        first = items[0].field

    def fits(words: list[str]) -> bool:
        if len(words) < fixed or (fixed == len(items) and len(words) > fixed):
            return False
        if first and first.kind is Kind.NUMBER:
            return read_number(words[0], first.decimals) is not None
        if first and first.pattern and not first.pattern_counts:
            return matches(first.pattern, words[0])
        return all(words[at] == word for at, word in literals)

    return fits
