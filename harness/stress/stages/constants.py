"""The stage that plants the numbers and words of the programs' sources in short cases.

It reads the submission and the references, and is what a fuzzer calls a dictionary.
"""

from collections.abc import Iterator
from functools import lru_cache

from harness.inputs.constants import Constants, constants_in
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.problem.model import ProgramPart
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.stress.clock import Allowance
from harness.stress.exploring.feedback import Validity
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.planting import LONGEST_PARENT_BYTES, Plant
from harness.stress.exploring.specimens import Specimen, recorded_specimens
from harness.stress.search import Search
from harness.system.files import read_limited

_FAMILY = "constants"
_RUNS_PER_CONSTANT = 400
"""Caps the stage's runs, so that sources with few constants take little time."""
_MOST_STARTS = 40
"""The most given cases to start from, and the most generated ones."""
_MOST_GENERATORS = 3
"""How many generators are replayed for starts, where nothing can validate an edit."""


def applies(search: Search) -> bool:
    """Whether the sources have constants, and the problem allows planting them.

    A problem with a mutator hook has said which edits make sense, so no others are made.
    """
    problem = search.problem
    if problem.mutator or problem.interactor or not search.stream.generators:
        return False
    numbers, words = _constants_in_sources(search)
    return bool(numbers or words)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    starts = _starts(search)
    numbers, words = _constants_in_sources(search)
    # Most strings of a source are for its output, so keep those that inputs have the letters for.
    letters = set().union(*(case.input.decode("latin-1") for case in search.stats.first_cases))
    constants = Constants(numbers, tuple(word for word in words if letters.issuperset(word)))
    if not (starts and (constants.numbers or constants.words)):
        return

    runs = _RUNS_PER_CONSTANT * (len(constants.numbers) + len(constants.words))
    exploration = Exploration(search, Plant(constants, starts), Validity(), _FAMILY)
    # `Plant` draws from all the starts itself. The archive only has to be non-empty.
    yield from exploration.start_from(starts[:1], allowance)
    yield from exploration.explore(
        Allowance(allowance.deadline, min(runs, allowance.cases)), Patience()
    )


def _constants_in_sources(search: Search) -> Constants:
    source = search.program.source
    constants = _constants_in_file(source.content, source.path.suffix)
    for part in search.problem.references:
        if isinstance(part, ProgramPart) and part.path.is_file():
            content = read_limited(part.path, EXECUTABLE_LIMIT_BYTES, "a program")
            constants = constants.joined(_constants_in_file(content, part.path.suffix))
    return constants


@lru_cache(maxsize=16)
def _constants_in_file(content: bytes, suffix: str) -> Constants:
    if b"\0" in content:
        return Constants()  # It is a compiled program.
    return constants_in(content.decode(errors="replace"), is_python=suffix == ".py")


def _starts(search: Search) -> list[Specimen]:
    """Returns the short cases to plant constants in."""
    if not search.problem.is_validated:
        # With nothing to validate an edit, only a generator's own choices can be changed.
        families = [family.name for family in search.stream.generators[:_MOST_GENERATORS]]
        return search.submit(_recorded_starts, families)()

    given, generated = search.starts(LONGEST_PARENT_BYTES)
    step = 1 + len(generated) // _MOST_STARTS
    inputs = dict.fromkeys([*given[:_MOST_STARTS], *generated[::step]])
    return [Specimen(Case(input, None, "a short case")) for input in inputs]


def _recorded_starts(evaluator: Evaluator, families: list[str]) -> list[Specimen]:
    specimens: list[Specimen] = []
    for name in families:
        specimens += recorded_specimens(evaluator, name, f"a short case of {name}")
    short = [start for start in specimens if len(start.case.input) <= LONGEST_PARENT_BYTES]
    # A generator may count on its wide draws being distinct, so a tie may be illegal.
    return [start for start in short if start.recording and not start.recording.has_unlikely_ties]
