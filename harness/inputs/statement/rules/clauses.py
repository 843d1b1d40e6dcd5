"""Collects a sentence's claims by clause, so that an "if" or a "may" covers only its own."""

from collections.abc import Set
from dataclasses import dataclass, field, replace

from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import Claim


@dataclass
class Clause:
    """The contents of a pair of brackets, or of a sentence up to a semicolon."""

    claims: list[Claim] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    settled_count: int = 0
    """How many of the first claims are final, so that a later hedge does not cancel them."""
    awaits_condition: bool = False
    has_unknown_words: bool = False
    has_formula: bool = False
    """Whether it has a number or an expression outside any claim, as in "(0 if empty)"."""
    is_hedged: bool = False
    """Whether it says only what may be, or what holds in a case that is described in words."""

    @property
    def has_no_if(self) -> bool:
        return not self.conditions and not self.awaits_condition

    def add_alternative(self, relation: str) -> None:
        """Joins a relation that follows "or" to the last claim or condition."""
        if self.claims and self.claims[-1].meaning is Meaning.FORMULA:
            last = self.claims[-1]
            self.claims[-1] = replace(last, value=f"{last.value} or {relation}")
        elif self.conditions and not self.claims:
            self.conditions[-1] += f" or {relation}"
        else:
            self.is_hedged = True


class Clauses:
    """A stack of a sentence's open clauses, and the claims of those that have ended.

    `introduced` has the subjects that the sentence introduces into the layout.
    """

    def __init__(self, introduced: Set[str]) -> None:
        self._introduced = introduced
        self._open = [Clause()]
        self._claims: list[Claim] = []
        self.ranges: list[str] = []
        """Ranges of subscripts, such as `1 <= i <= n`. They apply to the whole sentence."""
        self.are_complete = True
        """False once something that could be a rule has been left out."""

    @property
    def current(self) -> Clause:
        return self._open[-1]

    @property
    def is_in_brackets(self) -> bool:
        return len(self._open) > 1

    @property
    def has_claims(self) -> bool:
        return bool(self._claims) or any(clause.claims for clause in self._open)

    def open_bracket(self) -> None:
        self._open.append(Clause())

    def close_bracket(self) -> None:
        # Words among bounds are more likely a rule than a description.
        if self.current.has_unknown_words and (self.current.claims or self.current.has_formula):
            self.are_complete = False
        self._close()

    def start_next(self) -> None:
        self._close()
        self._open.append(Clause())

    def settle(self) -> None:
        """Makes the claims so far final, unless a condition or an unknown word may limit them."""
        clause = self.current
        if clause.has_no_if and not clause.has_unknown_words:
            clause.settled_count = len(clause.claims)

    def hedge(self) -> None:
        """Cancels the current clause's claims, because a word such as "may" weakens them.

        Settled claims are kept, and so are those about variables that the sentence introduces.
        """
        clause = self.current
        if not clause.is_hedged:
            self._claims += clause.claims[: clause.settled_count]
            self._claims += filter(self._is_introductory, clause.claims[clause.settled_count :])
        clause.is_hedged = True

    def start_condition(self) -> None:
        if self.current.conditions and self.current.claims:
            self.start_next()
        self.current.awaits_condition = True

    def finish(self) -> list[Claim]:
        """Closes all clauses, and returns their claims with their conditions attached."""
        while self._open:
            self._close()
        ranges = tuple(self.ranges)
        return [replace(claim, conditions=claim.conditions + ranges) for claim in self._claims]

    def _close(self) -> None:
        if self.current.awaits_condition:
            self.hedge()
        clause = self._open.pop()
        if clause.is_hedged:
            self.are_complete = False
        elif clause.claims:
            conditions = tuple(clause.conditions)
            self._claims += [replace(claim, conditions=conditions) for claim in clause.claims]
        elif self._open:
            self.current.conditions += clause.conditions
        elif clause.conditions:
            self.are_complete = False

    def _is_introductory(self, claim: Claim) -> bool:
        return bool(claim.subjects) and set(claim.subjects) <= self._introduced
