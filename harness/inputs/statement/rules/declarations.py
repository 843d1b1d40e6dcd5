"""Says which names are strings or decimals, and writes the pattern of each string."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.layouts.text import count_text
from harness.inputs.statement.names import Names, Unreadable
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import Claim, Reading, Rule
from harness.inputs.statement.rules.wording import is_about_every_letter

Values = Mapping[Variable, Sequence[str]]

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_RANGES = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_ENOUGH_FOR_A_RANGE = 4


def seen_as_text(names: Names, values: Values) -> set[Variable]:
    """The strings that the layout or the samples show."""
    return {
        variable
        for variable in names.variables
        if variable.is_text or not all(map(_NUMBER.fullmatch, values[variable]))
    }


def said_to_be_text(readings: Sequence[Reading], names: Names, values: Values) -> set[Variable]:
    """Those whose samples look like numbers are among them, as a string of zeros and ones is."""
    compared = _compared_as_numbers(readings, names)
    texts = set()
    for _, claim, _, variable in _subjects(readings, names):
        if claim.meaning is Meaning.LETTERS:
            is_one_number = all(map(_NUMBER.fullmatch, claim.options)) and not claim.value
            is_text = not is_one_number or not set(values[variable]) <= set(claim.options)
            is_text = is_text and set("".join(values[variable])) <= set("".join(claim.options))
        else:
            is_text = claim.meaning is Meaning.NOUN or "len(" in claim.value + claim.measure
            is_text = is_text and not variable.count and variable not in compared
        if is_text:
            texts.add(variable)
    return texts


def _compared_as_numbers(readings: Sequence[Reading], names: Names) -> set[Variable]:
    compared = set()
    for reading in readings:
        for claim in reading.claims:
            if claim.meaning is Meaning.FORMULA and "<" in claim.value:
                outside_bars = " ".join(claim.value.split("|")[::2])
                for reference in references(outside_bars):
                    compared |= set(names.resolve(reference, reading.sentence.number))
    return compared


def _subjects(
    readings: Sequence[Reading], names: Names
) -> Iterator[tuple[Reading, Claim, str, Variable]]:
    for reading in readings:
        translator = Translator(names, reading.sentence.number)
        for claim in reading.claims:
            for subject in claim.subjects:
                for variable in translator.variables(subject):
                    yield reading, claim, subject, variable


def decimals(
    names: Names, values: Values, texts: Set[Variable], readings: Sequence[Reading]
) -> Iterator[Rule]:
    stated = {
        variable: claim.value
        for _, claim, _, variable in _subjects(readings, names)
        if claim.meaning is Meaning.DECIMALS
    }
    for variable in names.variables:
        places = {len(word.partition(".")[2]) for word in values[variable]}
        if variable in texts:
            continue
        is_whole = (
            values[variable]
            and places == {0}
            and any(v is not variable and "." in "".join(values[v]) for v in stated)
        )
        if (
            variable in stated
            and not is_whole
            and (most := stated[variable].split()[-1]).isdigit()
            and max(places, default=0) <= int(most)
        ):
            yield Rule(f"{names[variable]} has {stated[variable]} decimals")
        elif max(places, default=0):
            at_most = "at most " if len(places) > 1 else ""
            yield Rule(f"{names[variable]} has {at_most}{max(places)} decimals", guess="")


class Patterns:
    """The patterns of a layout's strings."""

    def __init__(self, names: Names, values: Values, readings: Sequence[Reading]) -> None:
        self._names = names
        self._values = values
        self._readings = readings

    def loose(self, variable: Variable) -> Rule:
        """One that the samples match, whatever the statement says."""
        letters = sorted(set("".join(self._values[variable]))) or string.ascii_lowercase
        return Rule(f"{self._names[variable]} matches {_letter_set(letters)}+", guess="")

    def of(self, variable: Variable, rules: list[Rule]) -> Rule:
        """A rule that gives the string's length goes into the pattern, and out of `rules`."""
        name, words = self._names[variable], self._values[variable]
        options, guess = self._bounded_digits(name, rules) or self._stated(variable), None
        first, rest = (self._stated(variable, measure) for measure in ("@[1]", "@[2:]"))
        if first and rest:
            rules[:] = [rule for rule in rules if not rule.text.startswith(f"{name}[1] = ")]
            return Rule(f"{name} matches {_letter_set(first)}{_letter_set(rest)}*")
        if not options:
            options, guess = self._guessed(variable), "" if words else "no letters are named"
        if any(len(option) > 1 for option in options):
            return Rule(f"{name} matches {'|'.join(map(_escaped, options))}", guess=guess)
        return Rule(
            f"{name} matches {_letter_set(options)}{self._length(variable, rules)}", guess=guess
        )

    def _bounded_digits(self, name: str, rules: list[Rule]) -> Sequence[str]:
        """The letters that `1 <= s[i] <= 9` or `s[i] in {0, 1}` allows."""
        letter = rf"{name}(?:\[[ij]\])+"
        for rule in rules:
            if found := re.fullmatch(rf"(\d) <= {letter} <= (\d)", rule.text):
                rules.remove(rule)
                return string.digits[int(found[1]) : int(found[2]) + 1]
            if found := re.fullmatch(rf"{letter} in \{{((?:\d, )*\d)\}}", rule.text):
                rules.remove(rule)
                return found[1].split(", ")
        return ()

    def _stated(self, variable: Variable, part: str = "") -> Sequence[str]:
        """The fewest letters, or words, that a sentence allows and that the samples keep to."""
        words = {
            {"@[1]": word[:1], "@[2:]": word[1:]}.get(part, word) for word in self._values[variable]
        }
        fitting = []
        for reading, claim, subject, meant in _subjects(self._readings, self._names):
            is_of_the_part = (
                claim.measure == part
                if part
                else is_about_every_letter(claim, subject) and "len" not in claim.measure
            )
            if meant is variable and claim.options and is_of_the_part:
                if len(claim.options) == 1 and not part:
                    reading.is_complete = False  # "It contains `a`" allows other letters too.
                    continue
                are_words = any(len(option) > 1 for option in claim.options)
                if (words if are_words else set("".join(words))) <= set(claim.options):
                    fitting.append(claim.options)
                else:
                    reading.is_complete = False
        return min(fitting, key=len, default=())

    def _guessed(self, variable: Variable) -> Sequence[str]:
        """The letters of the samples, and those that the statement shows after the name."""
        letters = set("".join(self._values[variable]))
        shown = {
            phrase.value
            for reading in self._readings
            if reading.sentence.number >= variable.at.sentence
            for phrase in reading.sentence.phrases
            if phrase.meaning is Meaning.LITERAL and " " not in phrase.value
        }
        words = set(self._values[variable])
        if words and words <= shown and any(len(word) > 1 for word in words):
            return sorted(shown)
        shown = {letter for letter in shown if len(letter) == 1}
        if shown and letters <= shown:
            return sorted(shown)
        for members in _RANGES.values():
            if len(letters & set(members)) >= _ENOUGH_FOR_A_RANGE:
                letters |= set(members)
        return (
            sorted(letters | shown if letters & shown or not letters else letters)
            or string.ascii_lowercase
        )

    def _length(self, variable: Variable, rules: list[Rule]) -> str:
        name = self._names[variable]
        if variable.width and not self._names.string_of_length(variable.width):
            try:
                width = count_text(variable.width, variable.at.sentence, self._names)
            except Unreadable:
                return "+"
            rules[:] = [rule for rule in rules if rule.text != f"len({name}) = {width}"]
            return "" if width == "1" else f"{{{width}}}"
        earlier = {
            self._names[v] for v in self._names.variables[: self._names.variables.index(variable)]
        }
        for rule in rules:
            found = re.fullmatch(rf"len\({name}\) = ([^<>=]+)", rule.text)
            if (
                found
                and earlier.issuperset(re.findall(r"[^\W\d]\w*", found[1]))
                and self._fits(variable, found[1])
            ):
                rules[:] = [other for other in rules if other.text != rule.text]
                return f"{{{found[1]}}}"
        if any(f"len({name})" in rule.text for rule in rules):
            return "+"
        is_one_letter = all(len(word) == 1 for word in self._values[variable])
        return "" if is_one_letter and self._values[variable] else "+"

    def _fits(self, variable: Variable, width: str) -> bool:
        return not width.isdigit() or all(
            len(word) == int(width) for word in self._values[variable]
        )


def _letter_set(letters: Iterable[str]) -> str:
    rest = dict.fromkeys(letters)
    ranges = ""
    for members in _RANGES.values():
        inside = "".join(letter for letter in members if letter in rest)
        if len(inside) > _ENOUGH_FOR_A_RANGE and inside in members:
            ranges += f"{inside[0]}-{inside[-1]}"
            rest = {letter: None for letter in rest if letter not in inside}
    return (
        "["
        + ranges
        + "".join(re.sub(r"""[][\\^;"'-]""", r"\\\g<0>", letter) for letter in rest)
        + "]"
    )


def _escaped(word: str) -> str:
    return re.sub(r"[^\w ]", r"\\\g<0>", word)
