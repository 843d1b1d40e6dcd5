"""Reads a sentence from left to right, and pairs each thing that it says with its subject.

The reader keeps a focus: the variables that the latest name or pronoun meant. In "n is even and at
most 9", the name sets the focus, and each of the two `rule` phrases makes a claim about it.

A word that no table has makes the reader "lost" until the next comma, bracket or "and". Claims
there are not taken, and the sentence is reported as not read. Only a sentence that describes a
line, as in "n, the number of cities", may have such words and still be complete.
"""

import re
from dataclasses import dataclass, replace

from harness.inputs.statement.formulas import COMPARISON, is_integer, listed_names, split
from harness.inputs.statement.layouts.outline import HEADS, heads_of
from harness.inputs.statement.phrases.table import Meaning, Phrase
from harness.inputs.statement.rules.clauses import Clauses
from harness.inputs.statement.rules.cursor import Cursor
from harness.inputs.statement.rules.model import ITSELF, LENGTH, LETTERS, Claim, Reading
from harness.inputs.statement.rules.options import Options, options_at
from harness.inputs.statement.rules.ranges import is_range
from harness.inputs.statement.rules.subjects import SubjectFinder, Subjects
from harness.inputs.statement.sentences import Sentence

_NEED_A_SUBJECT = (Meaning.RULE, Meaning.DISTINCT, Meaning.DECIMALS)
_WITHOUT_SUBJECT = (Meaning.GRAPH, Meaning.POINTS, Meaning.HAS_KIND)
_QUALIFIERS = (Meaning.IF, Meaning.FOR, Meaning.OR, Meaning.HEDGE, Meaning.RULE)
"""After a comma, a phrase with one of these meanings may still qualify the claims before it."""
_UNKNOWN = (Meaning.WORD, Meaning.DESCRIPTION, Meaning.THROUGH)
_SUBJECT_OF_A_NOUN = {"text": "text", "texts": "texts", "letter": "texts", "letters": "texts"}
_SUBJECT_OF_A_MEASURE = {LENGTH: "text", f"sum({LENGTH})": "texts"}
_PARTLY_READ = "its sentence was read in part"
_NAME_WITH_BOUNDS = r"\$ \(\$[^$]*<[^$]*<"
"""Matches the end of a name and the start of its bounds, as in `$n$ ($1 <= n <= 9$)`."""
_NO_SUBJECTS = Subjects()


@dataclass(frozen=True)
class _Focus:
    """What the next claim is about: the subjects, and a measure of them such as their length."""

    subjects: Subjects = _NO_SUBJECTS
    measure: str = ITSELF
    has_claim: bool = True
    """Whether a claim has been made about the subjects, so that the next name replaces them."""

    @property
    def is_listing(self) -> bool:
        """Whether a further name would join the subjects, as in "a and b are even"."""
        return self.subjects.is_named and not self.has_claim


def read_claims(sentence: Sentence, finder: SubjectFinder) -> Reading:
    return _ClaimReader(sentence, finder).read()


