"""The model of what a sentence claims, and of the spec's rules that result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import RUNNING, references
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Names
from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.sentences import Sentence

# The measures: which aspect of a subject `@` a claim is about, as the phrase tables spell them.
ITSELF = "@"
LENGTH = "len(@)"
LETTERS = "letters(@)"
FIRST_LETTER = "@[1]"
OTHER_LETTERS = "@[2:]"

NOT_STATED = "not stated"
"""The `doubt` of a rule that fills a gap in the statement. It is marked with a bare `# guess`."""


@dataclass(frozen=True)
class Claim:
    """One thing that a sentence says, still in the statement's own names."""

    meaning: Meaning
    value: str
    """The phrase's value, such as `@ <= 100`, or the formula of a relation."""
    subjects: tuple[str, ...] = ()
    measure: str = ITSELF
    options: tuple[str, ...] = ()
    """The letters or words that a subject may have."""
    conditions: tuple[str, ...] = ()
    keys: str = ""
    """The kinds of query that it is limited to, with spaces between them."""
    has_guessed_subjects: bool = False
    """Whether its subjects were guessed from a noun, such as "points"."""
    doubt: str = ""
    """Why it may not be what the statement means, or ""."""

    def is_about_every_letter(self, subject: str) -> bool:
        """Whether it covers a whole string, like `s` or `s[i]`, and not `s[1]` or the length."""
        if self.measure not in (ITSELF, LETTERS) or any("[" in text for text in self.conditions):
            return False
        if "|" in subject:
            return False
        subscripts = [
            subscript for reference in references(subject) for subscript in reference.subscripts
        ]
        is_part_of_the_name = len(subscripts) == 1 and subscripts[0].isupper()
        return is_part_of_the_name or all(subscript in RUNNING for subscript in subscripts)


@dataclass
class Reading:
    """The result of reading one sentence. Later steps update it when they drop a claim."""

    sentence: Sentence
    claims: list[Claim]
    is_complete: bool
    """Whether nothing that could be a rule was left out. If not, the draft quotes the sentence."""
    remarks: list[str] = field(default_factory=list)
    """Messages on why a rule that was read had to be left out."""


@dataclass(frozen=True)
class Rule:
    """A rule or a declaration, in the spec's language."""

    text: str
    source: Reading | None = None
    doubt: str = ""
    """Why it is a guess, or "" if the statement says it."""


class VariableClaim(NamedTuple):
    """A claim, and one variable that it is about."""

    reading: Reading
    claim: Claim
    subject: str
    variable: Variable


def claims_by_variable(readings: Sequence[Reading], names: Names) -> Iterator[VariableClaim]:
    """Yields each claim once for every variable that it is about."""
    for reading in readings:
        translator = Translator(names, reading.sentence.number)
        for claim in reading.claims:
            for subject in claim.subjects:
                for variable in translator.variables(subject):
                    yield VariableClaim(reading, claim, subject, variable)
