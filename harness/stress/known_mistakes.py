"""Names a failure after one of the problem's known mistakes, if the program's behaviour proves it.

A wrong name is worse than none. So a mistake must predict the program's output on the
counterexample, on its own probes, and on generated cases that were not chosen for it.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from harness.hooks import Mistake
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.results.stress import Diagnosis
from harness.results.verdict import Verdict

_FEWEST_PROBES = 3
"""How many of its probes a mistake must predict, to be named."""
_PROBES_AT_ONCE = 8
"""How many probes are prepared and run in one batch."""
_SLOW_START_SECONDS = 0.005
"""A program that took longer is probed warm even if it is judged cold, as the runs are many."""
_GENERATED_CASES = 1000
"""The most generated cases on which a mistake is checked."""
_GENERATED_AT_ONCE = 50
_GENERATED_CPU_SECONDS = 3
"""The CPU time that the program gets for all of those. The wall-clock limit is a backstop."""
_GENERATED_WALL_SECONDS = 30
_LEAST_SHARED_FAILURES = 10
"""How many wrong answers a program must share with a mistake, to be called like it."""
_LEAST_LIKENESS = 0.7
"""The share that those must be of the cases on which either is wrong."""
_QUICK_PROBE_SHARE = 0.15
"""The share of the time limit within which a quick probe must pass."""
_TIMES_THE_QUICK_STEPS = 3
"""A mistake explains a blow-up only if it predicts this many times any quick probe's steps."""
_LEAST_SLOW_SECONDS = 0.02
"""A slow probe must take at least this long, and twice as long as any quick one."""


def identify(evaluator: Evaluator, failure: Outcome) -> tuple[Diagnosis | None, str | None]:
    """Returns (the mistake that the program has, a sentence on one that it resembles).

    At most one of the two is set.
    """
    mistakes = evaluator.jury.problem.mistakes
    if failure.verdict.is_blow_up:
        matching = [mistake for mistake in mistakes if _is_slow_like(evaluator, failure, mistake)]
        return _diagnosis_if_unique(matching), None
    if failure.verdict not in (Verdict.WA, Verdict.RE):
        return None, None
    if failure.run.cpu_seconds > _SLOW_START_SECONDS:
        with evaluator.warmed():
            return _identify_by_outputs(evaluator, failure)
    return _identify_by_outputs(evaluator, failure)


def _identify_by_outputs(
    evaluator: Evaluator, failure: Outcome
) -> tuple[Diagnosis | None, str | None]:
    mistakes = evaluator.jury.problem.mistakes
    behaviour = _Behaviour(evaluator, failure)
    # A mistake with a `work` function is only slow, so it explains no wrong output.
    candidates = [
        mistake for mistake in mistakes if not mistake.work and behaviour.fits_so_far(mistake)
    ]
    passed_probes = [mistake for mistake in candidates if behaviour.fits_probes(mistake)]
    generated = list(behaviour.generated_cases()) if candidates else []

    # The generated cases have added evidence, so each mistake is checked once more.
    proven = [mistake for mistake in passed_probes if behaviour.fits_so_far(mistake)]
    if diagnosis := _diagnosis_if_unique(proven):
        return diagnosis, None

    def likeness(overlap: tuple[int, int, str]) -> float:
        shared, either_wrong, _ = overlap
        return shared / (either_wrong or 1)

    overlaps = [
        (*behaviour.overlap(mistake, generated), mistake.id)
        for mistake in passed_probes or candidates
    ]
    shared, either_wrong, name = max(overlaps, key=likeness, default=(0, 0, ""))
    least_shared = max(_LEAST_SHARED_FAILURES, _LEAST_LIKENESS * either_wrong)
    is_alike = passed_probes or shared >= least_shared
    has_more_to_it = shared != either_wrong
    if not (is_alike and has_more_to_it):
        return None, None
    return None, (
        f"it is like the mistake {name}, and something more: it gives that mistake's answer on "
        f"{shared:,} of the {either_wrong:,} other cases where either is wrong"
    )


def _diagnosis_if_unique(mistakes: Sequence[Mistake]) -> Diagnosis | None:
    if len(mistakes) != 1:
        return None
    return Diagnosis(mistakes[0].id, mistakes[0].text)