class _ClaimReader:
    def __init__(self, sentence: Sentence, finder: SubjectFinder) -> None:
        self._sentence = sentence
        self._finder = finder
        self._cursor = cursor = Cursor(sentence, finder)
        self._clauses = Clauses(
            {name for subjects in cursor.introductions.values() for name in subjects.formulas}
        )
        self._describes_lines = (
            bool(cursor.introductions)
            or any(sentence.phrases[head].meaning is Meaning.LINES for head in heads_of(sentence))
            or re.search(_NAME_WITH_BOUNDS, sentence.text) is not None
        )
        self._focus = _Focus()
        self._outer_focuses: list[_Focus] = []
        """For each open bracket, the focus to return to when it closes."""
        self._query_keys = ""
        """The kinds of query that the claims are limited to, as in "for queries of type 2"."""
        self._is_lost = False
        """Whether an unknown word has made it unclear what the current words are about."""
        self._has_unknown_words = False
        self._has_words_before_a_subject = False
        self._follows_or = False
        self._holds_somewhere = False
        """Whether "there exists" has been read, so that a relation need hold only once."""
        self._is_in_description = False

    def read(self) -> Reading:
        cursor = self._cursor
        while not cursor.is_done:
            if cursor.number in cursor.introductions:
                self._introduce(cursor.introductions[cursor.number])
            self._track_description(cursor.phrase)
            self._read_phrase(cursor.phrase)
            cursor.number += 1

        claims = self._clauses.finish()
        is_understood = not self._has_unknown_words and self._focus.has_claim
        if self._has_words_before_a_subject and not claims:
            is_understood = False
        is_complete = self._clauses.are_complete and (is_understood or self._describes_lines)
        if not is_understood and not self._describes_lines:
            claims = [replace(claim, doubt=claim.doubt or _PARTLY_READ) for claim in claims]
        return Reading(self._sentence, claims, is_complete)

    def _track_description(self, phrase: Phrase) -> None:
        """Tracks whether the cursor is in a description of what a line's values stand for.

        Unknown words are harmless there. Elsewhere they may state a rule, as in "n lucky integers".
        """
        cursor = self._cursor
        if cursor.starts_description():
            self._is_in_description = True
        elif cursor.ends_description():
            self._is_in_description = False
        elif phrase.meaning is Meaning.WORD and not self._is_in_description:
            self._clauses.are_complete &= not cursor.qualifies_values()

    def _read_phrase(self, phrase: Phrase) -> None:
        meaning = phrase.meaning
        if phrase.is_relation:
            self._read_relation(phrase.value)
        elif options := options_at(self._cursor.phrases, self._cursor.number):
            self._read_options(options)
        elif meaning in _NEED_A_SUBJECT:
            self._add_about_subjects(Claim(meaning, phrase.value))
        elif meaning in _WITHOUT_SUBJECT:
            self._add(Claim(meaning, phrase.value))
        elif meaning is Meaning.FORMULA:
            self._read_name(phrase.value)
        elif meaning is Meaning.NOUN:
            self._read_noun(phrase.value)
        elif meaning is Meaning.SUBJECT:
            self._set_subjects(self._pronoun(phrase.value))
        elif meaning is Meaning.TOPIC:
            self._read_topic(phrase.text)
        elif meaning is Meaning.MEASURE:
            self._read_measure(phrase.value)
        elif meaning is Meaning.SIGN:
            self._read_sign(phrase.text)
        elif meaning in (Meaning.IF, Meaning.HEDGE, Meaning.ALARM):
            self._read_qualifier(phrase)
        elif meaning in _UNKNOWN:
            self._read_unknown(phrase)
        else:
            self._read_link(phrase)

    # Phrases that set the subject

    def _pronoun(self, referent: str) -> Subjects:
        return self._finder.pronoun(referent, self._cursor.at)

    def _introduced_soon(self) -> Subjects | None:
        return self._cursor.introduced_soon(bool(self._focus.subjects.formulas))

    def _introduce(self, subjects: Subjects) -> None:
        """Focuses on variables that the current phrase introduces into the layout."""
        formulas = subjects.formulas
        is_bare_name = self._cursor.phrase.meaning is Meaning.FORMULA
        if is_bare_name and self._focus.is_listing and not self._cursor.previous_is(Meaning.NOUN):
            formulas = self._focus.subjects.formulas + formulas
        self._focus = _Focus(Subjects(formulas, is_named=True), has_claim=False)
        self._is_lost = False

    def _set_subjects(self, subjects: Subjects) -> None:
        """Focuses on new subjects, keeping a measure that precedes them: "the length of s"."""
        if self._focus.has_claim:
            measure = ITSELF
        else:
            measure = self._focus.measure
        self._focus = _Focus(subjects, measure, has_claim=False)
        if self._sentence.names_come_last:
            self._is_lost = False

    def _read_name(self, formula: str) -> None:
        """Reads a formula that is not a relation: a subject, a count, or something unknown."""
        self._clauses.current.has_formula |= listed_names(formula) is None
        is_lost = self._is_lost and not self._sentence.names_come_last
        if is_lost or self._cursor.number in self._cursor.introductions:
            return

        # In "all val numbers are even", the list val counts nothing.
        is_a_list = not self._describes_lines and self._finder.is_a_list(formula, self._cursor.at)
        noun = self._cursor.counted_noun()
        if noun and not is_a_list:
            if noun.value == "letters" and self._focus.subjects.formulas:
                self._add_about_subjects(Claim(Meaning.RULE, f"{LENGTH} = {formula}"))
            return

        subjects = self._finder.named(formula, self._sentence.number)
        if subjects.formulas:
            if self._focus.is_listing:
                formulas = self._focus.subjects.formulas + subjects.formulas
                subjects = subjects._replace(formulas=formulas)
            self._set_subjects(subjects)
            return

        is_among_bounds = self._clauses.is_in_brackets and formula not in ("i", "j")
        if not self._is_lost and (is_among_bounds or not self._describes_lines):
            self._get_lost()

    def _read_topic(self, noun: str) -> None:
        if self._sentence.names_come_last or not self._focus.is_listing:
            self._set_subjects(self._finder.topic(noun, self._cursor.at))

    def _read_measure(self, measure: str) -> None:
        subjects = self._focus.subjects
        if not subjects.formulas:
            subjects = self._pronoun(_SUBJECT_OF_A_MEASURE.get(measure, "latest"))
        elif self._focus.has_claim:
            subjects = subjects._replace(is_named=False)  # A name may still follow, and replace it.
        self._focus = _Focus(subjects, measure, has_claim=False)

    def _read_noun(self, noun: str) -> None:
        """Reads a noun: a subject in "each character is", but a claim in "s is a string"."""
        if (
            noun == "decimal"
            and self._cursor.next_is(Meaning.FORMULA)
            and not self._cursor.introductions
        ):
            named = self._finder.named(self._cursor.following[0].value, self._sentence.number)
            self._add(Claim(Meaning.NOUN, noun, named.formulas))  # "A real number x."
            return
        if self._is_lost or self._introduced_soon():
            return

        focus = self._focus
        is_text = noun in _SUBJECT_OF_A_NOUN
        ends_a_measure = focus.measure != ITSELF and not focus.has_claim and not focus.is_listing
        if not focus.subjects.formulas or (is_text and ends_a_measure):
            self._set_subjects(self._pronoun(_SUBJECT_OF_A_NOUN.get(noun, "all")))
            if noun in ("letter", "letters") and self._focus.measure == ITSELF:
                self._focus = replace(self._focus, measure=LETTERS)
        elif self._cursor.number in self._cursor.introductions:
            return
        elif focus.subjects.is_named and (is_text or noun == "decimal"):
            self._add_about_subjects(Claim(Meaning.NOUN, noun))
        elif focus.subjects.is_named or focus.measure == ITSELF:
            self._focus = replace(focus, has_claim=True)

    # Phrases that make a claim

    def _add(self, claim: Claim) -> None:
        self._clauses.current.claims.append(claim)
        self._focus = replace(self._focus, has_claim=True)

    def _read_options(self, options: Options) -> None:
        """Reads a list of allowed values or letters, and moves the cursor to its last phrase."""
        after = self._cursor.phrases[options.end : options.end + 1]
        if after and after[0].defines and not self._focus.subjects.is_named:
            self._describes_lines = True  # "`#` denotes a wall" allows and forbids nothing.
        elif self._cursor.number not in self._cursor.introductions or options.are_letters:
            value = "letters" if options.are_letters else ""
            claim = Claim(Meaning.LETTERS, value, options=options.values)
            if options.is_cut_short:
                claim = replace(claim, doubt=_PARTLY_READ)
                self._clauses.are_complete = False
            self._add_about_subjects(claim)
        self._cursor.number = options.end - 1

    def _add_about_subjects(self, claim: Claim) -> None:
        """Adds a claim about the current subjects. Without any, the sentence is incomplete."""
        if self._follows_or:
            self._clauses.hedge()
            self._follows_or = False

        subjects = self._subjects_of(claim)
        if not subjects.formulas or self._is_of_something_else(claim):
            # "The size of the permutation" has no subject but loses nothing, as `implied_rules`
            # guesses which list is the permutation.
            self._clauses.are_complete &= claim.value == "permutation(@)"
            # As in "at least one of" and "for odd i", it may limit the clause's other claims.
            if not self._describes_lines:
                self._clauses.hedge()
            return

        if claim.meaning is not Meaning.RULE and self._focus.has_claim:
            # In "of length 5, consisting of digits", the digits are the string's.
            self._focus = replace(self._focus, measure=ITSELF)
        measure = self._focus.measure
        if claim.meaning is Meaning.RULE and measure == ITSELF and self._cursor.bounds_letters():
            measure = LENGTH

        claim = replace(claim, subjects=subjects.formulas, has_guessed_subjects=subjects.is_guess)
        if subjects.is_guess:
            claim = replace(claim, doubt="the statement does not name it")
        self._add(replace(claim, measure=measure, keys=self._query_keys))
        if "@ <" in claim.value:
            self._finder.note_bounds(subjects.formulas, self._sentence.number)

    def _subjects_of(self, claim: Claim) -> Subjects:
        """Returns a claim's subjects: those of the focus, or a name that is just ahead."""
        if upcoming_subjects := self._introduced_soon():
            return upcoming_subjects
        if not self._focus.subjects.is_named:
            name = self._cursor.list_named_soon()
            if name:
                return self._finder.named(name, self._sentence.number)
        introduced = list(self._cursor.introductions.values())
        if "@[i+1]" in claim.value and len(introduced) == 1 and not self._focus.subjects.formulas:
            return introduced[0]  # An order at the end of a list's description is that list's.
        if self._is_lost:
            return _NO_SUBJECTS
        return self._focus.subjects

    def _is_of_something_else(self, claim: Claim) -> bool:
        """Whether a rule qualifies the next word, and not the subjects.

        It does in "the grid has at least one black cell", and in "they have an even sum".
        """
        if self._sentence.names_come_last or self._describes_lines:
            return False
        is_before_a_noun = self._cursor.next_is(Meaning.WORD, Meaning.LITERAL, Meaning.MEASURE)
        return claim.meaning is Meaning.RULE and is_before_a_noun

    def _read_relation(self, relation: str) -> None:
        """Reads a relation as a range of subscripts, a condition, an alternative or a claim."""
        clause = self._clauses.current
        follows_or = self._follows_or
        self._follows_or = False
        if is_range(relation, self._finder.translator(self._sentence.number)):
            self._clauses.ranges.append(relation)
        elif clause.awaits_condition:
            clause.conditions.append(relation)
        elif follows_or:
            clause.add_alternative(relation)
        elif self._holds_somewhere:
            self._add(Claim(Meaning.SOME, relation))
        elif not self._is_lost or self._is_surely_a_rule(relation):
            self._add(Claim(Meaning.FORMULA, relation, keys=self._query_keys))
            self._finder.note_bounds([relation], self._sentence.number)
        else:
            self._clauses.are_complete = False
        clause.awaits_condition = False
        self._focus = replace(self._focus, has_claim=True)

    def _is_surely_a_rule(self, relation: str) -> bool:
        """Whether a relation should be taken even among unknown words."""
        is_two_sided = len(split(relation, COMPARISON)) > 2 and "<" in relation
        return is_two_sided or self._sentence.has_cue("promise")

    # Punctuation, connecting words and unknown words

    def _read_sign(self, sign: str) -> None:
        if sign == "(":
            self._clauses.open_bracket()
            self._outer_focuses.append(self._focus)
            subjects = self._focus.subjects
            if self._describes_lines and not subjects.formulas:
                subjects = self._pronoun("latest")
            self._focus = replace(self._focus, subjects=subjects, has_claim=True)
        elif sign == ")" and self._outer_focuses:
            self._clauses.close_bracket()
            inner = self._focus
            outer = self._outer_focuses.pop()
            has_claim = outer.has_claim or (inner.has_claim and self._describes_lines)
            self._focus = replace(outer, has_claim=has_claim)
            self._is_lost = self._has_unknown_words and not outer.subjects.formulas
        elif sign == ";":
            self._clauses.start_next()
        elif sign == "," and not self._cursor.next_is(*_QUALIFIERS):
            self._clauses.settle()
            if self._cursor.next_is(*_WITHOUT_SUBJECT) and self._clauses.current.has_no_if:
                self._clauses.start_next()
            if self._describes_lines and self._cursor.next_is(Meaning.FILLER):
                self._focus = replace(self._focus, measure=ITSELF)  # "The length of s, and n is"
        if sign in "(;,:":
            self._is_lost = False

    def _read_link(self, phrase: Phrase) -> None:
        meaning = phrase.meaning
        if meaning is Meaning.OR:
            self._follows_or = True
            # "(1 <= a <= n), or -1 if it is lost" allows a value that the bounds do not.
            self._clauses.are_complete &= not self._cursor.next_is_a_number()
        elif meaning is Meaning.COUNT and not is_integer(phrase.value):
            # It counts values that no line of the layout has.
            self._clauses.are_complete &= self._describes_lines
        elif self._picks_some(phrase):
            self._clauses.hedge()
        elif meaning is Meaning.SOME:
            self._holds_somewhere = True
        elif meaning is Meaning.RESTATEMENT:
            is_understood = self._clauses.has_claims and not self._has_unknown_words
            if is_understood and not self._describes_lines:
                self._cursor.skip_clause()
        elif meaning in (Meaning.AND, Meaning.MORE, Meaning.FOR, Meaning.FOR_KIND, *HEADS):
            self._is_lost = False
            if meaning is Meaning.AND and phrase.text.lower() == "but":
                self._clauses.start_next()
            if meaning in (Meaning.FOR_KIND, Meaning.KIND):
                self._query_keys = phrase.value
            if meaning is Meaning.EACH_LINE and not self._cursor.introductions:
                self._set_subjects(self._pronoun("latest"))  # "Each of them is even."
                self._focus = replace(self._focus, has_claim=True)

    def _picks_some(self, phrase: Phrase) -> bool:
        """Whether a phrase limits a claim to some of its subjects, as "two of" does."""
        if phrase.meaning is Meaning.FOR:
            return self._cursor.next_is(Meaning.RULE)
        is_before_of = any(following.text == "of" for following in self._cursor.following[:1])
        return phrase.meaning is Meaning.COUNT and is_before_of and not self._describes_lines

    def _read_qualifier(self, phrase: Phrase) -> None:
        """Reads an "if", a hedge or an alarm."""
        # A description may well say "the day when it rains", or "the moves that one can make".
        is_mild = phrase.value == "ability" or phrase.text.lower().startswith("when")
        if is_mild and self._describes_lines and self._is_lost:
            return
        if phrase.meaning is Meaning.IF:
            self._clauses.start_condition()
            self._is_lost = False
            return
        self._clauses.are_complete = False
        if phrase.meaning is Meaning.HEDGE:
            self._clauses.hedge()
        else:
            self._read_unknown(phrase)

    def _read_unknown(self, phrase: Phrase) -> None:
        focus = self._focus
        if phrase.meaning is Meaning.DESCRIPTION and phrase.value == "clause":
            self._is_lost = self._is_lost and not self._describes_lines
            return
        if phrase.meaning is Meaning.WORD and self._is_noun_of_a_name():
            return
        if phrase.defines and focus.subjects.formulas and not focus.has_claim:
            # "It is the number of cities" only goes on describing a line.
            self._describes_lines |= not self._has_unknown_words
        awaits_a_subject = not focus.subjects.is_named and not self._clauses.current.claims
        if self._sentence.names_come_last and awaits_a_subject:
            self._has_words_before_a_subject = True
        else:
            self._get_lost()

    def _is_noun_of_a_name(self) -> bool:
        """Whether the word is the noun before a name, like "heights" in "all heights h_i"."""
        if self._focus.subjects.is_named or self._is_lost:
            return False
        if not self._cursor.next_is(Meaning.FORMULA) or self._cursor.following[0].is_relation:
            return False
        name = self._cursor.following[0].value
        return bool(self._finder.named(name, self._sentence.number).formulas)

    def _get_lost(self) -> None:
        self._clauses.current.has_unknown_words = self._has_unknown_words = True
        self._focus = _Focus(has_claim=self._focus.has_claim)
        self._is_lost = True
        self._follows_or = False
