"""What a sentence claims, and the lines of a spec that come of it."""

from dataclasses import dataclass, field

from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.sentences import Sentence


@dataclass(frozen=True)
class Claim:
    """One thing that a sentence says, still in the statement's own formulas."""

    meaning: Meaning
    value: str
    subjects: tuple[str, ...] = ()
    measure: str = "@"
    """What of a subject it is about, such as `len(@)`."""
    options: tuple[str, ...] = ()
    """The letters or words that a subject may have."""
    conditions: tuple[str, ...] = ()
    key: str = ""
    """The kind of query that it is limited to."""
    is_guess: bool = False


@dataclass
class Reading:
    """All that was made of a sentence."""

    sentence: Sentence
    claims: list[Claim]
    is_complete: bool
    """Nothing in it that could be a rule was left out."""
    remarks: list[str] = field(default_factory=list)
    """Why a rule that was read had to be left out."""


@dataclass(frozen=True)
class Rule:
    """A rule or a declaration, in the spec's language."""

    text: str
    source: Reading | None = None
    guess: str | None = None
    """Why it is a guess, or empty if that is plain. None if the statement says so."""
