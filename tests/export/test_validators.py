"""The exported validators rule as ours do, with no ojstress to import."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.commands.exporting.archive import write_folder
from harness.commands.exporting.python_imports import our_files
from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec

ROOT = Path(__file__).parents[2]
NO_SOLUTIONS = {
    "cases/sample.out": "3\n",
    "cases/big.out": "110\n",
    "solutions/sum.py": None,
}


@pytest.fixture
def bare(folder):
    """A problem with no solution to wait for."""

    def bare(manifest, files=None):
        manifest = {"problem.yaml": f"format: 1\njudge: none\n{manifest}"}
        return folder(files=NO_SOLUTIONS | manifest | (files or {}))

    return bare


def test_a_case_is_held_to_the_spec_the_hook_and_its_groups_rules(export, bare):
    files = {
        "검사/__init__.py": "",
        "검사/rules.py": (
            "from harness import InvalidInput\nfrom .banned import BANNED\n"
            "def validate(text):\n    print('noise')\n"
            "    if BANNED in text.split():\n        raise InvalidInput('unlucky', 1)\n"
            "    return text != '0 0\\n'\n"
            "def unused():\n    import numpy\n"
        ),
        "검사/banned.py": (
            "import pathlib\nBANNED = pathlib.Path(__file__).with_name('banned.txt').read_text()\n"
        ),
        "검사/banned.txt": "13",
    }
    manifest = (
        "spec: a b; 0 <= a, b <= 99\nvalidator: 검사.rules:validate\n"
        "groups: [{name: even, points: 1, cases: big, rules: a % 2 = 0}]\n"
    )
    package = export(bare(manifest, files))
    assert "imports numpy, which the judge may not have" in package.warnings
    (rules,) = package.yaml("data/secret/1-even/test_group.yaml")["input_validator_args"]
    inputs = ("2 2\n", "1 2\n", "2 100\n", "2\n", "2 13\n", "0 0\n")
    assert [package.validate(each).returncode for each in inputs] == [42, 42, 43, 43, 43, 43]
    assert [package.validate(each, rules).returncode for each in inputs[:3]] == [42, 43, 43]
    files = list((package.root / "input_validators/validator").iterdir())
    assert [path.name for path in files if path.is_dir() or not path.name.isascii()] == ["built"]
    assert "line 1: unlucky" in package.validate("2 13\n").stderr


@pytest.mark.needs("c")
def test_a_validator_program_takes_its_headers_along(export, bare, write):
    write("elsewhere/limits/most.h", "#pragma once\nstatic const int MOST = 60;\n")
    files = {
        "read.h": '#include "limits/most.h"\n#include <stdio.h>\n',
        "check.c": (
            '#include "read.h"\n#include <limits/most.h>\n'
            'int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || b > MOST; }\n'
        ),
    }
    package = export(bare("validator: check.c\ninclude: ../elsewhere\n", files))
    assert [package.validate(each).returncode for each in ("1 60\n", "1 61\n")] == [42, 43]


def test_a_validator_that_would_fail_on_the_judge_stops_the_export(ojstress, bare, tmp_path):
    hook = (
        "import pathlib\nLIMIT = pathlib.Path(__file__).with_name('lim' + 'it').read_text()\n"
        "def validate(text):\n    return len(text) < int(LIMIT)\n"
    )
    problem = bare("validator: rules:validate\n", {"rules.py": hook, "limit": "9"})
    said = ojstress("export", "out.zip", "--problem", problem, code=3).stderr
    assert "the exported input validator refuses the case sample: FileNotFoundError" in said
    assert not (tmp_path / "out.zip").exists()


def test_the_built_in_validator_needs_no_ojstress(export, bare, tmp_path):
    board = (ROOT / "cases/sample-1.in").read_text()
    shutil.copytree(ROOT / "snakes_and_ladders", tmp_path / "adder/snakes_and_ladders")
    files = {"cases/sample.in": board, "cases/big.in": board}
    package = export(bare("validator: snakes_and_ladders.validator:validate\n", files))
    assert package.validate(board).returncode == 42
    assert package.validate("1 1\n30 20\n50 40\n").returncode == 43


JUDGE_ALL = """
import json, sys
from harness import InvalidInput
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.validating.validator import Validator
import harness.judging.parts.conventions, harness.problem.comparison

def objection(validator, input):
    try:
        validator.read(input.encode())
    except InvalidInput as error:
        return error.rule

for text, at_face_value, inputs in json.load(sys.stdin):
    validator = Validator(parse(text, Parsing(at_face_value)).model)
    print(json.dumps([objection(validator, input) for input in inputs]))
