"""The large candidates of a spec: its shapes, and short cases repeated up to the full size."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress

from harness.errors import OutOfTime, Refusal
from harness.filling.candidates import ENLARGED, Candidate
from harness.inputs.dice import Dice
from harness.judging.cases.case import Case
from harness.judging.cases.generating import admitted_case
from harness.judging.cases.large import Effort, large_cases
from harness.judging.cases.stream import SEEDS, Stream
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.judging.jury.references import patience_seconds
from harness.settings.budget import Progress
from harness.settings.limits import MB
from harness.system.workers import Pool

_MOST_BYTES = 30 * MB
_MOST_SECONDS = 30
"""Past this time or `_MOST_BYTES` in all, no more shapes are made than are wanted as tests."""
_MIXTURES = 10
"""How many seeds a family gets if its recipe can be mutated. The others get one."""
_WAYS_TO_REPEAT = 2
"""On how many seeds each short input is repeated. The seed chooses the way of repeating."""
_SECONDS_OF_A_CASE = 30
"""The deadline for generating one shape."""
_STAND_IN_SECONDS = 0.3
"""What a brute force may spend on the case that stands in for a full-size one."""

_Worker = tuple[Jury, Stream]


def large_candidates(
    built: BuiltProblem,
    stream: Stream,
    wanted: int,
    parts: Sequence[bytes],
    jobs: int,
    progress: Progress,
) -> list[Candidate]:
    """Returns the spec's large shapes, and then each of `parts` repeated to full size."""
    families = [family for family in stream.generators if family.large]
    recipes = [(family.name, stream.seed) for family in families]
    for family in families:
        if family.mutate:
            recipes += [(family.name, (stream.seed + step) % SEEDS) for step in range(1, _MIXTURES)]

    found: list[Candidate] = []
    deadline = time.monotonic() + _MOST_SECONDS
    with closing(Pool(jobs, lambda: jury_with(built, stream))) as pool:
        tasks = [pool.submit(_shape_candidates, *recipe) for recipe in recipes]
        for done, task in enumerate(tasks):
            is_heavy = sum(len(candidate.case.input) for candidate in found) > _MOST_BYTES
            if done > wanted and (is_heavy or time.monotonic() > deadline):
                break
            progress(done, len(tasks), "large shape")
            found += task()
        pool.hold()
        # If the references answer no shape at full size, they would hardly answer a repeated case.
        if not any(_is_answered_in_full(candidate.case) for candidate in found):
            return found

        ways = range(_WAYS_TO_REPEAT)
        tasks = [pool.submit(_repeated_candidates, part, way) for part in parts for way in ways]
        for task in tasks:
            found += task()
    return found


def _shape_candidates(worker: _Worker, name: str, seed: int) -> list[Candidate]:
    """Makes one family's large case, after a smaller one if the references are too slow for it."""
    jury, stream = worker
    effort = Effort(patience_seconds(jury.problem), _STAND_IN_SECONDS)
    deadline = time.monotonic() + _SECONDS_OF_A_CASE
    with suppress(OutOfTime):
        cases = large_cases(jury, stream.family_named(name), seed, effort, deadline, reusable=False)
        return [Candidate(case, name) for case in cases]
    return []


def _repeated_candidates(worker: _Worker, part: bytes, way: int) -> list[Candidate]:
    """Repeats a short input up to the full size, and answers it. Empty if that is not legal."""
    jury, stream = worker
    spec = jury.problem.spec
    assert spec is not None
    input = spec.enlarged(part, spec.largest_size, Dice(stream.seed + way))
    if input is None or len(input) <= len(part):
        return []
    case = admitted_case(jury, Case(input, None, ENLARGED, extent=jury.extent_of(input)))
    if case is None:
        return []

    references = jury.references
    outputs = []
    try:
        for solver in references.paced:
            answer = solver.timed(case.input, patience_seconds(jury.problem))
            outputs.append(answer.output if answer else None)
    except Refusal:
        return []
    agreed = references.common_answer(case.input, outputs)
    return [Candidate(case._replace(answer=agreed), ENLARGED)]


def _is_answered_in_full(case: Case) -> bool:
    return case.answer is not None and case.recipe is not None and case.recipe.size is None
