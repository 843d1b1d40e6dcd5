"""Loads a table of stock phrases, and cuts a sentence into them by longest match.

The top of english.txt describes the format of a table.
"""

import re
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.inputs.statement.formulas import is_relation


class Meaning(Enum):
    """The type of a phrase. A table's heading names one in lower case, as in `== in_block`."""

    # Text that no row matches
    FORMULA = auto()  # $1 <= n$
    LITERAL = auto()  # `abc`
    SIGN = auto()  # One punctuation mark.
    WORD = auto()  # An unknown word.

    # The layout
    LINE = auto()  # "the first line"
    LINES = auto()  # "each of the next $n$ lines"; the value is the count, or ?.
    EACH_LINE = auto()  # "the $i$-th of them"
    KIND = auto()  # "if the query is of type $2$"
    TESTS = auto()  # "the number of test cases"
    IN_BLOCK = auto()  # "of each test case"
    MORE = auto()  # "followed by"
    COUNT = auto()  # "three"
    NOUN = auto()  # "integers", "string"
    DESCRIPTION = auto()  # "denoting", "the number of"

    # What a rule is about
    SUBJECT = auto()  # "all of them", "the given string"
    TOPIC = auto()  # "all heights", with a noun that no row has
    MEASURE = auto()  # "its length"; the value is a function of the subject, such as len(@).
    FOR_KIND = auto()  # "in queries of type $2$"
    ALL_TESTS = auto()  # "over all test cases"

    # What a rule says
    RULE = auto()  # "at most $n$"; the value is a formula, such as @ <= n.
    DISTINCT = auto()  # "pairwise distinct"
    DECIMALS = auto()  # "with exactly two decimal places"
    LETTERS = auto()  # "lowercase English letters"
    THROUGH = auto()  # The middle of "`a` through `z`".
    GRAPH = auto()  # "the given edges form a tree"
    POINTS = auto()  # "no two points coincide"
    HAS_KIND = auto()  # "there is at least one query of type $2$"
    SOME = auto()  # "there exists $i$ such that"

    # Connecting words
    AND = auto()
    OR = auto()
    IF = auto()
    FOR = auto()  # "for all valid $i$"
    RESTATEMENT = auto()  # "in other words"
    FILLER = auto()  # "separated by a single space": words that are safe to ignore.
    HEDGE = auto()  # "can", "unless": the clause states no rule.
    ALARM = auto()  # "convex": it may state a rule that no row reads.

    # Not a phrase: a named pattern that `Table.has_cue` searches whole sentences for.
    CUE = auto()


class Phrase(NamedTuple):
    """A piece of a sentence, with its meaning."""

    meaning: Meaning
    value: str
    """The rest of the table's heading with its slots filled, or the contents of unmatched text."""
    text: str
    """The words that were matched."""

    @property
    def is_relation(self) -> bool:
        return self.meaning is Meaning.FORMULA and is_relation(self.value)

    @property
    def defines(self) -> bool:
        """Whether it introduces what something stands for, as "denotes" does."""
        return self.meaning is Meaning.DESCRIPTION and self.value == "meaning"

    @property
    def bracket_step(self) -> int:
        """The change in the number of open brackets: 1, -1 or 0."""
        if self.text == "(":
            return 1
        if self.text == ")":
            return -1
        return 0


class _Row(NamedTuple):
    pattern: re.Pattern[str]
    meanings: list[tuple[Meaning, str]]


_FORMULA, _LITERAL = r"\$[^$]*\$", r"`[^`]+`"
_UNLISTED = re.compile(
    rf"(?P<FORMULA>{_FORMULA})|(?P<LITERAL>{_LITERAL})|(?P<WORD>\w+)|(?P<SIGN>.)"
)
_BRACKET = r"(\\.|\[[^]]*\]|\(\?)|\("
"""Matches a plain `(` in a row. Group 1 instead matches an escape, a class or `(?`, which stay."""
_SLOT = r"\{([a-z_]+)\}"
"""Matches the use of a shorthand, such as `{number}`."""


