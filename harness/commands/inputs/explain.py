"""The `explain` command: gathers an input's answer, facts and drawings from the problem."""

from dataclasses import dataclass, replace
from pathlib import Path

from harness.commands.preparing.select_problem import load_problem
from harness.errors import UsageError
from harness.judging.cases.files import admit, read_input
from harness.judging.jury.jury import open_jury
from harness.settings.budget import Warn
from harness.settings.options import ProblemOptions
from harness.stress.counterexample import rendered
from harness.stress.diagnosis import explained


@dataclass(frozen=True)
class Explanation:
    """An input's answer, with the problem's facts about it and its drawings."""

    answer: bytes
    facts: list[str]
    drawing: str | None
    picture: str | None


def explain(options: ProblemOptions, path: Path, picture: bool, warn: Warn) -> Explanation:
    """Validates and answers the input at `path`. With `picture`, also draws it as SVG."""
    problem = load_problem(options, warn)
    if picture and problem.picture is None:
        raise UsageError(f"--svg: {problem.name} has no `picture` hook; leave the flag out")
    data = read_input(path)
    with open_jury(replace(problem, generators=(), corpus=()), warm=False) as jury:
        input = admit(jury, data, path).data
        (answer,) = jury.references.agreed_answers([input], cold=True)
    drawing = rendered(problem.drawing, input)
    svg = None
    if picture:
        svg = rendered(problem.picture, input)
    return Explanation(answer, explained(problem, input), drawing, svg)
