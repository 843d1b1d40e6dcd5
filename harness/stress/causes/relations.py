"""Finds a relation between output and answer that holds on every wrong answer that is tried.

Each row of `_RELATIONS` proposes sentences about one wrong answer, such as "each wrong number is 1
too high". A sentence is reported if all the wrong answers propose it, and they are varied enough
for that to be no coincidence.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from harness.inputs.constants import constants_in
from harness.inputs.primes import is_prime
from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.parts.program_checker import Attempt
from harness.results.verdict import Verdict

_MOST_COMPARED = 30
"""The most wrong answers that a relation is checked on."""
_LEAST_COMPARED = 3
"""The fewest wrong answers that can prove a relation."""
_LEAST_AMONG_PASSES = 5
"""The fewest, if the program passes at least as many cases as it fails.

Three rare failures of a real program were each 1 too high, by the chance of rounding.
"""
_LONGEST_OUTPUT_BYTES = 1 << 18
"""A case with a longer output or answer is skipped."""
_INTEGER = re.compile(rb"-?\d{1,4000}")
"""An integer that is short enough for `int`, which by default refuses over 4,300 digits."""
_USUAL_MODULI = (998_244_353, 1_000_000_007)
"""Tried beside the source's constants: a program that takes no remainder names no modulus."""
_LEAST_MODULUS = 100
"""The least constant to try as a modulus. Three answers agree modulo it once in a million."""


@dataclass(frozen=True)
class _WrongAnswer:
    """A wrong output beside its answer."""

    output: bytes
    answer: bytes
    moduli: Sequence[int]
    """The numbers that the program may be meant to reduce its answer by."""

    @cached_property
    def got(self) -> list[bytes]:
        return self.output.split()

    @cached_property
    def wanted(self) -> list[bytes]:
        return self.answer.split()

    @cached_property
    def numbers(self) -> list[tuple[int, int]]:
        """The (printed, right) pairs of integers that differ. Empty if anything else differs."""
        if len(self.got) != len(self.wanted):
            return []
        aligned = zip(self.got, self.wanted, strict=True)
        pairs = [(got, wanted) for got, wanted in aligned if got != wanted]
        if not all(_INTEGER.fullmatch(token) for pair in pairs for token in pair):
            return []
        numbers = [(int(got), int(wanted)) for got, wanted in pairs]
        # Tokens may differ only in spelling, such as 007 for 7.
        if any(got == wanted for got, wanted in numbers):
            return []
        return numbers

    def is_right_modulo(self, modulus: int) -> bool:
        return bool(self.numbers) and all(
            (got - wanted) % modulus == 0 for got, wanted in self.numbers
        )


def _integer_overflow(wrong: _WrongAnswer) -> Iterator[str]:
    # What is right modulo 2^64 is so modulo 2^32 too, so the more exact sentence comes first.
    for bits in (64, 32):
        if wrong.is_right_modulo(1 << bits):
            yield f"it is right modulo 2^{bits}, which suggests that a {bits}-bit integer overflows"


def _missing_remainder(wrong: _WrongAnswer) -> Iterator[str]:
    for modulus in wrong.moduli:
        are_remainders = all(0 <= wanted < modulus for _, wanted in wrong.numbers)
        if are_remainders and wrong.is_right_modulo(modulus):
            yield f"it is right modulo {modulus}, so a remainder is negative or is not taken"


def _constant_offset(wrong: _WrongAnswer) -> Iterator[str]:
    offsets = {got - wanted for got, wanted in wrong.numbers}
    if len(offsets) != 1:
        return
    (offset,) = offsets
    # An offset that is a prime among the moduli is left to `_missing_remainder`.
    if not (abs(offset) in wrong.moduli and is_prime(abs(offset))):
        direction = "high" if offset > 0 else "low"
        yield f"each wrong number is {abs(offset)} too {direction}"


def _wrong_order(wrong: _WrongAnswer) -> Iterator[str]:
    if wrong.got == wrong.wanted:
        return
    if wrong.got == wrong.wanted[::-1]:
        yield "it prints the right values in reverse order"
    if sorted(wrong.got) == sorted(wrong.wanted):
        yield "it prints the right values in another order"


def _extra_output_before(wrong: _WrongAnswer) -> Iterator[str]:
    extra = len(wrong.got) - len(wrong.wanted)
    if extra > 0 and wrong.got[extra:] == wrong.wanted:
        yield "the right answer comes after other output, such as a debugging print or a prompt"


def _extra_output_among(wrong: _WrongAnswer) -> Iterator[str]:
    if len(wrong.got) <= len(wrong.wanted):
        return
    if wrong.got[: len(wrong.wanted)] == wrong.wanted:
        yield "the right answer is followed by more output"
    printed = iter(_rows(wrong.output))
    # Each `in` goes on from where the last one stopped, so the order is kept.
    if all(row in printed for row in _rows(wrong.answer)):
        yield "the right lines are all there, among others such as debugging prints"


