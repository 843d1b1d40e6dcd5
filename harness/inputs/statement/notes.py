"""Finds what a statement says about judging, and the command-line flag for each finding.

Limits, tolerances, checkers and interactors cannot be written in a spec. The wordings that announce
them are in phrases/notes.txt.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.phrases.table import table_of
from harness.settings.limits import MOST_MEMORY_MB, MOST_SECONDS
from harness.text import clipped, visible

# Each maps a pattern for a unit's spellings to the unit's size.
_SECONDS_IN = {"ms|milliseconds?|msec": 0.001, "s|secs?|seconds?|초": 1}
_MEGABYTES_IN = {
    "ki?b|kilobytes?": 1 / 1024,
    "mi?b|megabytes?|mebibytes?": 1,
    "gi?b|gigabytes?": 1024,
}
_AMOUNT = r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,3})?)"
_NEGATIVE_POWER = re.compile(
    r"(?:(\d(?:\.\d)?) ?(?:\\times|\\cdot|[×·⋅*]) ?)?10(?: ?\^ ?[{(]? ?)?[-−–] ?(\d\d?)(?!\d)"
)
_SMALL_NUMBER = re.compile(r"(?<![\d.])(?:0\.0{0,15}[15]|[1-9][eE]-\d\d?)(?!\d)")
_DECIMALS = re.compile(
    r"(?:at least|less than|to|within) (\w+) (?:\w+ )?(?:digits after|decimal)", re.IGNORECASE
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# These bound the text that the patterns are searched in.
_LONGEST_SENTENCE = 1000
_MOST_SENTENCES = 300

# These bound the `# guess:` comments at the end of a draft.
_MOST_DOUBTS = 20
_WIDEST_DOUBT = 200


class Note(NamedTuple):
    """Something that the statement says about judging, and the flag that passes it to ojstress."""

    says: str
    flag: str
    value: str = ""
    program: str = ""
    """The usual name of the program that the flag takes, which the user has to write."""

    @property
    def option(self) -> str:
        return f"{self.flag} {self.value or self.program}".strip()

    def __str__(self) -> str:
        if self.program:
            return f"{self.says}; write {self.program}, and give {self.option}"
        return f"{self.says}; give {self.option}"


def notes_on(page: Page) -> list[Note]:
    output = _sentences(page.output)
    everywhere = [*_sentences(page.head + page.legend), *_sentences(page.input), *output]
    notes = list(_limits(page.head))

    if _sentences_with_cue("interactive", everywhere):
        # The interactor judges the output too.
        says = "the problem is interactive, and this spec would be of its interactor's input"
        return [*notes, Note(says, "--interactor", program="interactor.py")]

    tolerances = filter(None, map(_tolerance, _sentences_with_cue("tolerance", output)))
    if tolerance := next(tolerances, None):
        notes.append(Note(f"numbers may be off by {tolerance}", "--tolerance", tolerance))

    about_case = _sentences_with_cue("any case", output)
    if about_case:
        notes.append(Note("the output may be in upper or lower case", "--ignore-case"))
    about_answers = _sentences_with_cue("any answer", output)
    about_answers += _sentences_with_cue("any answer anywhere", everywhere)
    # "Print YES in any case" may match both cues, but needs no checker.
    if set(about_answers) - set(about_case):
        says = "more than one output may be right"
        notes.append(Note(says, "--checker", program="checker.py"))
    return notes


def comments(page: Page, notes: Sequence[Note]) -> str:
    """Returns the comments that end a draft: guesses made in reading the page, then the notes."""
    doubts = [clipped(visible(doubt), _WIDEST_DOUBT) for doubt in page.doubts]
    if len(doubts) > _MOST_DOUBTS:
        doubts[_MOST_DOUBTS:] = [f"and {len(doubts) - _MOST_DOUBTS:,} more like these"]
    blocks = ([f"# guess: {doubt}\n" for doubt in doubts], [f"# note: {note}\n" for note in notes])
    return "".join("\n" + "".join(lines) for lines in blocks if lines)


def _sentences(paragraphs: Iterable[Paragraph]) -> list[str]:
    text = "\n".join(paragraph.text for paragraph in paragraphs)
    sentences = re.split(r"(?<=[.!?]) +(?=[A-Z가-힣])|\n", text, maxsplit=_MOST_SENTENCES)
    return [sentence[:_LONGEST_SENTENCE] for sentence in sentences]


def _sentences_with_cue(cue: str, sentences: Iterable[str]) -> list[str]:
    """Returns the sentences that match the cue of that name in notes.txt."""
    return [sentence for sentence in sentences if table_of("notes").has_cue(cue, sentence)]


def _limits(head: Sequence[Paragraph]) -> Iterator[Note]:
    lines = _sentences(head)
    seconds = _amount_after("time limit", lines, _SECONDS_IN)
    if 0 < seconds <= MOST_SECONDS:
        yield Note(f"the time limit is {seconds:g} s", "--time-limit", f"{seconds:g}")
    megabytes = _amount_after("memory limit", lines, _MEGABYTES_IN)
    if 0 < megabytes <= MOST_MEMORY_MB:
        yield Note(f"the memory limit is {megabytes:g} MB", "--memory-limit", f"{megabytes:g}")


def _amount_after(cue: str, lines: list[str], units: dict[str, float]) -> float:
    """Returns the first amount in one of `units` from the cue's line on, converted, or else 0.

    The amount may be on a later line than its label, as in a table.
    """
    labels = _sentences_with_cue(cue, lines)
    if not labels:
        return 0
    text = " ".join(lines[lines.index(labels[0]) :]).replace("$", "")
    found = re.search(rf"{_AMOUNT} ?({'|'.join(units)})(?![a-z])", text, re.IGNORECASE)
    if not found:
        return 0
    unit = next(unit for unit in units if re.fullmatch(unit, found[2], re.IGNORECASE))
    return float(found[1].replace(",", "")) * units[unit]


def _tolerance(sentence: str) -> str | None:
    """Returns the tolerance that a sentence gives, spelled for `--tolerance`, or None."""
    text = sentence.replace("$", "")
    if found := _NEGATIVE_POWER.search(text):
        return _below_one(f"{found[1] or 1}e-{found[2]}")
    if found := _SMALL_NUMBER.search(text):
        return _below_one(found[0])
    if found := _DECIMALS.search(text):
        count = found[1].lower()
        if count in _NUMBER_WORDS:
            return f"1e-{_NUMBER_WORDS.index(count) + 1}"
        if re.fullmatch("[1-9][0-9]?", count):
            return f"1e-{count}"
    return None


def _below_one(number: str) -> str | None:
    if 0 < float(number) < 1:
        return number
    return None
