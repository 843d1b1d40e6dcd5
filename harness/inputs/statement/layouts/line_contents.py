"""Reads what a sentence says that a line holds, as in "two integers n and m (...), the sizes"."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.inputs.statement.formulas import (
    Reference,
    is_integer,
    is_relation,
    listed_names,
    references,
)
from harness.inputs.statement.layouts.format_block import Run, runs_of
from harness.inputs.statement.layouts.model import Position
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.sentences import Sentence

_ADJECTIVES = (Meaning.RULE, Meaning.DISTINCT, Meaning.LETTERS, Meaning.FILLER, Meaning.POINTS)
_HOLDERS = ("text", "texts", "list")
"""The nouns whose size a later count gives, as in "a string of n letters"."""


class Mention(NamedTuple):
    """A new name, and where it stands."""

    run: Run
    at: Position


@dataclass
class Group:
    """Values that one noun introduces."""

    at: Position
    count: str = ""
    noun: str = ""
    """integer, text, letter, decimal or list. With an s, several."""
    size: str = ""
    """How many letters or values each has."""
    names: list[Mention] = field(default_factory=list)
    described: list[Mention] = field(default_factory=list)
    """New names in its description or its bounds, which may name it or something else."""


def groups_in(sentence: Sentence, start: int, end: int, known: Set[str]) -> list[Group]:
    """Those of the phrases from `start` to `end`. `known` are the names of earlier lines."""
    reader = _GroupReader(sentence, end, known)
    for number in range(start, end):
        reader.read(number)
    return reader.groups


class _GroupReader:
    def __init__(self, sentence: Sentence, end: int, known: Set[str]) -> None:
        self.groups: list[Group] = []
        self._sentence = sentence
        self._phrases = sentence.phrases[:end]
        self._known = set(known)
        self._depth = 0
        self._is_describing = False
        self._expects_more = True
        self._is_lost = False
        """The description has had a word that no table has."""

    def read(self, number: int) -> None:
        phrase, at = self._phrases[number], Position(self._sentence.number, number)
        if phrase.text in ("(", ")"):
            self._depth = max(0, self._depth + (1 if phrase.text == "(" else -1))
        elif (
            phrase.meaning is Meaning.FORMULA
            and is_relation(phrase.value)
            and not self._count(number)
        ):
            self._add_bounded(phrase.value, at)
        elif self._depth:
            return
        elif count := self._count(number):
            self._add_count(count, at)
        elif phrase.meaning is Meaning.NOUN:
            self._add_noun(phrase.value, at)
        elif phrase.value.startswith("len(@) = ") and self.groups and not self._is_describing:
            self.groups[-1].size = self.groups[-1].size or phrase.value.removeprefix("len(@) = ")
        elif phrase.meaning is Meaning.FORMULA:
            self._add_names(phrase.value, at)
        elif phrase.meaning is Meaning.MORE:
            self._is_describing, self._expects_more = False, True
        elif phrase.meaning is Meaning.AND or phrase.text == ",":
            self._expects_more = not self._is_describing
        elif self._starts_description(phrase) and self.groups:
            self._is_describing, self._expects_more = True, False
            self._is_lost |= phrase.meaning is not Meaning.FILLER

    def _starts_description(self, phrase: Phrase) -> bool:
        if phrase.meaning is Meaning.DESCRIPTION:
            return True
        if phrase.meaning is Meaning.FILLER and self.groups and self.groups[-1].names:
            return re.search(r"\b(of|containing)$", phrase.text) is not None
        is_other = phrase.meaning in (Meaning.WORD, Meaning.TOPIC, Meaning.MEASURE, Meaning.TESTS)
        return is_other and not self._sentence.table.names_come_last

    def _count(self, number: int) -> str:
        """The phrase's value if it counts what follows it."""
        phrase = self._phrases[number]
        if self._sentence.table.names_come_last:
            return phrase.value if phrase.meaning is Meaning.COUNT else ""
        if phrase.meaning not in (Meaning.COUNT, Meaning.FORMULA):
            return ""
        following = (p for p in self._phrases[number + 1 :] if p.meaning not in _ADJECTIVES)
        after = next(following, None)
        count = phrase.value.rpartition("=")[2].strip()  # As in "m = 2n integers".
        if after is None or re.search("[,<>]", phrase.value) or not self._is_known(count):
            return ""
        is_plural = after.meaning is Meaning.WORD and after.text.endswith("s")
        if after.meaning is Meaning.NOUN:
            # In "a string s of lowercase letters", s is no count.
            is_next = self._phrases[number + 1].text.lower() not in ("of", "consisting")
            return count if is_next or phrase.meaning is Meaning.COUNT else ""
        awaits_a_size = (
            self.groups
            and self.groups[-1].noun in _HOLDERS
            and self._phrases[number - 1].text.endswith("of")
        )
        return (
            count if is_plural and (awaits_a_size or not self.groups) and not self._is_lost else ""
        )

    def _is_known(self, formula: str) -> bool:
        known = {name.lower() for name in self._known}
        bases = [reference.base.lower() for reference in references(formula)]
        return all(base in known or known.issuperset(base) for base in bases)

    def _add_count(self, count: str, at: Position) -> None:
        last = self.groups[-1] if self.groups else None
        if (
            last
            and last.noun in _HOLDERS
            and not last.size
            and not self._is_new(count)
            and not self._is_lost
        ):
            last.size = count
        elif (
            last
            and not last.count
            and self._sentence.table.names_come_last
            and (not last.names or is_integer(count) or last.names[0].run.name.subscripts)
        ):
            last.count = count
        elif not last or self._expects_more:
            self.groups.append(Group(at, count))
            self._expects_more = False
        elif last.count == "1" and not last.names and not self._is_describing:
            last.count, last.noun = count, ""

    def _is_new(self, count: str) -> bool:
        """As in "a string s and an integer k"."""
        return count == "1" or (self._expects_more and is_integer(count))

    def _add_noun(self, noun: str, at: Position) -> None:
        last = self.groups[-1] if self.groups else None
        if last and not last.noun and not last.names and not self._is_describing:
            last.noun = noun
        elif last and last.noun == "list" and noun == "letters":
            last.noun = "text"
        elif last and last.noun in _HOLDERS and noun in ("letters", "integers"):
            return
        elif not last or (self._expects_more and last.names and self._has_name_next(at)):
            self.groups.append(Group(at, noun=noun))
        self._expects_more = False

    def _has_name_next(self, at: Position) -> bool:
        return any(p.meaning is Meaning.FORMULA for p in self._phrases[at.phrase + 1 :][:1])

    def _add_names(self, formula: str, at: Position) -> None:
        listed = listed_names(formula)
        if not listed:
            return
        runs = [run for run in runs_of(listed) if isinstance(run, Run)]
        if not self.groups:
            self.groups.append(Group(at))
        group = self.groups[-1]
        for run in runs:
            is_listed = (
                any(
                    p.text in (",", "and") or p.value == "j"
                    for p in self._phrases[at.phrase + 1 :][:2]
                )
                and self._sentence.table.names_come_last
            )
            if (
                run.name.base in "ij"
                and len(runs) == 1
                and not (group.names or group.count or is_listed)
            ):
                continue
            if self._is_describing:
                self._add_described(run, at)
            elif group.noun or group.count or run.count or self._is_unknown(run.name):
                group.names.append(Mention(run, at))
                self._known.add(run.name.base)
        self._expects_more = False

    def _add_bounded(self, formula: str, at: Position) -> None:
        """A name may stand only in its bounds, as in "an integer 1 <= n <= 9"."""
        for reference in references(formula):
            is_slip = not reference.subscripts and reference.base.swapcase() in self._known
            if reference.base not in "ij" and self._is_unknown(reference) and not is_slip:
                if not self.groups:
                    self.groups.append(Group(at))
                self._add_described(Run(reference), at)

    def _add_described(self, run: Run, at: Position) -> None:
        if run.name.base not in "ij" and self._is_unknown(run.name):
            self.groups[-1].described.append(Mention(run, at))

    def _is_unknown(self, name: Reference) -> bool:
        is_sibling = any(
            m.run.name.base == name.base and m.run.name != name and not m.run.count
            for group in self.groups
            for m in group.names
        )
        return name.base not in self._known or is_sibling


def bounded_forms(sentences: Sequence[Sentence]) -> set[tuple[str, bool]]:
    """Each name that a relation bounds, and whether it has subscripts there."""
    forms = set()
    for sentence in sentences:
        for phrase in sentence.phrases:
            if phrase.meaning is Meaning.FORMULA and is_relation(phrase.value):
                outside_bars = "".join(phrase.value.split("|")[::2])
                forms |= {(one.base, bool(one.subscripts)) for one in references(outside_bars)}
    return forms