def _rows(text: bytes) -> list[list[bytes]]:
    return [line.split() for line in text.splitlines() if line.strip()]


def _numbers_vary(wrongs: Sequence[_WrongAnswer]) -> bool:
    """Whether the right numbers vary. If they are all 0 or 1, any wrong one is off by one."""
    return len({wanted for wrong in wrongs for _, wanted in wrong.numbers}) >= 3


def _answers_vary(wrongs: Sequence[_WrongAnswer]) -> bool:
    """Whether there are three answers or more. With Yes and No, a program may just print both."""
    return len({tuple(wrong.wanted) for wrong in wrongs}) >= 3


def _answers_differ(wrongs: Sequence[_WrongAnswer]) -> bool:
    """Whether there are two answers or more."""
    return len({tuple(wrong.wanted) for wrong in wrongs}) >= 2


def _values_vary(wrongs: Sequence[_WrongAnswer]) -> bool:
    """Whether the answers hold varied values, and are not just permutations of 1 to n."""
    multisets = {
        tuple(sorted(wrong.wanted)) for wrong in wrongs if not _is_permutation(wrong.wanted)
    }
    return len(multisets) >= 3 and len({value for values in multisets for value in values}) >= 4


def _is_permutation(tokens: Sequence[bytes]) -> bool:
    from_zero = {b"%d" % number for number in range(len(tokens))}
    from_one = {b"%d" % number for number in range(1, len(tokens) + 1)}
    return set(tokens) in (from_zero, from_one)


class _Relation(NamedTuple):
    """One way in which outputs can be related to answers."""

    sentences: Callable[[_WrongAnswer], Iterable[str]]
    """Yields what is true of one wrong answer, the most exact sentence first."""
    is_no_coincidence: Callable[[Sequence[_WrongAnswer]], bool]
    """Says whether these wrong answers are varied enough to prove it."""
    is_improbable: bool = False
    """Whether chance hardly ever brings it about, so that a few similar failures prove it."""


_RELATIONS = (
    _Relation(_integer_overflow, _numbers_vary, is_improbable=True),
    _Relation(_constant_offset, _numbers_vary),
    _Relation(_missing_remainder, _numbers_vary, is_improbable=True),
    _Relation(_wrong_order, _values_vary),
    _Relation(_extra_output_before, _answers_differ),
    _Relation(_extra_output_among, _answers_vary),
)


def relation_facts(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Returns a sentence on the first relation that holds, if any does.

    Further cases are run only as long as some relation may still hold.
    """
    if failure.verdict is not Verdict.WA or not failure.case.answer:
        return []

    source = evaluator.runner.program.source
    constants = constants_in(source.text, is_python=source.path.suffix == ".py").numbers
    moduli = [number for number in (*constants, *_USUAL_MODULI) if number >= _LEAST_MODULUS]
    own_attempt = (failure.case.input, failure.run.stdout, failure.case.answer)

    for relation in _RELATIONS:
        evidence = _Evidence(relation, sorted(set(moduli), reverse=True))
        evidence.gather([own_attempt])
        if not evidence.wrongs:
            return []  # The failure itself was skipped, as too long or with a blank answer.
        evidence.gather(others.wrong_answers())
        if relation.is_improbable and not evidence.is_enough:
            evidence.gather(others.wrong_answers_nearby())
        if not (evidence.sentences and evidence.is_enough):
            continue
        count = len(evidence.wrongs)
        if relation.is_improbable or count >= _LEAST_AMONG_PASSES or count > len(others.passes()):
            return [f"in all {count} wrong answers that were compared, {evidence.sentences[0]}"]
    return []


class _Evidence:
    """Wrong answers, and the sentences of one relation that are true of them all."""

    def __init__(self, relation: _Relation, moduli: Sequence[int]) -> None:
        self._relation = relation
        self._moduli = moduli
        self.wrongs: list[_WrongAnswer] = []
        self.sentences: list[str] = []

    @property
    def is_enough(self) -> bool:
        if len(self.wrongs) < _LEAST_COMPARED:
            return False
        return self._relation.is_no_coincidence(self.wrongs)

    def gather(self, attempts: Iterable[Attempt]) -> None:
        """Adds wrong answers, keeping the sentences true of each. Stops once none is left."""
        if self.wrongs and not self.sentences:
            return
        for _, output, answer in islice(attempts, _MOST_COMPARED - len(self.wrongs)):
            if max(len(output), len(answer)) > _LONGEST_OUTPUT_BYTES or not answer.strip():
                continue
            wrong = _WrongAnswer(output, answer, self._moduli)
            sentences = list(self._relation.sentences(wrong))
            if self.wrongs:
                sentences = [sentence for sentence in self.sentences if sentence in sentences]
            self.wrongs.append(wrong)
            self.sentences = sentences
            if not sentences:
                return
