"""Collects the cases to export: each one's input, its answer and the reason for having it."""

from pathlib import Path

from harness.commands.corpora import corpus
from harness.errors import UsageError
from harness.judging.cases.files import load_case
from harness.judging.jury.jury import Jury
from harness.problem.exported import ExportedCase
from harness.problem.model import FixedCase, Problem
from harness.problem.recipe import RECIPE, read_recipe
from harness.problem.yaml_file import read_optional_yaml
from harness.settings.budget import Progress
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import read_limited

_MOST_LISTED = 5
"""How many findings of `corpus check` an error quotes."""


def exported_cases(
    problem: Problem, jury: Jury, folder: Path, progress: Progress
) -> list[ExportedCase]:
    """Returns the problem's corpus, ready for export.

    The inputs and answers are written to `folder`, since together they may not fit in memory.
    """
    reasons = _recipe_reasons(jury)
    if not problem.corpus:
        raise UsageError(
            f"{problem.name} has no cases to export; `ojstress corpus fill` makes some"
        )
    cases = []
    for number, fixed in enumerate(problem.corpus):
        progress(number, len(problem.corpus), "case")
        case = load_case(jury, fixed)
        input = folder / f"{number}.in"
        input.write_bytes(case.input)
        answer = None
        if case.answer is not None:
            answer = folder / f"{number}.ans"
            answer.write_bytes(case.answer)
        elif problem.references or not (problem.interactor or problem.checker):
            raise UsageError(f"the case {fixed.name} has no answer; add one, or give --ref")
        why = reasons.get(fixed.name) or _package_reason(problem, fixed)
        cases.append(ExportedCase(fixed, input, answer, why.strip()))
    return cases


def _recipe_reasons(jury: Jury) -> dict[str, str]:
    """Returns the recipe's `why` for each case, by name.

    Raises UsageError if the corpus is not sound, or is not what its recipe makes.
    """
    folder = jury.problem.corpus_folder
    if folder is None or not (folder / RECIPE).exists():
        corpus.require_sound_cases(jury)
        return {}
    _, findings = corpus.findings(jury)
    if findings:
        lines = ["the corpus fails `ojstress corpus check`:", *findings[:_MOST_LISTED]]
        raise UsageError("\n".join(lines))
    return {entry.name: entry.why for entry in read_recipe(folder / RECIPE)}


def _package_reason(problem: Problem, case: FixedCase) -> str:
    """Returns the description that an ICPC package keeps beside the case's input, or ""."""
    if not (problem.is_package and isinstance(case.source, Path)):
        return ""
    if field := read_optional_yaml(case.source.with_suffix(".yaml")).get("description"):
        return field.text()
    path = case.source.with_suffix(".desc")
    if path.is_file():
        return decode(read_limited(path, MB, "a description")).text
    return ""