"""


def objection(spec, input):
    try:
        spec.validate(input.encode())
    except InvalidInput as error:
        return error.rule
    return None


@pytest.mark.needs("pypy")
def test_every_form_of_spec_means_the_same_on_pypy(tmp_path):
    table = (ROOT / "tests/spec/forms.txt").read_text(encoding="utf-8")
    jobs, expected = [], []
    for text, details in re.findall(r"^([^#\s].*)\n((?:  .*\n)+)", table, re.MULTILINE):
        spec = parse_spec(text.replace("⏎", "\n"), "form")
        lists = re.findall(r"^  [+-] (.*)", details, re.MULTILINE)
        inputs = [each.replace("/", "\n") + "\n" for line in lists for each in line.split(" | ")]
        jobs.append((spec.text, spec.at_face_value, inputs))
        expected.append([objection(spec, input) for input in inputs])
    files = {"main.py": JUDGE_ALL.encode()}
    write_folder(tmp_path, files | our_files(files))
    said = subprocess.check_output(["pypy3", tmp_path / "main.py"], input=json.dumps(jobs).encode())
    assert len(expected) > 100
    assert list(map(json.loads, said.splitlines())) == expected


def test_tokens_are_compared_by_the_default_validator(export, bare):
    package = export(bare("tolerance: 0.001\ntime_limit: 0.5\nmemory_limit: 64\n"))
    assert not package.names("output_validator")
    assert package.yaml("data/secret/test_group.yaml")["output_validator_args"] == [
        "case_sensitive",
        *("float_absolute_tolerance", "0.001", "float_relative_tolerance", "0.001"),
    ]
    limits = package.yaml("problem.yaml")["limits"]
    assert (limits["time_limit"], limits["time_resolution"], limits["memory"]) == (0.5, 0.5, 64)
    assert "accepts any input" in package.warnings


def test_a_comparison_that_the_format_lacks_is_shipped(export, bare):
    package = export(bare("compare: lines\n", {"cases/big.out": "1 1\n0\n"}))
    assert package.check("secret/1-big", "1 1  \n0\n\n") == (42, {})
    code, files = package.check("secret/1-big", "1 1 0\n")
    assert (code, files) == (43, {"judgemessage.txt": "line 1: expected '1 1', got '1 1 0'"})


def test_a_checker_hook_refuses_with_its_reason_and_its_crash_is_no_verdict(export, bare):
    hook = "def check(input, got, want):\n    return 'low' if int(got) < int(want) else None\n"
    package = export(bare("checker: rule:check\n", {"rule.py": hook}))
    assert package.check("secret/1-big", "200\n") == (42, {})
    assert package.check("secret/1-big", "5\n") == (43, {"judgemessage.txt": "low"})
    assert package.check("secret/1-big", "junk\n")[0] not in (42, 43)


def test_a_checkers_points_become_a_share_of_what_the_answer_gets(export, bare):
    checker = (
        "import sys\ngot = int(open(sys.argv[2]).read())\n"
        "if got < 0:\n    sys.exit(3)\n"
        "print('points', got, file=sys.stderr)\nsys.exit(7)\n"
    )
    manifest = "checker: check.py\ngroups: [{name: all, points: 10, cases: big}]\n"
    package = export(bare(manifest, {"check.py": checker}))
    group = package.yaml("data/secret/1-all/test_group.yaml")
    assert group["score_aggregation"] == "min"
    case, arguments = "secret/1-all/1-big", group["output_validator_args"]
    code, files = package.check(case, "55\n", *arguments)
    assert (code, float(files["score_multiplier.txt"])) == (42, 0.5)
    assert package.check(case, "55\n")[0] == 43
    assert package.check(case, "110\n")[0] == 42
    assert package.check(case, "-1\n", *arguments)[0] not in (42, 43)
    assert package.check(case, "junk\n", *arguments)[0] not in (42, 43)


@pytest.mark.needs("pypy")
def test_a_newer_python_is_found_where_python3_is_pypy(export, bare, bare_python, tmp_path):
    validator = "match input().split():\n    case [_, _]: pass\n    case _: raise SystemExit(1)\n"
    package = export(bare("validator: check.py\n", {"check.py": validator}))
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "python3").symlink_to(shutil.which("pypy3"))
    (tools / "python3.14").symlink_to(bare_python / "python3")
    package.use_tools(tools)
    assert [package.validate(each).returncode for each in ("1 2\n", "1\n")] == [42, 43]
