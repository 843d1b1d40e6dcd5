"""Reads what a sentence says is on a line, as in "two integers n and m (...), the sizes"."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.inputs.statement.formulas import (
    Reference,
    compared_references,
    is_integer,
    listed_names,
    references,
)
from harness.inputs.statement.layouts.model import Position
from harness.inputs.statement.layouts.runs import Run, runs_of
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.sentences import Sentence

_ADJECTIVES = (Meaning.RULE, Meaning.DISTINCT, Meaning.LETTERS, Meaning.FILLER, Meaning.POINTS)
_DESCRIPTION_STARTERS = (Meaning.WORD, Meaning.TOPIC, Meaning.MEASURE, Meaning.TESTS)
_CONTAINER_NOUNS = ("text", "texts", "list")
"""The nouns whose size may be given by a later count, as in "a string of n letters"."""
_LENGTH = "len(@) = "
"""Starts the value of a phrase that gives a length, such as "of length n"."""
_SUBSCRIPTS = ("i", "j")


class Mention(NamedTuple):
    """A newly introduced name, and its position in the statement."""

    run: Run
    at: Position

    @property
    def base(self) -> str:
        return self.run.name.base


@dataclass
class Group:
    """The values that one noun introduces, such as "two integers n and m"."""

    at: Position
    count: str = ""
    noun: str = ""
    """The value of a `noun` phrase, such as "integer", "integers", "text" or "list"."""
    size: str = ""
    """The length of the string or the list, as in "a string of n letters"."""
    names: list[Mention] = field(default_factory=list)
    description_names: list[Mention] = field(default_factory=list)
    """New names in its description or its bounds, which may name it or something else."""


def groups_in(sentence: Sentence, start: int, end: int, known: Set[str]) -> list[Group]:
    """Returns the groups in `sentence.phrases[start:end]`. `known` has earlier lines' names."""
    reader = _GroupReader(sentence, end, known)
    for number in range(start, end):
        reader.read(number)
    return reader.groups


def bounded_forms(sentences: Sequence[Sentence]) -> set[tuple[str, bool]]:
    """Returns (name, whether it has subscripts) for each name that a relation compares."""
    forms = set()
    for sentence in sentences:
        for phrase in sentence.phrases:
            if phrase.is_relation:
                for reference in compared_references(phrase.value):
                    forms.add((reference.base, bool(reference.subscripts)))
    return forms


