"""Run `python -m benchmarks.worst_cases --help` from the repository's root."""

import argparse
import json
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

import yaml

HERE = Path(__file__).parent
BLOW_UPS = ("jump_end_unchecked.cpp", "marked_on_pop.cpp")
EXAMPLES = yaml.safe_load((HERE / "examples.yaml").read_text())
_UNIFORM = ("--family", "uniform", "--no-corpus")


class Subject(NamedTuple):
    """A program to test, the flags that describe its problem, and whether it should pass."""

    name: str
    words: tuple[str, ...]
    is_fast: bool


def source(example: Mapping[str, Any], change: str, folder: Path) -> str:
    """The path of the example's program, with its `edit` or its `mend` made."""
    text = (HERE / "programs" / example["program"]).read_text()
    if change in example:
        old, new = example[change]
        if old not in text:
            raise ValueError(f"{example['program']} lacks {old!r}")
        text = text.replace(old, new)
    path: Path = folder / f"{'fast' if change == 'mend' else 'slow'}_{example['program']}"
    path.write_text(text)
    return str(path)


def subjects(folder: Path) -> Iterator[Subject]:
    for name, example in EXAMPLES.items():
        (own := folder / name).mkdir()
        (own / "input.spec").write_text(example["spec"])
        fast = source(EXAMPLES[example.get("twin", name)], "mend", own)
        flags = ("--spec", str(own / "input.spec"), "--ref", fast, "--time-limit", "1")
        yield Subject(name, (source(example, "edit", own), *flags), False)
        if "mend" in example:
            yield Subject(f"{name}-twin", (fast, *flags), True)
    for name in BLOW_UPS:
        program = HERE.parents[1] / "solutions" / "wrong" / name
        yield Subject(f"16928-{program.stem}", (str(program), *_UNIFORM), False)
    yield Subject("16928-twin", (str(HERE.parent / "programs" / "bfs.cpp"), *_UNIFORM), True)


def attempt(subject: Subject, seed: int, jobs: int | None, folder: Path) -> dict[str, Any]:
    ojstress = str(Path(sysconfig.get_path("scripts"), "ojstress"))
    command = [ojstress, "stress", *subject.words, "--fresh", "--json", f"--seed={seed}"]
    began = time.monotonic()
    done = subprocess.run(
        command + [f"-j{jobs}"] * bool(jobs), cwd=folder, capture_output=True, text=True
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{subject.name}: exit {done.returncode}: {done.stderr or done.stdout}")
    (result,) = json.loads(done.stdout)["results"]
    seconds = round(time.monotonic() - began, 2)
    return {"name": subject.name, "seed": seed, "verdict": result["verdict"], "seconds": seconds}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.worst_cases")
    parser.add_argument(
        "only", nargs="*", default=["*"], help="names or patterns, such as 'quick*'"
    )
    parser.add_argument("--seeds", type=int, default=1, help="how many to try on each slow program")
    parser.add_argument("--twin-seeds", type=int, default=1, help="a pass takes longer")
    parser.add_argument("--log", type=Path, help="keep each run here, and skip those already in it")
    parser.add_argument("-j", "--jobs", type=int)
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        log = options.log or folder / "log"
        log.touch()
        runs = {(r["name"], r["seed"]): r for r in map(json.loads, log.read_text().splitlines())}
        print("| program | as expected | median s | longest s |\n|---|---|---|---|")
        for subject in subjects(folder):
            if not any(fnmatch(subject.name, pattern) for pattern in options.only):
                continue
            seeds = range(1, 1 + (options.twin_seeds if subject.is_fast else options.seeds))
            for seed in (seed for seed in seeds if (subject.name, seed) not in runs):
                runs[subject.name, seed] = run = attempt(subject, seed, options.jobs, folder)
                with log.open("a") as file:
                    print(json.dumps(run), file=file)
            if own := [runs[subject.name, seed] for seed in seeds]:
                missed |= not print_row(subject, own)
    return missed


def print_row(subject: Subject, runs: list[dict[str, Any]]) -> bool:
    """False if it misses the target: 9 in 10 for an example, and every run for the rest."""
    expected = ("AC",) if subject.is_fast else ("TLE", "MLE")
    good = sum(run["verdict"] in expected for run in runs)
    seconds = [run["seconds"] for run in runs]
    median = statistics.median(seconds)
    print(
        f"| {subject.name} | {good} of {len(runs)} | {median:.1f} | {max(seconds):.1f} |",
        flush=True,
    )
    spare = 0 if subject.is_fast or subject.name not in EXAMPLES else len(runs) // 10
    return good + spare >= len(runs)


if __name__ == "__main__":
    raise SystemExit(main())
