"""Reads a sentence from left to right, and pairs each thing that it says with its subject.

A word that no table has makes the reader lose its place until the next clause. What is said there
is not taken, and the sentence is reported as not read.
"""

import re
from dataclasses import dataclass, field, replace

from harness.inputs.statement.formulas import COMPARISON, is_relation, split
from harness.inputs.statement.layouts.model import Position
from harness.inputs.statement.layouts.prose import HEADS, heads_of
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.rules.model import Claim, Reading
from harness.inputs.statement.rules.options import options_at
from harness.inputs.statement.rules.relations import is_range
from harness.inputs.statement.rules.subjects import SubjectFinder, Subjects
from harness.inputs.statement.sentences import Sentence

_WITHOUT_SUBJECT = (Meaning.GRAPH, Meaning.POINTS, Meaning.HAS_KIND)
_BEFORE_A_NAME = (
    Meaning.RULE,
    Meaning.DISTINCT,
    Meaning.LETTERS,
    Meaning.NOUN,
    Meaning.COUNT,
    Meaning.FILLER,
    Meaning.MEASURE,
)
_SUBJECT_OF_A_NOUN = {"text": "text", "texts": "texts", "letter": "texts", "letters": "texts"}


@dataclass
class _Clause:
    """Words that one "if" covers: a bracket, or a sentence up to a semicolon."""

    claims: list[Claim] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    awaits_condition: bool = False
    has_unknown_words: bool = False
    is_hedged: bool = False
    """It says what may be, or what holds only in some case that words describe."""


def read_claims(sentence: Sentence, finder: SubjectFinder) -> Reading:
    return _ClaimReader(sentence, finder).read()


