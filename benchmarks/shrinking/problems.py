"""The benchmark's problems, written out as the files that a user would have."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent

_UNREPLAYABLE = "import random as _r; _r.getstate()\n"
"""A generator that looks at the state of `random` is never replayed."""


@dataclass(frozen=True)
class Problem:
    name: str
    about: str
    generator: str
    validator: str
    solution: str
    bug: list[str]
    witness: str
    why: str

    @property
    def least_tokens(self) -> int:
        return len(self.witness.split())

    def write(self, folder: Path) -> None:
        reader = (HERE / "reader.py").read_text()
        files = {
            "gen.py": self.generator,
            "opaque_gen.py": _UNREPLAYABLE + self.generator,
            "validator.py": f"{reader}{self.validator}expect_no_more()\n",
            "right.py": self.solution,
            "wrong.py": self.solution.replace(self.bug[0], self.bug[1]),
        }
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)


def load(path: Path) -> list[Problem]:
    return [Problem(name, **fields) for name, fields in yaml.safe_load(path.read_text()).items()]


def is_counterexample(folder: Path, input: str) -> bool:
    """Legal, and answered wrongly, in plain runs that owe nothing to ojstress."""
    validator, right, wrong = (
        subprocess.run(
            [sys.executable, "-I", folder / name], input=input, capture_output=True, text=True
        )
        for name in ("validator.py", "right.py", "wrong.py")
    )
    legal = validator.returncode == right.returncode == 0
    return legal and (wrong.returncode != 0 or wrong.stdout.split() != right.stdout.split())
