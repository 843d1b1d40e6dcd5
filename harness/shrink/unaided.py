"""Shrinking for a problem that has no shrinker of its own."""

from harness.bench import Bench, Suspicion
from harness.limits import MB
from harness.shrink.choices.passes import shrink_choices
from harness.shrink.choices.replays import replaying
from harness.shrink.reduction import Budget, Reduction, size_of
from harness.shrink.sampling import keep_smallest
from harness.shrink.text.passes import shrink_text

_SAMPLING_BUDGET = Budget(runs=200, candidates=400, bytes=64 * MB)
_MOST_FAMILIES = 3
_TOKENS_AT_A_GLANCE = 50
_ONLY_SAMPLED = "this is the smallest failing case seen; with a --validator it could be shrunk"
_ONLY_REPLAYED = "it was shrunk within the generator's bounds; a --validator may allow more"


def shrink_unaided(bench: Bench, suspicion: Suspicion, reduction: Reduction) -> list[str]:
    """Returns notes on what kept the result from being smaller."""
    replayed = _use_generators(bench, suspicion.index, reduction)
    if bench.jury.problem.validator:
        shrink_text(reduction)
        return []
    if not replayed:
        return [_ONLY_SAMPLED]
    large = size_of(reduction.best)[0] > _TOKENS_AT_A_GLANCE
    return [_ONLY_REPLAYED] if large and not suspicion.observation.verdict.is_costly else []


def _use_generators(bench: Bench, index: int | None, reduction: Reduction) -> bool:
    """Shrink through a generator, or else sample the stream. True if the former worked."""
    stream = bench.stream
    if not stream.generators:
        return False
    first = max(index or 0, len(stream.fixed))
    # A fixed case has no generator of its own, but any may make a smaller one that fails.
    families = 1 if index == first else min(_MOST_FAMILIES, len(stream.generators))
    for generator, seed in map(stream.order, range(first, first + families)):
        with replaying(bench.jury.panel, generator.part, seed) as replay:
            if replay and shrink_choices(replay, reduction):
                return True
    with reduction.within(_SAMPLING_BUDGET):
        keep_smallest(bench, first, reduction)
    return False
