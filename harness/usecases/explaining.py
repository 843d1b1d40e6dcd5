"""The use case `explain`: all that a problem can say about one input."""

from dataclasses import dataclass, replace
from pathlib import Path

from harness.evidence.diagnosis import explained
from harness.hooks import Renderer
from harness.jury.guard import guarded, to_hook
from harness.jury.inputs import admit, read_input
from harness.problem.model import Problem
from harness.usecases.venue import open_jury


@dataclass(frozen=True)
class Explanation:
    answer: bytes
    facts: list[str]
    drawing: str | None
    picture: str | None


def explain(problem: Problem, path: Path, picture: bool) -> Explanation:
    data = read_input(path)
    with open_jury(replace(problem, generators=(), corpus=()), warm=False) as jury:
        input = admit(jury, data, path).data
        (answer,) = jury.agreed_answers([input], cold=True)
    drawing = rendered(problem.drawing, input)
    svg = rendered(problem.picture, input) if picture else None
    return Explanation(answer, explained(problem, input), drawing, svg)


def rendered(renderer: Renderer | None, input: bytes) -> str | None:
    if renderer is None:
        return None
    with guarded("the drawing or picture hook", input):
        return str(renderer(to_hook(input)))
