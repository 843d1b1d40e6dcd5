"""Loads a table of stock phrases, and cuts a sentence into them. english.txt has the format."""

import re
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.inputs.statement.formulas import is_relation


class Meaning(Enum):
    """What a phrase says. The tables' comments have an example of each."""

    # Found without a table
    FORMULA = auto()
    LITERAL = auto()
    SIGN = auto()
    WORD = auto()
    # The layout
    LINE = auto()
    LINES = auto()
    EACH_LINE = auto()
    KIND = auto()
    TESTS = auto()
    IN_BLOCK = auto()
    MORE = auto()
    COUNT = auto()
    NOUN = auto()
    DESCRIPTION = auto()
    # What a rule is about
    SUBJECT = auto()
    TOPIC = auto()
    MEASURE = auto()
    FOR_KIND = auto()
    ALL_TESTS = auto()
    # What a rule says
    RULE = auto()
    DISTINCT = auto()
    DECIMALS = auto()
    LETTERS = auto()
    THROUGH = auto()
    GRAPH = auto()
    POINTS = auto()
    HAS_KIND = auto()
    SOME = auto()
    # The words between
    AND = auto()
    OR = auto()
    IF = auto()
    FOR = auto()
    RESTATEMENT = auto()
    FILLER = auto()
    HEDGE = auto()
    ALARM = auto()
    # Searched for, and not scanned
    CUE = auto()


class Phrase(NamedTuple):
    """A piece of a sentence."""

    meaning: Meaning
    value: str
    text: str

    @property
    def is_relation(self) -> bool:
        return self.meaning is Meaning.FORMULA and is_relation(self.value)

    @property
    def defines(self) -> bool:
        """It says what something stands for, as "denotes" does."""
        return self.meaning is Meaning.DESCRIPTION and self.value == "meaning"

    @property
    def bracket_step(self) -> int:
        """By how much it changes the number of open brackets."""
        return (self.text == "(") - (self.text == ")")


class _Row(NamedTuple):
    pattern: re.Pattern[str]
    meanings: list[tuple[Meaning, str]]


_FORMULA, _LITERAL = r"\$[^$]*\$", r"`[^`]+`"
_UNLISTED = re.compile(
    rf"(?P<FORMULA>{_FORMULA})|(?P<LITERAL>{_LITERAL})|(?P<WORD>\w+)|(?P<SIGN>.)"
)
_BRACKET = r"(\\.|\[[^]]*\]|\(\?)|\("
_SLOT = r"\{([a-z_]+)\}"


class Table:
    """The stock phrases of one language."""

    def __init__(self, text: str) -> None:
        self._shorthands = {"formula": _FORMULA, "literal": _LITERAL}
        self._numbers: dict[str, str] = {}
        self._rows: list[_Row] = []
        self._cues: dict[str, list[re.Pattern[str]]] = {}
        self.names_come_last = False
        """A name follows its description, as in Korean, where spaces are optional too."""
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
        return any(pattern.search(text) for pattern in self._cues.get(name, ()))

    def scan(self, text: str) -> list[Phrase]:
        """At each place the longest phrase wins, and of equals the first in the table."""
        phrases: list[Phrase] = []
        at = 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue
            longest, meanings = None, []
            for row in self._rows:
                found = row.pattern.match(text, at)
                if found and found.end() > (longest.end() if longest else at):
                    longest, meanings = found, row.meanings
            if longest:
                for meaning, template in meanings:
                    phrases.append(Phrase(meaning, self._filled(template, longest), longest[0]))
                at = longest.end()
            else:
                phrases.append(_unlisted(text, at))
                at += len(phrases[-1].text)
        return phrases

    def _filled(self, template: str, found: re.Match[str]) -> str:
        def value(slot: re.Match[str]) -> str:
            text = found[slot[1]]
            if text.lower() in self._numbers:
                return self._numbers[text.lower()]
            if text[0] in "$`":
                return text[1:-1]
            return text.strip()

        return re.sub(r"\{([a-z])\}", value, template)


def _unlisted(text: str, at: int) -> Phrase:
    found = _UNLISTED.match(text, at)
    assert found and found.lastgroup
    meaning = Meaning[found.lastgroup]
    if meaning in (Meaning.FORMULA, Meaning.LITERAL):
        return Phrase(meaning, found[0][1:-1], found[0])
    return Phrase(meaning, found[0], found[0])


@cache
def table_of(language: str) -> Table:
    return Table(Path(__file__).with_name(f"{language}.txt").read_text(encoding="utf-8"))
