"""Writes the pattern of a string: its letters or words, and its length."""

import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import replace

from harness.inputs.statement.layouts.fitting import Fit
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.layouts.text import count_text
from harness.inputs.statement.names import Unreadable
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import (
    FIRST_LETTER,
    NOT_STATED,
    OTHER_LETTERS,
    Reading,
    Rule,
    VariableClaim,
    claims_by_variable,
)

_ALPHABETS = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_ENOUGH_FOR_A_RANGE = 4
"""If the samples have this many different letters of an alphabet, all of it is assumed."""


def loose_pattern(variable: Variable, fit: Fit) -> Rule:
    """Returns a pattern that the samples match, whatever the statement says."""
    letters = sorted(set("".join(fit.values[variable]))) or string.ascii_lowercase
    return Rule(f"{fit.names[variable]} matches {_letter_set(letters)}+", doubt=NOT_STATED)


class PatternWriter:
    """Writes one string's pattern. Afterwards, `rules` lacks those that the pattern absorbed."""

    def __init__(
        self, variable: Variable, fit: Fit, readings: Sequence[Reading], rules: Sequence[Rule]
    ) -> None:
        self._variable = variable
        self._names = fit.names
        self._name = fit.names[variable]
        self._words = set(fit.values[variable])
        self._readings = readings
        self._listings = [
            listing
            for listing in claims_by_variable(readings, fit.names)
            if listing.variable is variable and listing.claim.options
        ]
        """The claims that list the letters or words which this string may have."""
        self.rules = list(rules)

    def pattern(self, declarations: Sequence[Rule]) -> Rule:
        """Returns the `matches` declaration.

        A string that is a member of a list takes that list's pattern from `declarations`.
        """
        for declaration in declarations:
            other, _, pattern = declaration.text.partition(" matches ")
            if any(rule.text == f"{self._name} in {other}" for rule in self.rules):
                bounds = [
                    rule
                    for rule in self.rules
                    if re.match(rf"(\d+ <= )?len\({other}\) <", rule.text)
                ]
                self.rules += [
                    replace(rule, text=rule.text.replace(f"({other})", f"({self._name})"))
                    for rule in bounds
                ]
                return replace(declaration, text=f"{self._name} matches {pattern}")

        if capitalized := self._with_own_first_letter():
            return Rule(f"{self._name} matches {capitalized}")

        options = self._bounded_digits() or self._stated_options()
        if options:
            # The empty string sorts first, so one sure claim leaves no doubt.
            doubts = [
                listing.claim.doubt
                for listing in self._listings
                if listing.claim.options == options
            ]
            doubt = min(doubts, default="")
        else:
            options = self._guessed_options()
            doubt = NOT_STATED
        if "0" in options:
            self._report_leading_zeros()

        if any(len(option) > 1 for option in options):
            words = (re.sub(r"[^\w ]", r"\\\g<0>", word) for word in options)
            return Rule(f"{self._name} matches {'|'.join(words)}", doubt=doubt)
        return Rule(f"{self._name} matches {_letter_set(options)}{self._length()}", doubt=doubt)

    def _report_leading_zeros(self) -> None:
        """Marks the sentences that forbid leading zeros as unread.

        For a number that phrase is harmless, but for a string of digits it is a rule.
        """
        for reading in self._readings:
            sentence = reading.sentence
            may_be_about_it = sentence.number >= self._variable.at.sentence
            if may_be_about_it and sentence.has_cue("no_leading_zeros"):
                reading.is_complete = False

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Removes the first rule that matches `pattern`, and returns the match or None."""
        for rule in self.rules:
            if found := re.fullmatch(pattern, rule.text):
                self.rules = [other for other in self.rules if other.text != rule.text]
                return found
        return None

    def _with_own_first_letter(self) -> str:
        """Returns a pattern such as `[A-Z][a-z]*` if the first letter has its own set, or ""."""
        firsts = [listing for listing in self._listings if listing.claim.measure == FIRST_LETTER]
        others = [listing for listing in self._listings if listing.claim.measure == OTHER_LETTERS]
        first = _fewest_options(firsts, {word[:1] for word in self._words})
        other = _fewest_options(others, {word[1:] for word in self._words})
        if not first or not other:
            for listing in others:
                listing.reading.is_complete = False
            return ""
        self._take(rf"{self._name}\[1\] (=|in) .*")
        return f"{_letter_set(first)}{_letter_set(other)}*"

    def _bounded_digits(self) -> Sequence[str]:
        """Absorbs a rule `1 <= s[i] <= 9` or `s[i] in {0, 1}`, and returns the digits it allows."""
        letter = rf"{self._name}(?:\[[ij]\])+"
        if found := self._take(rf"(\d) <= {letter} <= (\d)"):
            return string.digits[int(found[1]) : int(found[2]) + 1]
        if found := self._take(rf"{letter} in \{{((?:\d, )*\d)\}}"):
            return found[1].split(", ")
        return ()

    def _stated_options(self) -> Sequence[str]:
        of_every_letter = []
        for listing in self._listings:
            if not listing.claim.is_about_every_letter(listing.subject):
                continue
            if len(listing.claim.options) == 1:
                listing.reading.is_complete = False  # "It contains `a`" allows other letters too.
            else:
                of_every_letter.append(listing)
        return _fewest_options(of_every_letter, self._words)

    def _guessed_options(self) -> Sequence[str]:
        """Guesses the letters or words from the samples, and from the literals in the statement."""
        literals = {
            phrase.value
            for reading in self._readings
            if reading.sentence.number >= self._variable.at.sentence
            for phrase in reading.sentence.phrases
            if phrase.meaning is Meaning.LITERAL and " " not in phrase.value
        }
        if self._words <= literals and any(len(word) > 1 for word in self._words):
            return sorted(literals)

        literals = {letter for letter in literals if len(letter) == 1}
        letters = set("".join(self._words))
        if literals and letters <= literals:
            return sorted(literals)
        for alphabet in _ALPHABETS:
            if len(letters.intersection(alphabet)) >= _ENOUGH_FOR_A_RANGE:
                letters.update(alphabet)
        if letters & literals:
            letters |= literals
        return sorted(letters) or string.ascii_lowercase

    def _length(self) -> str:
        """Returns the pattern's quantifier: `{n}`, `+`, or nothing for a single letter."""
        if width := self._width_in_the_layout() or self._stated_width():
            self._take(re.escape(f"len({self._name}) = {width}"))
            if width == "1":
                return ""
            return f"{{{width}}}"
        has_bounds = any(f"len({self._name})" in rule.text for rule in self.rules)
        is_one_letter = {len(word) for word in self._words} == {1}
        if is_one_letter and not has_bounds:
            return ""
        return "+"

    def _width_in_the_layout(self) -> str:
        width = self._variable.width
        if not width or self._names.string_of_length(width):
            return ""
        try:
            return count_text(width, self._variable.at.sentence, self._names)
        except Unreadable:
            return ""

    def _stated_width(self) -> str:
        """Returns the `n` of a rule `len(s) = n`, if it is known before `s` is read, or else ""."""
        variables = self._names.variables
        earlier = {
            self._names[variable] for variable in variables[: variables.index(self._variable)]
        }
        for rule in self.rules:
            found = re.fullmatch(rf"len\({self._name}\) = ([^<>=]+)", rule.text)
            if not found or not earlier.issuperset(re.findall(r"[^\W\d]\w*", found[1])):
                continue
            if not found[1].isdecimal() or all(len(word) == int(found[1]) for word in self._words):
                return found[1]
        return ""


def _fewest_options(listings: Sequence[VariableClaim], words: set[str]) -> Sequence[str]:
    """Returns the shortest of the lists that the samples' words obey.

    A sentence whose list they break is marked as unread.
    """
    fitting_options = []
    for listing in listings:
        options = listing.claim.options
        are_words = any(len(option) > 1 for option in options)
        used_options = words if are_words else set("".join(words))
        if used_options.issubset(options):
            fitting_options.append(options)
        else:
            listing.reading.is_complete = False
    return min(fitting_options, key=len, default=())


def _letter_set(letters: Iterable[str]) -> str:
    """Returns a character class for the letters, with ranges such as `a-z` where they fit."""
    rest = list(dict.fromkeys(letters))
    ranges = ""
    for alphabet in _ALPHABETS:
        members = "".join(letter for letter in alphabet if letter in rest)
        are_consecutive = members in alphabet
        if len(members) > _ENOUGH_FOR_A_RANGE and are_consecutive:
            ranges += f"{members[0]}-{members[-1]}"
            rest = [letter for letter in rest if letter not in members]
    escaped = re.sub(r"""[][\\^;"'-]""", r"\\\g<0>", "".join(rest))
    return f"[{ranges}{escaped}]"