class _GroupReader:
    """A state machine that is fed a clause's phrases in order, and collects `groups`."""

    def __init__(self, sentence: Sentence, end: int, known: Set[str]) -> None:
        self.groups: list[Group] = []
        self._sentence = sentence
        self._phrases = sentence.phrases[:end]
        self._known_names = set(known)
        self._open_brackets = 0
        self._expects_more = True
        """Whether a count or a noun would start a new group, as it does after "and"."""
        self._is_describing = False
        """Whether the last group has its names, and the words now say what they stand for."""
        self._has_unknown_words = False

    @property
    def _last_group(self) -> Group | None:
        if not self.groups:
            return None
        return self.groups[-1]

    def read(self, number: int) -> None:
        phrase = self._phrases[number]
        at = Position(self._sentence.number, number)
        count = self._count(number)
        if phrase.text in ("(", ")"):
            self._open_brackets = max(0, self._open_brackets + phrase.bracket_step)
        elif phrase.is_relation and not count:
            self._add_bounded(phrase.value, at)
        elif self._open_brackets:
            return
        elif count:
            self._add_count(count, at)
        elif phrase.meaning is Meaning.NOUN:
            self._add_noun(phrase.value, at)
        elif phrase.meaning is Meaning.FORMULA:
            self._add_names(phrase.value, at)
        else:
            self._read_word(phrase)

    def _read_word(self, phrase: Phrase) -> None:
        last = self._last_group
        if phrase.value.startswith(_LENGTH) and last and not self._is_describing:
            last.size = last.size or phrase.value.removeprefix(_LENGTH)
        elif phrase.meaning is Meaning.MORE:
            self._is_describing = False
            self._expects_more = True
        elif phrase.meaning is Meaning.AND or phrase.text == ",":
            self._expects_more = not self._is_describing
        elif last and self._starts_a_description(phrase, last):
            self._is_describing = True
            self._expects_more = False
            self._has_unknown_words |= phrase.meaning is not Meaning.FILLER

    def _starts_a_description(self, phrase: Phrase, group: Group) -> bool:
        if phrase.meaning is Meaning.FILLER:
            return bool(group.names and re.search(r"\b(of|containing)$", phrase.text))
        if phrase.meaning in _DESCRIPTION_STARTERS:
            return not self._sentence.names_come_last
        return phrase.meaning is Meaning.DESCRIPTION

    def _count(self, number: int) -> str:
        """Returns the phrase's value if it counts what follows it, or else ""."""
        phrase = self._phrases[number]
        if self._sentence.names_come_last:
            if phrase.meaning is not Meaning.COUNT:
                return ""
            return phrase.value
        if phrase.meaning not in (Meaning.COUNT, Meaning.FORMULA):
            return ""
        count = phrase.value.rpartition("=")[2].strip()  # As in "m = 2n integers".
        if re.search("[,<>]", phrase.value):
            return ""
        # The n of "a string of n letters" need not be in the input.
        last = self._last_group
        is_a_length = last is not None and last.noun == "text" and self._follows_of(number)
        if not is_a_length and not self._is_known(count):
            return ""
        if not self._has_counted_noun(number):
            return ""
        return count

    def _has_counted_noun(self, number: int) -> bool:
        """Whether the phrase is followed, after any adjectives, by a noun that it could count."""
        following = self._phrases[number + 1 :]
        noun = next((phrase for phrase in following if phrase.meaning not in _ADJECTIVES), None)
        if noun is None:
            return False
        if noun.meaning is Meaning.NOUN:
            # In "a string s of lowercase letters", s is no count.
            is_a_name = following[0].text.lower() in ("of", "consisting")
            return self._phrases[number].meaning is Meaning.COUNT or not is_a_name
        # Any plural will do at the start, and in "a string of n commands".
        if noun.meaning is not Meaning.WORD or not noun.text.endswith("s"):
            return False
        if not self._last_group:
            return True
        is_open = self._last_group.noun in _CONTAINER_NOUNS and not self._has_unknown_words
        return is_open and self._follows_of(number)

    def _follows_of(self, number: int) -> bool:
        return self._phrases[number - 1].text.endswith("of")

    def _is_known(self, formula: str) -> bool:
        """Whether each name in the formula is known, or is a product of known letters."""
        known = {name.lower() for name in (*self._known_names, "i")}
        bases = [reference.base.lower() for reference in references(formula)]
        return all(base in known or known.issuperset(base) for base in bases)

    def _add_count(self, count: str, at: Position) -> None:
        last = self._last_group
        if last and self._is_size_of(last, count):
            last.size = count
        elif last and self._is_late_count_of(last, count):
            last.count = count
        elif not last or self._expects_more:
            self.groups.append(Group(at, count))
            self._expects_more = False
        elif last.count == "1" and not last.names and not self._is_describing:
            last.count, last.noun = count, ""  # "A group of three integers."

    def _is_size_of(self, group: Group, count: str) -> bool:
        """Whether `count` is the group's length.

        It is in "a string of n letters", but not in "a string s and an integer k".
        """
        starts_another = count == "1" or (self._expects_more and is_integer(count))
        is_open = group.noun in _CONTAINER_NOUNS and not group.size
        return is_open and not starts_another and not self._has_unknown_words

    def _is_late_count_of(self, group: Group, count: str) -> bool:
        """Whether `count` follows the group that it counts, as in the Korean "정수 a, b 두 개"."""
        if not self._sentence.names_come_last or group.count:
            return False
        return not group.names or is_integer(count) or bool(group.names[0].run.name.subscripts)

    def _add_noun(self, noun: str, at: Position) -> None:
        last = self._last_group
        if not last:
            self.groups.append(Group(at, noun=noun))
        elif not last.noun and not last.names and not self._is_describing:
            last.noun = noun
        elif last.noun == "list" and noun == "letters":
            last.noun = "text"
        elif last.noun in _CONTAINER_NOUNS and noun in ("letters", "integers"):
            return
        elif self._expects_more and last.names and self._has_formula_next(at):
            self.groups.append(Group(at, noun=noun))
        self._expects_more = False

    def _has_formula_next(self, at: Position) -> bool:
        following = self._phrases[at.phrase + 1 : at.phrase + 2]
        return bool(following) and following[0].meaning is Meaning.FORMULA

    def _add_names(self, formula: str, at: Position) -> None:
        listed = listed_names(formula)
        if not listed:
            return
        group = self._last_or_new(at)
        runs = runs_of(listed)
        if (
            len(runs) == 1
            and runs[0].name.base in _SUBSCRIPTS
            and not self._is_i_a_value(group, at)
        ):
            runs = []
        for run in runs:
            if self._is_describing:
                self._add_described(run, at)
            elif group.noun or group.count or run.count or self._is_new(run.name):
                group.names.append(Mention(run, at))
                self._known_names.add(run.name.base)
        self._expects_more = False

    def _is_i_a_value(self, group: Group, at: Position) -> bool:
        """Whether a lone i or j names a value here, as in "two integers i and j"."""
        if group.names or group.count:
            return True
        following = self._phrases[at.phrase + 1 : at.phrase + 3]
        return self._sentence.names_come_last and any(phrase.value == "j" for phrase in following)

    def _add_bounded(self, formula: str, at: Position) -> None:
        """Records the names in a relation, as some appear only there: "an integer 1 <= n <= 9"."""
        for reference in references(formula):
            is_in_other_case = (
                not reference.subscripts and reference.base.swapcase() in self._known_names
            )
            if not is_in_other_case:
                self._add_described(Run(reference), at)

    def _add_described(self, run: Run, at: Position) -> None:
        if run.name.base not in _SUBSCRIPTS and self._is_new(run.name):
            self._last_or_new(at).description_names.append(Mention(run, at))

    def _last_or_new(self, at: Position) -> Group:
        if not self.groups:
            self.groups.append(Group(at))
        return self.groups[-1]

    def _is_new(self, name: Reference) -> bool:
        """Whether a name has not been introduced yet. `v_s` is new even after `v_p`."""
        singles = [m.run.name for group in self.groups for m in group.names if not m.run.count]
        is_sibling = any(other.base == name.base and other != name for other in singles)
        return is_sibling or name.base not in self._known_names
