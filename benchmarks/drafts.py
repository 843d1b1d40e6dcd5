"""How often a draft from all of a problem's samples but the last accepts the last.

    python -m benchmarks.drafts FOLDER

FOLDER has a folder for each problem, with its samples as ex_1.txt, ex_2.txt and so on.
"""

import argparse
import re
import statistics
import time
import zlib
from collections import Counter
from pathlib import Path

from harness import InvalidInput
from harness.errors import UsageError
from harness.inputs.draft.drafting import draft_spec
from harness.inputs.normalize import readings
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.validating.validator import Validator
from harness.problem.case_names import natural_order

PARTS = 3


def without_bounds(draft: str) -> str:
    """The draft with each guess made as wide as its kind of value allows."""
    for pattern, wide in (
        (r"^\S+ <= (\w+) <=? \S+ +# guess", r"-10^30 <= \1 <= 10^30"),
        (r"^(\w+) matches \[.*\](\{[a-z]\w*\}) +# guess", r"\1 matches \\S\2"),
        (r"^(\w+) matches .* +# guess", r"\1 matches \\S{1,1000000}"),
        (r"^(\w+) has .* +# guess", r"\1 has at most 18 decimals"),
    ):
        draft = re.sub(pattern, wide, draft, flags=re.MULTILINE)
    return draft


def accepts(text: str, sample: bytes) -> bool:
    """By the validator alone: without bounds, a spec is too large to generate from."""
    try:
        Validator(parse(text, Parsing()).model).read([*readings(sample)][-1].data)
    except InvalidInput:
        return False
    return True


def outcome(files: list[Path]) -> str:
    *known, last = files
    try:
        wide = without_bounds(draft_spec({file.name: file.read_bytes() for file in known}))
    except UsageError:
        return "no draft"
    if accepts(wide, last.read_bytes()):
        return "accepted"
    without_rules = wide.partition("# True of every sample")[0]
    return "broke a rule" if accepts(without_rules, last.read_bytes()) else "broke the layout"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", type=int, choices=range(PARTS), help="only this third of them")
    parser.add_argument("--list", action="store_true", help="name the problems that fail")
    options = parser.parse_args()
    outcomes: Counter[str] = Counter()
    seconds = []
    for problem in sorted(options.folder.iterdir()):
        files = sorted(problem.glob("ex_*.txt"), key=natural_order)
        if len(files) < 2 or options.part not in (None, zlib.crc32(problem.name.encode()) % PARTS):
            continue
        start = time.process_time()
        outcomes[result := outcome(files)] += 1
        seconds.append(time.process_time() - start)
        if options.list and result != "accepted":
            print(f"{problem.name}: {result}")
    for result, count in outcomes.most_common():
        print(f"{result:18}{count:6}{count / outcomes.total():8.1%}")
    print(f"CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main()
