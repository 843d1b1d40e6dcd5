"""Measure the generators by mutation. Exits 1 if a target is missed."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.mutation.catching import Finding, findings
from benchmarks.mutation.survivors import reason_for
from harness.problem.loading import load_folder

_ROOT = Path(__file__).parents[2]
_SMALLEST_DEFAULT_RUN = 5000


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the case stream")
    parser.add_argument("--cases", type=int, default=_SMALLEST_DEFAULT_RUN, help="to generate")
    parser.add_argument("--groups", default="*", help="a pattern, such as 'mutants*'")
    args = parser.parse_args()

    print(f"{'ours':>10} {'uniform':>10}  corpus  subject")
    found = []
    for each in findings(load_folder(_ROOT), args.seed, args.cases, args.groups):
        found.append(each)
        corpus = "yes" if each.by_corpus else "no"
        print(f"{each.ours!s:>10} {each.uniform!s:>10}  {corpus:6}  {each.group}: {each.name}")
    _print_summary(found)
    return _report_survivors(found)


def _print_summary(found: Sequence[Finding]) -> None:
    groups = defaultdict(list)
    for each in found:
        groups[each.group].append(each)
    print("\n| group | subjects | equivalent | default run | generated alone | uniform boards |")
    print("|---|--:|--:|--:|--:|--:|")
    for group, members in groups.items():
        counts = (
            len(members),
            sum(not each.caught and reason_for(each.name) is not None for each in members),
            sum(each.caught for each in members),
            sum(each.ours.caught > 0 for each in members),
            sum(each.uniform.caught > 0 for each in members),
        )
        print(f"| {group} | {' | '.join(map(str, counts))} |")


def _report_survivors(found: Sequence[Finding]) -> int:
    survivors = [each for each in found if not each.caught]
    print(f"\n{len(survivors)} survivors")
    for each in survivors:
        print(f"{each.group}: {each.name}\n    {reason_for(each.name) or 'NOT EXPLAINED'}")
    refuted = [each for each in found if each.caught and reason_for(each.name)]
    for each in refuted:
        print(f"{each.group}: {each.name}\n    CAUGHT, although it is listed as equivalent")
    return int(bool(refuted) or any(reason_for(each.name) is None for each in survivors))


if __name__ == "__main__":
    sys.exit(main())
