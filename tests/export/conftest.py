import os
import subprocess
import sys
import zipfile

import pytest
import yaml

SUM = "print(sum(map(int, input().split())))\n"


@pytest.fixture
def folder(write, tmp_path):
    """folder(more lines of problem.yaml, more files) is a problem: add two numbers."""

    def folder(manifest="", files=None, name="adder"):
        usual = {
            "problem.yaml": "format: 1\njudge: none\nreferences: solutions/sum.py\n" + manifest,
            "solutions/sum.py": SUM,
            "cases/sample.in": "1 2\n",
            "cases/big.in": "50 60\n",
        }
        for file, content in (usual | (files or {})).items():
            if content is not None:
                write(f"{name}/{file}", content)
        return tmp_path / name

    return folder


class Unpacked:
    """An exported package, whose programs run with no ojstress to import."""

    def __init__(self, archive, warnings, tools):
        self.warnings = warnings
        self.root = archive.with_suffix("")
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                os.chmod(zipped.extract(entry, archive.parent), entry.external_attr >> 16)
        self.use_tools(tools)

    def use_tools(self, folder):
        self._environment = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
        self._built = set()

    def names(self, pattern):
        return sorted(str(path.relative_to(self.root)) for path in self.root.glob(pattern))

    def yaml(self, name):
        return yaml.safe_load((self.root / name).read_bytes())

    def run(self, program, arguments, input):
        home = self.root / program
        if program not in self._built:
            subprocess.run(["./build"], cwd=home, env=self._environment, check=True)
            self._built.add(program)
        command = [home / "run", *arguments]
        return subprocess.run(
            command, input=input, env=self._environment, capture_output=True, text=True
        )

    def validate(self, input, *arguments):
        return self.run("input_validators/validator", arguments, input)

    def check(self, case, output, *arguments):
        """The output validator's exit code, and the files that it leaves."""
        feedback = self.root.with_name("feedback")
        feedback.mkdir(exist_ok=True)
        files = [f"{self.root}/data/{case}.{ending}" for ending in ("in", "ans")]
        run = self.run("output_validator", [*files, f"{feedback}/", *arguments], output)
        left = {path.name: path.read_text() for path in feedback.iterdir()}
        for name in left:
            (feedback / name).unlink()
        return run.returncode, left


@pytest.fixture(scope="session")
def bare_python(tmp_path_factory):
    """A folder with a `python3` that has only the standard library."""
    python = tmp_path_factory.mktemp("bin") / "python3"
    python.write_text(f'#!/bin/sh\nexec "{os.path.realpath(sys.executable)}" -S "$@"\n')
    python.chmod(0o755)
    assert subprocess.run([python, "-c", "import harness"], cwd="/", env={}).returncode
    return python.parent


@pytest.fixture
def export(ojstress, tmp_path, bare_python):
    """export(problem, flags...) is the package that it exports to."""

    def export(problem, *flags, name="out"):
        done = ojstress("export", f"{name}.zip", "--problem", problem, *flags)
        return Unpacked(tmp_path / f"{name}.zip", done.stderr, bare_python)

    return export
