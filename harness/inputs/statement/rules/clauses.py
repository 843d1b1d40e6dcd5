"""Collects a sentence's claims by clause, so that an "if" or a "may" covers only its own."""

from collections.abc import Set
from dataclasses import dataclass, field, replace

from harness.inputs.statement.phrases.table import Meaning
from harness.inputs.statement.rules.model import Claim


@dataclass
class Clause:
    """A bracket, or a sentence up to a semicolon."""

    claims: list[Claim] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    settled: int = 0
    """How many of the claims a hedge leaves standing."""
    awaits_condition: bool = False
    has_unknown_words: bool = False
    has_formula: bool = False
    """It has a number or an expression that is no part of a claim, as in "(0 if empty)"."""
    is_hedged: bool = False
    """It says what may be, or what holds only in some case that words describe."""

    @property
    def has_no_if(self) -> bool:
        return not self.conditions and not self.awaits_condition

    def add_alternative(self, relation: str) -> None:
        """Takes the relation after an "or"."""
        if self.claims and self.claims[-1].meaning is Meaning.FORMULA:
            last = self.claims[-1]
            self.claims[-1] = replace(last, value=f"{last.value} or {relation}")
        elif self.conditions and not self.claims:
            self.conditions[-1] += f" or {relation}"
        else:
            self.is_hedged = True


class Clauses:
    """The open clauses of a sentence, and the claims of those that have ended.

    `introduced` are the subjects that the sentence introduces.
    """

    def __init__(self, introduced: Set[str]) -> None:
        self._introduced = introduced
        self._open = [Clause()]
        self._claims: list[Claim] = []
        self.ranges: list[str] = []
        """A range of subscripts is for the whole sentence."""
        self.are_complete = True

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
        """The claims so far are whole, and no later word of this clause can limit them."""
        clause = self.current
        if clause.has_no_if and not clause.has_unknown_words:
            clause.settled = len(clause.claims)

    def hedge(self) -> None:
        """What introduces a line holds, whatever its description goes on to say."""
        clause = self.current
        if not clause.is_hedged:
            self._claims += clause.claims[: clause.settled]
            self._claims += filter(self._is_introductory, clause.claims[clause.settled :])
        clause.is_hedged = True

    def start_condition(self) -> None:
        if self.current.conditions and self.current.claims:
            self.start_next()
        self.current.awaits_condition = True

    def finish(self) -> list[Claim]:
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