class _ClaimReader:
    def __init__(self, sentence: Sentence, finder: SubjectFinder) -> None:
        self._sentence = sentence
        self._phrases = sentence.phrases
        self._finder = finder
        self._introduced = {
            number: subjects
            for number in range(len(self._phrases))
            if (subjects := finder.introduced_at(Position(sentence.number, number))).formulas
        }
        heads = [self._phrases[number].meaning for number in heads_of(sentence)]
        has_bounds = re.search(r"\$ \(\$[^$]*<[^$]*<", sentence.text) is not None
        self._describes_lines = bool(self._introduced) or Meaning.LINES in heads or has_bounds
        self._claims: list[Claim] = []
        self._clauses = [_Clause()]
        self._ranges: list[str] = []
        self._subjects = Subjects()
        self._measure = "@"
        self._interrupted: list[tuple[Subjects, str, bool]] = []
        """For each open bracket, what the words before it were about."""
        self._key = ""
        self._is_said = True
        """Something has been said of the subjects, so that the next name starts new ones."""
        self._is_lost = False
        self._has_unknown_words = False
        self._awaits_a_claim = False
        self._is_complete = True
        self._follows_or = False
        self._holds_somewhere = False
        self._number = 0

    def read(self) -> Reading:
        while self._number < len(self._phrases):
            phrase = self._phrases[self._number]
            if phrase.meaning is Meaning.RESTATEMENT and self._has_read_something():
                self._skip_clause()
                continue
            if self._number in self._introduced:
                self._introduce()
            self._read_phrase(phrase)
            self._number += 1
        while self._clauses:
            self._close_clause()
        if not self._describes_lines and (
            self._has_unknown_words
            or not self._is_said
            or (self._awaits_a_claim and not self._claims)
        ):
            self._is_complete = False
        ranges = tuple(self._ranges)
        claims = [replace(claim, conditions=claim.conditions + ranges) for claim in self._claims]
        return Reading(self._sentence, claims, self._is_complete)

    def _has_read_something(self) -> bool:
        has_claims = self._claims or any(clause.claims for clause in self._clauses)
        return bool(has_claims) and not self._has_unknown_words and not self._describes_lines

    def _skip_clause(self) -> None:
        depth = 0
        while self._number < len(self._phrases):
            text = self._phrases[self._number].text
            depth += (text == "(") - (text == ")")
            if depth < 0:
                return
            self._number += 1

    @property
    def _at(self) -> Position:
        return Position(self._sentence.number, self._number)

    def _introduce(self) -> None:
        subjects = self._introduced[self._number]
        if (
            not self._is_said
            and self._phrases[self._number].meaning is Meaning.FORMULA
            and self._subjects.is_named
            and self._phrases[self._number - 1].meaning is not Meaning.NOUN
            and not self._is_lost
        ):
            subjects = Subjects(self._subjects.formulas + subjects.formulas)
        self._subjects, self._is_said = subjects._replace(is_named=True), False
        self._measure, self._is_lost = "@", False

    def _read_phrase(self, phrase: Phrase) -> None:
        meaning = phrase.meaning
        if meaning is Meaning.FORMULA and is_relation(phrase.value):
            self._read_relation(phrase.value)
        elif options := options_at(self._phrases, self._number):
            value = "letters" if options.are_letters else ""
            if not self._is_explained(options.end):
                self._say(Claim(Meaning.LETTERS, value, options=options.values))
            self._number = options.end - 1
        elif meaning is Meaning.FORMULA:
            self._read_name(phrase.value)
        elif meaning in (Meaning.RULE, Meaning.DISTINCT, Meaning.DECIMALS):
            self._say(Claim(meaning, phrase.value))
        elif meaning in _WITHOUT_SUBJECT:
            self._clauses[-1].claims.append(Claim(meaning, phrase.value))
            self._is_said = True
        elif meaning is Meaning.NOUN:
            self._read_noun(phrase.value)
        elif meaning is Meaning.SUBJECT:
            self._change_subjects(self._finder.pronoun(phrase.value, self._at))
        elif meaning is Meaning.TOPIC:
            self._read_topic(phrase.value or phrase.text)
        elif meaning is Meaning.MEASURE:
            self._read_measure(phrase.value)
        elif meaning is Meaning.SIGN:
            self._read_sign(phrase.text)
        else:
            self._read_word(phrase)

    def _is_explained(self, end: int) -> bool:
        """As the letter is in "`#` denotes a wall", which allows nothing and forbids nothing."""
        after = self._phrases[end : end + 1]
        is_explained = bool(after) and after[0].value == "meaning" and not self._subjects.is_named
        self._describes_lines |= is_explained
        return is_explained

    def _read_word(self, phrase: Phrase) -> None:
        meaning, clause = phrase.meaning, self._clauses[-1]
        if meaning in (Meaning.FOR_KIND, Meaning.KIND):
            self._key, self._is_lost = phrase.value, False
        elif meaning is Meaning.EACH_LINE and not self._introduced:
            self._is_lost = False
            self._change_subjects(self._finder.pronoun("latest", self._at))
            self._is_said = True
        elif meaning in (Meaning.AND, Meaning.MORE, Meaning.FOR, *HEADS):
            self._is_lost = False
        elif meaning is Meaning.DESCRIPTION and phrase.value == "clause":
            self._is_lost = self._is_lost and not self._describes_lines
        elif meaning is Meaning.SOME:
            self._holds_somewhere = True
        elif meaning is Meaning.OR:
            self._follows_or = True
        elif (
            meaning is Meaning.IF
            and self._describes_lines
            and self._is_lost
            and phrase.text.lower() != "if"
        ):
            return  # "The day when it happens" is no condition.
        elif meaning is Meaning.IF:
            if clause.conditions and clause.claims:
                self._start_clause()
            self._clauses[-1].awaits_condition, self._is_lost = True, False
        elif meaning is Meaning.HEDGE:
            # A description may say what can be done: "the number of moves that one can make".
            is_harmless = self._describes_lines and self._is_lost and phrase.value == "ability"
            if not is_harmless:
                clause.is_hedged, self._is_complete = True, False
        elif meaning is Meaning.WORD and self._is_noun_of_a_name():
            return
        elif meaning is Meaning.ALARM:
            self._is_complete = False
            self._lose_place()
        elif (
            meaning in (Meaning.WORD, Meaning.DESCRIPTION, Meaning.THROUGH)
            and phrase.value != "clause"
        ):
            # "It is the number of cities" only goes on describing a line.
            is_defined = phrase.value == "meaning" and self._subjects.formulas and not self._is_said
            self._describes_lines |= bool(is_defined) and not self._has_unknown_words
            self._lose_place()

    def _is_noun_of_a_name(self) -> bool:
        """As "heights" is in "all heights h_i are distinct"."""
        following = self._phrases[self._number + 1 : self._number + 2]
        if self._subjects.is_named or self._is_lost or not following:
            return False
        is_formula = following[0].meaning is Meaning.FORMULA and not is_relation(following[0].value)
        return is_formula and bool(
            self._finder.named(following[0].value, self._sentence.number).formulas
        )

    def _lose_place(self) -> None:
        if (
            self._sentence.table.names_come_last
            and not self._subjects.is_named
            and not self._claimed()
        ):
            # Such words describe the subject that is still to come.
            self._awaits_a_claim = True
            return
        self._clauses[-1].has_unknown_words = True
        self._is_lost = self._has_unknown_words = True
        self._subjects, self._measure, self._follows_or = Subjects(), "@", False

    def _claimed(self) -> bool:
        return bool(self._clauses[-1].claims)

    def _read_sign(self, sign: str) -> None:
        if sign == "(":
            self._clauses.append(_Clause())
            self._interrupted.append((self._subjects, self._measure, self._is_said))
            self._is_said = True
            if self._describes_lines and not self._subjects.formulas:
                self._subjects = self._finder.pronoun("latest", self._at)
        elif sign == ")" and len(self._clauses) > 1:
            # Words among bounds are more likely a rule than a description.
            if self._clauses[-1].claims and self._clauses[-1].has_unknown_words:
                self._is_complete = False
            self._close_clause()
            self._subjects, self._measure, was_said = self._interrupted.pop()
            self._is_said = was_said or (self._is_said and self._describes_lines)
            self._is_lost = self._has_unknown_words and not self._subjects.formulas
            return
        elif sign == ";":
            self._start_clause()
        self._is_lost = self._is_lost and sign not in "(;,:"

    def _start_clause(self) -> None:
        self._close_clause()
        self._clauses.append(_Clause())

    def _close_clause(self) -> None:
        clause = self._clauses.pop()
        if clause.is_hedged or clause.awaits_condition:
            self._is_complete = False
            # What introduces a line holds, whatever its description goes on to say.
            self._claims += [claim for claim in clause.claims if self._is_introductory(claim)]
        elif clause.claims:
            conditions = tuple(clause.conditions)
            self._claims += [replace(claim, conditions=conditions) for claim in clause.claims]
        elif clause.conditions and self._clauses:
            self._clauses[-1].conditions += clause.conditions
        elif clause.conditions:
            self._is_complete = False

    def _is_introductory(self, claim: Claim) -> bool:
        introduced = {one for subjects in self._introduced.values() for one in subjects.formulas}
        return bool(claim.subjects) and introduced.issuperset(claim.subjects)

    def _read_relation(self, formula: str) -> None:
        clause = self._clauses[-1]
        follows_or, self._follows_or = self._follows_or, False
        if is_range(formula, self._finder.names, self._sentence.number):
            self._ranges.append(formula)
            clause.awaits_condition = False
        elif clause.awaits_condition:
            clause.conditions.append(formula)
            clause.awaits_condition = False
        elif follows_or and clause.claims and clause.claims[-1].meaning is Meaning.FORMULA:
            clause.claims[-1] = replace(
                clause.claims[-1], value=f"{clause.claims[-1].value} or {formula}"
            )
        elif follows_or and clause.conditions and not clause.claims:
            clause.conditions[-1] += f" or {formula}"
        elif follows_or:
            clause.is_hedged = True
        elif self._holds_somewhere:
            clause.claims.append(Claim(Meaning.SOME, formula))
        elif not self._is_lost or self._is_surely_a_rule(formula):
            clause.claims.append(Claim(Meaning.FORMULA, formula, key=self._key))
            self._finder.note_bounds([formula], self._sentence.number)
        else:
            self._is_complete = False
        self._is_said = True

    def _is_surely_a_rule(self, formula: str) -> bool:
        is_two_sided = len(split(formula, COMPARISON)) > 2 and "<" in formula
        return is_two_sided or self._sentence.table.has_cue("promise", self._sentence.text)

    def _read_name(self, formula: str) -> None:
        if self._number in self._introduced or self._counts_a_noun():
            return
        if self._is_lost and not self._sentence.table.names_come_last:
            return
        subjects = self._finder.named(formula, self._sentence.number)
        if not subjects.formulas:
            is_in_brackets = len(self._clauses) > 1 and formula not in ("i", "j")
            if not self._is_lost and (is_in_brackets or not self._describes_lines):
                self._subjects = Subjects(is_named=True)
                self._lose_place()
            return
        if self._subjects.is_named and not self._is_said:
            subjects = subjects._replace(formulas=self._subjects.formulas + subjects.formulas)
        self._change_subjects(subjects)

    def _counts_a_noun(self) -> bool:
        """As n does in "a string of n letters", where it is a length."""
        following = [
            p for p in self._phrases[self._number + 1 :][:3] if p.meaning is not Meaning.LETTERS
        ]
        if (
            not following
            or following[0].meaning not in (Meaning.NOUN, Meaning.DISTINCT)
            or self._sentence.table.names_come_last
        ):
            return False
        if following[0].value == "letters" and self._subjects.formulas and not self._is_lost:
            self._say(Claim(Meaning.RULE, f"len(@) = {self._phrases[self._number].value}"))
        return True

    def _change_subjects(self, subjects: Subjects) -> None:
        if self._is_said:
            self._measure = "@"
        if self._sentence.table.names_come_last:
            self._is_lost = False
        self._subjects, self._is_said = subjects, False

    def _read_topic(self, noun: str) -> None:
        if (
            self._subjects.is_named
            and not self._is_said
            and not self._sentence.table.names_come_last
        ):
            return
        self._change_subjects(self._finder.topic(noun, self._at))

    def _read_measure(self, measure: str) -> None:
        if not self._subjects.formulas:
            kind = {"len(@)": "text", "sum(len(@))": "texts"}.get(measure, "latest")
            self._subjects = self._finder.pronoun(kind, self._at)
        elif self._is_said:
            self._subjects = self._subjects._replace(is_named=False)
        self._measure, self._is_said = measure, False

    def _read_noun(self, noun: str) -> None:
        if self._is_lost or self._introduces_soon():
            return
        is_text = noun in _SUBJECT_OF_A_NOUN
        if not self._subjects.formulas or (
            is_text and self._measure != "@" and not self._is_said and not self._subjects.is_named
        ):
            self._change_subjects(
                self._finder.pronoun(_SUBJECT_OF_A_NOUN.get(noun, "all"), self._at)
            )
            if noun in ("letter", "letters") and self._measure == "@":
                self._measure = "letters(@)"
        elif self._number not in self._introduced:
            if self._subjects.is_named and is_text:
                self._say(Claim(Meaning.NOUN, noun))
            self._is_said = self._is_said or self._measure == "@" or self._subjects.is_named

    def _introduces_soon(self) -> Subjects | None:
        """The variables that only adjectives and nouns stand before."""
        is_forward = self._sentence.table.names_come_last or not self._subjects.formulas
        for number in range(self._number + 1, len(self._phrases)):
            if number in self._introduced:
                return self._all_introduced_from(number)
            phrase = self._phrases[number]
            is_skipped = (
                phrase.meaning in _BEFORE_A_NAME or phrase.text in (":", ",") and is_forward
            )
            if self._sentence.table.names_come_last:
                is_skipped = is_skipped or phrase.meaning is Meaning.WORD
            if not is_skipped and phrase.text != ":":
                return None
        return None

    def _all_introduced_from(self, start: int) -> Subjects:
        formulas: tuple[str, ...] = ()
        depth = 0
        for number in range(start, len(self._phrases)):
            phrase = self._phrases[number]
            depth += (phrase.text == "(") - (phrase.text == ")")
            if number in self._introduced:
                formulas += self._introduced[number].formulas
            elif not depth and phrase.meaning is not Meaning.AND and phrase.text not in ",)":
                break
        return Subjects(formulas, is_named=True)

    def _counts_letters(self) -> bool:
        """As the bounds do in "at least 1 and at most 9 letters"."""
        for phrase in self._phrases[self._number + 1 :]:
            if phrase.meaning not in (Meaning.RULE, Meaning.AND, Meaning.LETTERS):
                return phrase.value == "letters" or phrase.value == "letter"
        return False

    def _counts_something_else(self, claim: Claim) -> bool:
        """As "at least one" does in "the grid has at least one black cell"."""
        following = self._phrases[self._number + 1 : self._number + 2]
        if not following or self._sentence.table.names_come_last or self._describes_lines:
            return False
        is_comparison = "<" in claim.value or ">" in claim.value
        return is_comparison and following[0].meaning in (Meaning.WORD, Meaning.LITERAL)

    def _say(self, claim: Claim) -> None:
        subjects = self._introduces_soon() or self._subjects
        if "@[i+1]" in claim.value and len(self._introduced) == 1 and not subjects.formulas:
            # An order at the end of a list's description is that list's.
            subjects, self._is_lost = next(iter(self._introduced.values())), False
        is_alternative, self._follows_or = self._follows_or, False
        if is_alternative:
            self._clauses[-1].is_hedged = True
        if (self._is_lost and not self._introduces_soon()) or not subjects.formulas:
            # "The size of the permutation" is left to what the legend implies.
            self._is_complete &= claim.value == "permutation(@)"
            return
        if claim.meaning is not Meaning.RULE and self._is_said:
            self._measure = "@"  # "Of length 5, consisting of digits" is of the string again.
        if claim.meaning is Meaning.RULE and self._counts_something_else(claim):
            self._is_complete = False
            return
        measure = self._measure
        if claim.meaning is Meaning.RULE and measure == "@" and self._counts_letters():
            measure = "len(@)"
        claim = replace(claim, subjects=subjects.formulas, measure=measure, key=self._key)
        self._clauses[-1].claims.append(replace(claim, is_guess=subjects.is_guess))
        if claim.meaning is Meaning.RULE and "@ <" in claim.value:
            self._finder.note_bounds(subjects.formulas, self._sentence.number)
        self._is_said = True
