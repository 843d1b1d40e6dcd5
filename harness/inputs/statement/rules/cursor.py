"""A cursor over a sentence's phrases, with the look-ahead tests that claims.py needs."""

from collections.abc import Sequence

from harness.inputs.statement.formulas import DOTS, is_integer
from harness.inputs.statement.layouts.model import Position
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.rules.subjects import SubjectFinder, Subjects
from harness.inputs.statement.sentences import Sentence

_BEFORE_A_NAME = (
    Meaning.RULE,
    Meaning.DISTINCT,
    Meaning.LETTERS,
    Meaning.NOUN,
    Meaning.COUNT,
    Meaning.FILLER,
    Meaning.MEASURE,
)


class Cursor:
    """A position in a sentence. `number` is the index of the current phrase."""

    def __init__(self, sentence: Sentence, finder: SubjectFinder) -> None:
        self._sentence = sentence
        self.phrases = sentence.phrases
        self.number = 0
        self.introductions: dict[int, Subjects] = {}
        """The variables that the sentence introduces, keyed by the index of their phrase."""
        for number in range(len(self.phrases)):
            subjects = finder.introduced_at(Position(sentence.number, number))
            if subjects.formulas:
                self.introductions[number] = subjects

    @property
    def at(self) -> Position:
        return Position(self._sentence.number, self.number)

    @property
    def is_done(self) -> bool:
        return self.number >= len(self.phrases)

    @property
    def phrase(self) -> Phrase:
        return self.phrases[self.number]

    @property
    def following(self) -> Sequence[Phrase]:
        return self.phrases[self.number + 1 :]

    def next_is(self, *meanings: Meaning) -> bool:
        return any(phrase.meaning in meanings for phrase in self.following[:1])

    def previous_is(self, meaning: Meaning) -> bool:
        return self.number > 0 and self.phrases[self.number - 1].meaning is meaning

    def skip_clause(self) -> None:
        """Moves to the clause's last phrase: before a closing bracket, `;`, ", and" or the end."""
        open_brackets = 0
        for phrase in self.following:
            open_brackets += phrase.bracket_step
            goes_on = phrase.meaning is Meaning.AND and self.phrase.text == ","
            if open_brackets < 0 or (open_brackets == 0 and (goes_on or phrase.text == ";")):
                return
            self.number += 1

    def next_is_a_number(self) -> bool:
        return self.next_is(Meaning.FORMULA) and is_integer(self.following[0].value)

    def _follows(self, *signs: str) -> bool:
        return self.number > 0 and self.phrases[self.number - 1].text in signs

    def starts_description(self) -> bool:
        """Whether a description of some values starts here, as at a dash, "denoting" or ", the"."""
        phrase = self.phrase
        if self.ends_description():
            return False
        if phrase.meaning is Meaning.DESCRIPTION:
            return True
        if phrase.meaning is Meaning.FORMULA:
            return self._follows(",") and self.number not in self.introductions
        is_an_article = self._sentence.table.has_cue("starts_description", phrase.text)
        return is_an_article and self._follows(",", ":", "(", ")")

    def ends_description(self) -> bool:
        """Whether a description ends here, as at ", each" or ", without"."""
        table = self._sentence.table
        return self._follows(",") and table.has_cue("ends_description", self.phrase.text)

    def qualifies_values(self) -> bool:
        """Whether the current word may restrict values that the sentence introduces."""
        if self._sentence.names_come_last or not self.introductions:
            return False
        if self.next_is(Meaning.FORMULA) and self.number + 1 in self.introductions:
            return False  # It is their noun, as in "two coordinates x and y".
        is_counted = self.previous_is(Meaning.COUNT) or self.previous_is(Meaning.FORMULA)
        if is_counted and self.next_is(Meaning.NOUN, Meaning.LETTERS):
            return True  # "n lucky integers"
        since_the_first = self.phrases[min(self.introductions) + 1 : self.number]
        return any(
            phrase.meaning in (Meaning.NOUN, Meaning.FORMULA, Meaning.SIGN)
            for phrase in since_the_first
        )

    def counted_noun(self) -> Phrase | None:
        """Returns the noun that the current formula counts, as in "n letters", or None."""
        after = [phrase for phrase in self.following[:3] if phrase.meaning is not Meaning.LETTERS]
        if after and after[0].meaning in (Meaning.NOUN, Meaning.DISTINCT):
            if self._sentence.names_come_last:
                return None
            return after[0]
        return None

    def bounds_letters(self) -> bool:
        """Whether the bound here counts letters, as in "at least 1 and at most 9 letters"."""
        for phrase in self.following:
            if phrase.meaning not in (Meaning.RULE, Meaning.AND, Meaning.LETTERS):
                return phrase.value in ("letter", "letters")
        return False

    def list_named_soon(self) -> str:
        """Returns the list that the current adjective qualifies, or "".

        An example is "distinct integers a_1, ..., a_n".
        """
        if not self.next_is(Meaning.NOUN):
            return ""
        name = self.following[1:2]
        is_a_list = name and name[0].meaning is Meaning.FORMULA and DOTS in name[0].value
        if is_a_list and not name[0].is_relation:
            return name[0].value
        return ""

    def introduced_soon(self, has_subjects: bool) -> Subjects | None:
        """Returns the variables introduced just ahead, past only adjectives and nouns, or None."""
        for number, phrase in enumerate(self.following, self.number + 1):
            if number in self.introductions:
                return self._introduced_from(number)
            if not self._may_precede_a_name(phrase, has_subjects):
                break
        return None

    def _may_precede_a_name(self, phrase: Phrase, has_subjects: bool) -> bool:
        if phrase.meaning in _BEFORE_A_NAME or phrase.text == ":":
            return True
        if self._sentence.names_come_last:
            return phrase.text == "," or phrase.meaning is Meaning.WORD
        return phrase.text == "," and not has_subjects

    def _introduced_from(self, start: int) -> Subjects:
        """Returns all the variables of an enumeration such as "a (1 <= a <= 9), b and c"."""
        formulas: tuple[str, ...] = ()
        open_brackets = 0
        for number, phrase in enumerate(self.phrases[start:], start):
            open_brackets += phrase.bracket_step
            is_between = open_brackets or phrase.meaning is Meaning.AND or phrase.text in (",", ")")
            if number in self.introductions:
                formulas += self.introductions[number].formulas
            elif not is_between:
                break
        return Subjects(formulas, is_named=True)
