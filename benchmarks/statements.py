"""How often the draft from a statement means the same as a spec written from that statement.

    python -m benchmarks.statements STATEMENTS [--specs FOLDER] [--list]

STATEMENTS has JUDGE/ID.md for each JUDGE/ID.spec. Two specs mean the same if each accepts what the
other generates.
"""

import argparse
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from harness import InvalidInput
from harness.commands.inputs import draft
from harness.errors import UsageError
from harness.inputs.spec import Spec, Tier, parse_spec

SPECS = Path(__file__).parent / "statements"
DOUBT = re.compile(r"# (not read:|guess)")

CASES = {Tier.TINY: 300, Tier.SMALL: 60, Tier.LARGE: 1}
"""Of each family."""
SIZES = {Tier.LARGE: 60}
"""Most large families are run for their shapes, which show at any size."""
SHORT_CASES_BYTES = 2_000_000
"""For a spec whose least case is long."""
FULL_SIZE_FAMILIES = ("largest", "most-tests")
"""These reach the bounds of sizes and sums. The family `edges` reaches those of values."""


class Outcome(Enum):
    RIGHT = "needs no edit"
    WRONG_AND_MARKED = "needs an edit and says so"
    WRONG_IN_SILENCE = "wrong without saying so"
    NO_DRAFT = "no draft"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    cpu_seconds: float
    """Of making the draft."""
    is_marked: bool = False
    refusal: str | None = None


def short_cases(spec: Spec) -> Iterator[tuple[str, bytes]]:
    """Each comes with its family's name. The families take turns, as the bytes may run out."""
    families = [family for family in spec.families() if family.is_offered]
    room = SHORT_CASES_BYTES
    for seed in range(max(CASES.values())):
        for family in families:
            is_used_up = family.count is not None and seed >= family.count
            if is_used_up or seed >= CASES[family.tier]:
                continue
            data = family.generate(seed, SIZES.get(family.tier))
            yield family.name, data
            room -= len(data)
            if room < 0:
                return


def full_size_cases(spec: Spec) -> Iterator[tuple[str, bytes]]:
    for family in spec.families():
        if family.name in FULL_SIZE_FAMILIES:
            yield family.name, family.generate(0)


def first_refusal(written: Spec, drafted: Spec) -> str | None:
    """Why one of them refuses a case of the other's. None if they mean the same."""
    if written.plain_form() == drafted.plain_form():
        return None
    directions = (("the draft", drafted, written), ("the spec", written, drafted))
    for cases in (short_cases, full_size_cases):
        for name, validator, generator in directions:
            for family, data in cases(generator):
                try:
                    validator.validate(data)
                except InvalidInput as error:
                    return f"{name} refuses a case of `{family}`: {error}"
    return None


def judge_draft(statement: Path, written: Spec) -> Result:
    start = time.process_time()
    try:
        text = draft.run([str(statement)], lambda warning: None).text
    except UsageError as error:
        return Result(Outcome.NO_DRAFT, time.process_time() - start, refusal=str(error))
    cpu_seconds = time.process_time() - start
    is_marked = DOUBT.search(text) is not None
    try:
        refusal = first_refusal(written, parse_spec(text, "the draft"))
    except UsageError as error:
        refusal = str(error)
    if refusal is None:
        outcome = Outcome.RIGHT
    elif is_marked:
        outcome = Outcome.WRONG_AND_MARKED
    else:
        outcome = Outcome.WRONG_IN_SILENCE
    return Result(outcome, cpu_seconds, is_marked, refusal)


def print_totals(judge: str, results: list[Result]) -> None:
    def print_row(title: str, count: int) -> None:
        print(f"  {title:28}{count:4}{count / len(results):8.1%}")

    print(f"{judge}: {len(results)} statements")
    outcomes = Counter(result.outcome for result in results)
    for outcome in Outcome:
        print_row(outcome.value, outcomes[outcome])
        if outcome is Outcome.RIGHT:
            unmarked = sum(each.outcome is outcome and not each.is_marked for each in results)
            print_row("  with nothing marked", unmarked)
    seconds = [result.cpu_seconds for result in results]
    print(f"  CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("statements", type=Path)
    parser.add_argument("--specs", type=Path, default=SPECS, help="the folder of JUDGE/ID.spec")
    parser.add_argument("--list", action="store_true", help="name the problems that fail")
    options = parser.parse_args()
    paths = sorted(options.specs.glob("*/*.spec"))
    if not paths:
        parser.error(f"{options.specs} has no JUDGE/ID.spec; name the folder above the judges'")
    results: dict[str, list[Result]] = {}
    for path in paths:
        judge = path.parent.name
        statement = options.statements / judge / f"{path.stem}.md"
        if not statement.is_file():
            parser.error(f"{statement} is missing; each spec needs its statement")
        result = judge_draft(statement, parse_spec(path.read_text(encoding="utf-8"), str(path)))
        results.setdefault(judge, []).append(result)
        if options.list and result.refusal:
            reason = result.refusal.splitlines()[0]
            print(f"{judge}/{path.stem}: {result.outcome.value}: {reason}", flush=True)
    for judge, of_judge in results.items():
        print_totals(judge, of_judge)


if __name__ == "__main__":
    main()
