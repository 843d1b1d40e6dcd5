"""The stage that tries the constants of the solution and the references in short cases."""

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
_MOST_STARTS = 40
_MOST_GENERATORS = 3


def applies(search: Search) -> bool:
    """A problem with a mutator of its own has said which edits make sense."""
    problem = search.problem
    if problem.mutator or problem.interactor or not search.stream.generators:
        return False
    return any(_in_sources(search))


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    starts = _starts(search)
    numbers, words = _in_sources(search)
    # Most strings of a source are for its output.
    letters = set().union(*(case.input.decode("latin-1") for case in search.stats.first_cases))
    constants = Constants(numbers, tuple(word for word in words if letters.issuperset(word)))
    if not (starts and any(constants)):
        return
    runs = _RUNS_PER_CONSTANT * (len(constants.numbers) + len(constants.words))
    exploration = Exploration(search, Plant(constants, starts), Validity(), _FAMILY)
    yield from exploration.start_from(starts[:1], allowance)
    yield from exploration.explore(
        Allowance(allowance.deadline, min(runs, allowance.cases)), Patience()
    )


def _in_sources(search: Search) -> Constants:
    source = search.program.source
    constants = _constants(source.content, source.path.suffix)
    for part in search.problem.references:
        if isinstance(part, ProgramPart) and part.path.is_file():
            content = read_limited(part.path, EXECUTABLE_LIMIT_BYTES, "a program")
            constants = constants.joined(_constants(content, part.path.suffix))
    return constants


@lru_cache(maxsize=16)
def _constants(content: bytes, suffix: str) -> Constants:
    if b"\0" in content:
        return Constants()  # It is a compiled program.
    return constants_in(content.decode(errors="replace"), is_python=suffix == ".py")


def _starts(search: Search) -> list[Specimen]:
    """With nothing to validate an edit, only a generator's own choices can be changed."""
    if not search.problem.is_validated:
        families = [each.name for each in search.stream.generators[:_MOST_GENERATORS]]
        return search.submit(_recorded, families)()
    given, generated = search.starts(LONGEST_PARENT_BYTES)
    step = 1 + len(generated) // _MOST_STARTS
    inputs = dict.fromkeys([*given[:_MOST_STARTS], *generated[::step]])
    return [Specimen(Case(input, None, "a short case")) for input in inputs]


def _recorded(evaluator: Evaluator, families: list[str]) -> list[Specimen]:
    specimens: list[Specimen] = []
    for name in families:
        specimens += recorded_specimens(evaluator, name, f"a short case of {name}")
    short = [each for each in specimens if len(each.case.input) <= LONGEST_PARENT_BYTES]
    return [each for each in short if each.recording and not each.recording.has_unlikely_ties]