class _Behaviour:
    """The program's output on each input so far, to compare with each mistake's predictions."""

    def __init__(self, evaluator: Evaluator, failure: Outcome) -> None:
        self._evaluator = evaluator
        self._limits = failure.limits_for_similar(evaluator.limits)
        self._differs = evaluator.jury.problem.comparison.difference
        # None stands for a crash, which a mistake accounts for only where it leaves no answer.
        printed = failure.run.stdout if failure.verdict is Verdict.WA else None
        self._outputs = {failure.case.input: printed}

    def fits_so_far(self, mistake: Mistake) -> bool:
        """Whether `mistake` predicts every output that has been seen. It runs nothing."""
        return all(self._fits(input, _predicted_output(mistake, input)) for input in self._outputs)

    def fits_probes(self, mistake: Mistake) -> bool:
        """Runs the program on the mistake's probes. Returns whether it behaves as predicted."""
        if not self.fits_so_far(mistake):  # The probes of others rule most out without a run.
            return False

        probes = _probes(mistake)
        matches = 0
        for start in range(0, len(probes), _PROBES_AT_ONCE):
            batch = probes[start : start + _PROBES_AT_ONCE]
            predicted = {probe: _predicted_output(mistake, probe) for probe in batch}
            cases = [Case(probe, None) for probe, output in predicted.items() if output is not None]
            for outcome in self._evaluator.quick(cases, self._limits):
                probe = outcome.case.input
                self._outputs[probe] = _output(outcome)
                if not self._fits(probe, predicted[probe]):
                    return False
                matches += 1
        return matches >= _FEWEST_PROBES

    def generated_cases(self) -> Iterator[Case]:
        """Runs the program on generated cases, the same ones each time, and yields them.

        A case with no answer, or on which the program breaks a limit, says nothing and is left out.
        """
        jury = self._evaluator.jury
        stream = Stream(generators=selected(jury.problem.generators))
        # The budget is CPU time, or a busy machine would give a name on less evidence.
        cpu_seconds = 0.0
        deadline = time.monotonic() + _GENERATED_WALL_SECONDS
        for start in range(0, stream.length(_GENERATED_CASES), _GENERATED_AT_ONCE):
            cases = stream.cases(jury, range(start, start + _GENERATED_AT_ONCE))
            for outcome in self._evaluator.quick(cases, self._limits):
                if outcome.case.answer is not None and not outcome.verdict.is_costly:
                    self._outputs[outcome.case.input] = _output(outcome)
                    yield outcome.case
                cpu_seconds += outcome.run.cpu_seconds
                if cpu_seconds > _GENERATED_CPU_SECONDS or time.monotonic() > deadline:
                    return

    def overlap(self, mistake: Mistake, cases: Sequence[Case]) -> tuple[int, int]:
        """Counts (the cases where both give the same wrong answer, those where either is wrong)."""
        shared = either_wrong = 0
        for case in cases:
            predicted = _predicted_output(mistake, case.input)
            if predicted is None:
                continue
            is_mistake_wrong = self._differs(predicted, case.answer or b"")
            if is_mistake_wrong or not self._fits(case.input, case.answer):
                either_wrong += 1
                if self._fits(case.input, predicted):
                    shared += 1
        return shared, either_wrong

    def _fits(self, input: bytes, expected: bytes | None) -> bool:
        """Whether the program printed `expected` on `input`. An `expected` of None fits all."""
        output = self._outputs[input]
        return expected is None or (output is not None and not self._differs(output, expected))


def _is_slow_like(evaluator: Evaluator, failure: Outcome, mistake: Mistake) -> bool:
    """Whether the program is quick where `mistake` is quick, and slow where it is slow."""
    work = mistake.work
    if work is None:
        return False

    # The geometric mean of the extremes splits the probes into quick ones and slow ones.
    steps = {probe: _steps(mistake, work, probe) for probe in _probes(mistake)}
    middle = math.sqrt(min(steps.values(), default=0) * max(steps.values(), default=0))
    quick = [Case(probe, None) for probe in steps if steps[probe] < middle]
    slow = [Case(probe, None) for probe in steps if steps[probe] > middle]
    if not (quick and slow):
        return False

    # The mistake must also account for the failing case being slow.
    most_quick_steps = max(steps[case.input] for case in quick)
    if _steps(mistake, work, failure.case.input) < _TIMES_THE_QUICK_STEPS * most_quick_steps:
        return False

    real_limits = evaluator.limits
    longest_seconds = 0.0
    limits = real_limits.with_time(
        _QUICK_PROBE_SHARE * real_limits.cpu_seconds, real_limits.wall_seconds
    )
    for outcome in evaluator.quick(quick, limits):
        if outcome.failed:
            return False
        longest_seconds = max(longest_seconds, outcome.run.cpu_seconds)
    limits = real_limits.with_time(
        max(_LEAST_SLOW_SECONDS, 2 * longest_seconds), real_limits.wall_seconds
    )
    return all(outcome.verdict.is_blow_up for outcome in evaluator.quick(slow, limits))


def _output(outcome: Outcome) -> bytes | None:
    if outcome.verdict not in (Verdict.AC, Verdict.WA):
        return None
    return outcome.run.stdout


def _predicted_output(mistake: Mistake, input: bytes) -> bytes | None:
    with guarded(f"the mistake {mistake.id}", input):
        output = mistake.solve(to_hook(input))
        if output is None:
            return None
        return from_hook(output)


def _probes(mistake: Mistake) -> list[bytes]:
    with guarded(f"the mistake {mistake.id}"):
        return [from_hook(probe) for probe in mistake.probes()]


def _steps(mistake: Mistake, work: Callable[[str], float], input: bytes) -> float:
    with guarded(f"the mistake {mistake.id}", input):
        return float(work(to_hook(input)))
