"""Counts the near misses of known mistakes that are wrongly given a name.

A near miss is a known mistake that is made with only some jumps, or beside a second bug. Each is
a real program, and is tested by the real command. One that is the same as a known mistake on
20,000 generated boards is left out.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from generators.families import FAMILIES
from harness.rng import Rng
from harness.system.folders import scratch_folder
from snakes_and_ladders.mistakes import MISTAKES

_PROGRAM = """
def solve(text):
    numbers = list(map(int, text.split()))
    pairs = list(zip(numbers[2::2], numbers[3::2]))
    n, m = numbers[:2]
    forced, optional = {{}}, {{}}
    for place, (a, b) in enumerate(pairs):
        ladder, place = a < b, place if place < n else place - n
        if {lost}:
            continue
        if not ({kind} and {only}):
            forced[a] = b
        elif {treatment!r} == "optional":
            optional[a] = b
        elif {treatment!r} == "wall":
            forced[a] = 1
    cells, seen, rolls = {{1}}, {{1}}, 0
    while cells and 100 not in cells:
        landed = {{to for cell in cells for to in range(cell + 1, min(cell + 6, 100) + 1)}}
        cells = {{forced.get(c, c) for c in landed}} | {{optional.get(c, 1) for c in landed}}
        cells -= seen
        seen |= cells
        rolls += 1
    return f"{{rolls if cells else -1}}\\n"

if __name__ == "__main__":
    print(solve(open(0).read()), end="")
"""
_BASES = (
    ("ladder", "optional"),
    ("not ladder", "optional"),
    ("True", "optional"),
    ("not ladder", "ignored"),
    ("not ladder", "wall"),
)
_EXCEPTIONS = (
    *("abs(a - b) <= 2", "abs(a - b) == 6", "abs(a - b) > 60", "a < 8", "a > 90", "b > 94"),
    *("a % 10 == 0", "b % 10 == 1", "place >= 12", "place == 3", "n == m", "n + m > 25"),
    *("(a - 1) // 10 == (b - 1) // 10", "a % 10 == b % 10", "40 <= a < 45"),
)
_BOARDS = 20_000


def near_misses() -> Iterator[tuple[str, str]]:
    for kind, treatment in _BASES:
        for exception in _EXCEPTIONS:
            for how, only, lost in (
                ("but not if", f"not ({exception})", "False"),
                ("and a jump is lost if", "True", exception),
            ):
                text = _PROGRAM.format(kind=kind, treatment=treatment, only=only, lost=lost)
                yield f"{treatment} if {kind}, {how} {exception}", text


def differs(source: str, name: str) -> bool:
    scope: dict[str, object] = {"__name__": "near_miss"}
    exec(source, scope)
    solve, (mistake,) = scope["solve"], [each for each in MISTAKES if each.id == name]
    assert callable(solve)
    boards = (FAMILIES[seed % len(FAMILIES)].generate(Rng(seed)) for seed in range(_BOARDS))
    return any(mistake.solve(board) not in (None, solve(board)) for board in boards)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.near_misses", description=__doc__)
    parser.add_argument("--ojstress", default=Path(sys.executable).with_name("ojstress"))
    programs = list(near_misses())
    with scratch_folder() as folder:
        for number, (_, source) in enumerate(programs):
            (folder / f"{number}.py").write_text(source)
        command = [parser.parse_args().ojstress, "stress", ".", "--no-shrink", "--json", "--seed=1"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
    misnamed = 0
    for result in json.loads(done.stdout)["results"]:
        about, source = programs[int(Path(result["submission"]).stem)]
        if result["diagnosis"] and differs(source, name := result["diagnosis"]["id"]):
            print(f"{about}: named {name}")
            misnamed += 1
    print(f"{misnamed} of {len(programs)} near misses were misnamed")
    return int(misnamed > 0)


if __name__ == "__main__":
    sys.exit(main())