class Table:
    """The stock phrases of one language."""

    def __init__(self, text: str) -> None:
        self._shorthands = {"formula": _FORMULA, "literal": _LITERAL}
        self._numbers: dict[str, str] = {}
        self._rows: list[_Row] = []
        self._cues: dict[str, list[re.Pattern[str]]] = {}
        self.names_come_last = False
        """Whether a name follows its description, as in Korean.

        Spaces in rows are then optional.
        """

        meanings: list[tuple[Meaning, str]] = []
        for line in text.splitlines():
            if not line or line.startswith("#"):
                continue
            if line == "names come last":
                self.names_come_last = True
            elif found := re.fullmatch(r"(\d+) = (.+)", line):
                self._numbers |= dict.fromkeys(found[2].split(), found[1])
                self._shorthands["number_word"] = "|".join(sorted(self._numbers, key=len)[::-1])
            elif found := re.fullmatch(rf"{_SLOT} = (.+)", line):
                self._shorthands[found[1]] = self._expanded(found[2])
            elif line.startswith("== "):
                parts = (part.partition(" ") for part in line[3:].split(" ; "))
                meanings = [(Meaning[name.upper()], value) for name, _, value in parts]
            else:
                self._add(line, meanings)

    def _add(self, line: str, meanings: list[tuple[Meaning, str]]) -> None:
        pattern = self._expanded(line)
        if self.names_come_last:
            pattern = pattern.replace(" ", r"\s?")
        if meanings[0][0] is Meaning.CUE:
            self._cues.setdefault(meanings[0][1], []).append(re.compile(pattern, re.IGNORECASE))
        else:
            # A phrase does not end within a word.
            whole = re.compile(rf"(?:{pattern})(?:(?<!\w)|(?!\w))", re.IGNORECASE)
            self._rows.append(_Row(whole, meanings))

    def _expanded(self, pattern: str) -> str:
        """Converts a row to a regex: expands shorthands, and makes `(` non-capturing."""

        def expanded(slot: re.Match[str]) -> str:
            # A slot of one letter is captured, for the meaning to use.
            if len(slot[1]) == 1:
                group = f"?P<{slot[1]}>"
            else:
                group = "?:"
            return f"({group}{self._shorthands[slot[1]]})"

        uncaptured = re.sub(_BRACKET, lambda found: found[1] or "(?:", pattern)
        return re.sub(_SLOT, expanded, uncaptured)

    def has_cue(self, name: str, text: str) -> bool:
        """Whether a row of the group `== cue NAME` matches anywhere in `text`."""
        return any(pattern.search(text) for pattern in self._cues.get(name, ()))

    def scan(self, text: str) -> list[Phrase]:
        """Cuts a normalized sentence into phrases.

        At each position the longest match wins, and of equally long ones the first in the table.
        A row with several meanings gives one phrase for each, all with the same text.
        """
        phrases: list[Phrase] = []
        at = 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue

            longest, meanings = None, []
            end = at
            for row in self._rows:
                found = row.pattern.match(text, at)
                if found and found.end() > end:
                    longest, meanings = found, row.meanings
                    end = found.end()

            if longest:
                for meaning, template in meanings:
                    phrases.append(Phrase(meaning, self._filled(template, longest), longest[0]))
                at = end
            else:
                phrases.append(_unlisted(text, at))
                at += len(phrases[-1].text)
        return phrases

    def _filled(self, template: str, found: re.Match[str]) -> str:
        """Fills the slots of a heading's value, such as `{a}`, with what the row matched."""

        def value(slot: re.Match[str]) -> str:
            text = found[slot[1]]
            if text.lower() in self._numbers:
                return self._numbers[text.lower()]
            if text[0] in "$`":
                return text[1:-1]
            return text.strip()

        return re.sub(r"\{([a-z])\}", value, template)


def _unlisted(text: str, at: int) -> Phrase:
    """Returns the formula, literal, word or sign at a position where no row matches."""
    found = _UNLISTED.match(text, at)
    assert found and found.lastgroup
    meaning = Meaning[found.lastgroup]
    if meaning in (Meaning.FORMULA, Meaning.LITERAL):
        return Phrase(meaning, found[0][1:-1], found[0])
    return Phrase(meaning, found[0], found[0])


@cache
def table_of(language: str) -> Table:
    """Loads the table "english", "korean" or "notes"."""
    return Table(Path(__file__).with_name(f"{language}.txt").read_text(encoding="utf-8"))
