"""Doubts: the warnings that come with a pass, about undefined behaviour or a thin search."""

from collections.abc import Iterator, Sequence

from harness.judging.cases.case import Case
from harness.judging.evaluation.undefined_behaviour import Finding
from harness.judging.parts.refusals import who_refuses
from harness.results.stress import Doubt
from harness.stress.search import Search
from harness.text import clipped, counted

_MOST_FINDINGS = 3
"""How many sanitizer findings are reported."""
_SHOWN_BYTES = 300
"""The longest input that is shown with a finding."""
_SOURCE_WIDTH = 80
"""How many characters of the source line are shown."""
_FEW_ANSWERS_SHARE = 1 / 10
"""It is a doubt if the references answered no more than this share of the generated cases."""
_FEW_CASES = 50
"""It is a doubt if a default run got through fewer generated cases."""
_NAMED_FAMILIES = 3
"""How many of the untried families a doubt names."""


def doubts_from_findings(found: Sequence[tuple[Finding, Case]], source: str) -> list[Doubt]:
    """Returns a doubt for each line with a sanitizer finding, on its shortest input.

    Overruns come first, as they are never intended.
    """

    def input_length(pair: tuple[Finding, Case]) -> int:
        _, case = pair
        return len(case.input)

    def rank(pair: tuple[Finding, Case]) -> tuple[bool, bool]:
        finding, case = pair
        # An overflow that no answer has checked matters more than one that did no harm.
        return not finding.is_overrun, case.answer is not None

    by_line: dict[tuple[int | None, bool], tuple[Finding, Case]] = {}
    for finding, case in sorted(found, key=input_length):
        by_line.setdefault((finding.line, finding.is_overrun), (finding, case))
    ranked = sorted(by_line.values(), key=rank)
    return [_from_finding(*pair, source.split("\n")) for pair in ranked[:_MOST_FINDINGS]]


def doubts_about_reach(search: Search) -> Iterator[Doubt]:
    """Yields doubts about what the search left out: too few cases, answers or large families."""
    if search.stream.generators and not search.stats.generated and search.clock.has_deadline:
        yield Doubt("time ran out before any generated case was made and answered; raise --time")
        return
    if text := _few_answers(search) or _few_cases(search):
        yield Doubt(text)
    if text := _unmeasured_families(search):
        yield Doubt(text)


def _from_finding(finding: Finding, case: Case, lines: Sequence[str]) -> Doubt:
    if finding.is_overrun:
        meaning = "It touches memory that is not its own, which may crash on the judge."
    elif case.answer is None:
        meaning = (
            "No answer was known for this input, so the output may be wrong. "
            "If the number is meant to wrap, as in a hash, that is usually harmless."
        )
    else:
        meaning = (
            "The output was still right. If the number is meant to wrap, as in a hash, "
            "that is usually harmless, and an unsigned type makes it safe."
        )

    source_line = None
    if finding.line is not None and finding.line <= len(lines):
        source_line = clipped(lines[finding.line - 1].strip().expandtabs(1), _SOURCE_WIDTH)
    input = case.input if len(case.input) <= _SHOWN_BYTES else None
    return Doubt(str(finding), source_line, meaning, case.origin, input)


def _few_answers(search: Search) -> str | None:
    """Returns a doubt's text if the references answered almost no generated case."""
    problem, stats = search.problem, search.stats
    if problem.interactor or not (problem.references and stats.reach.unanswered):
        return None
    answered = max(0, stats.streamed_compared - len(search.stream.fixed))
    generated = stats.generated - stats.reach.dropped.total()
    if answered > _FEW_ANSWERS_SHARE * generated or not generated:
        return None
    return (
        f"the reference answered only {answered:,} of {counted(generated, 'generated case')} in "
        "time, so a wrong answer could go unseen; use a faster reference or smaller cases, or "
        "raise both --ref-time-limit and --time"
    )


def _few_cases(search: Search) -> str | None:
    """Returns a doubt's text if a default run had time for only a few generated cases.

    Under `--time` or `--cases`, the user has chosen how few there are to be.
    """
    total = search.stats.total - len(search.stream.fixed)
    if not (search.budget.is_default and search.stream.generators) or total >= _FEW_CASES:
        return None
    return (
        f"only {counted(total, 'generated case')} fitted in the time, as the programs are slow on "
        "each; --time 60 gives them more"
    )


def _unmeasured_families(search: Search) -> str | None:
    """Returns a doubt's text if large families were all refused, or were left out for time."""
    large, families = search.stats.large, search.stream.large
    if large.tried and not large.has_full_size:
        remedy = "add a --completer, or a generator of large legal cases with --gen"
        if search.problem.completer:
            remedy = f"`ojstress gen {min(large.tried)}` with the same flags shows why"
        return (
            f"{who_refuses(search.problem)} refused every large case at full size, so its speed "
            f"there is unknown; {remedy}"
        )

    if search.budget.cases is not None:
        return None  # The user has chosen how few cases there are to be.
    if families and not (large.tried or large.trends_run or large.passes):
        return "time ran out before any large case was run; --time 60 gives them more"

    covered = large.tried | {trend.recipe.family for trend in large.trends if trend.is_measured}
    left_out = [family.name for family in families if family.name not in covered]
    if not left_out:
        return None
    names = ", ".join(left_out[:_NAMED_FAMILIES])
    if len(left_out) > _NAMED_FAMILIES:
        names += ", …"
    return (
        f"time ran out before {len(left_out)} of the {len(families)} large families were run or "
        f"measured ({names}); --time 60 gives them more"
    )
