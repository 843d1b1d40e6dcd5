"""What earlier releases offered and stored. The files in their folders must stay as they are.

release-0.1 is of commit 0456781, and spec-release of ef41f37.
"""

import csv
import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

import harness
from harness.inputs.spec import parse_spec

RELEASE = Path(__file__).with_name("release-0.1")
SPEC_RELEASE = Path(__file__).with_name("spec-release")
INTERFACES = [json.loads((each / "interface.json").read_text()) for each in (RELEASE, SPEC_RELEASE)]
WRONG = "solutions/wrong/from_zero.py"


@pytest.fixture
def problem(tmp_path):
    shutil.copytree(RELEASE / "problem", tmp_path, dirs_exist_ok=True)
    return tmp_path.resolve()


def fields(value, prefix=""):
    if isinstance(value, list):
        return {field for item in value for field in fields(item, prefix)}
    items = value.items() if isinstance(value, dict) else ()
    return {
        field for key, item in items for field in (prefix + key, *fields(item, f"{prefix}{key}."))
    }


def test_the_public_names_remain():
    assert all(set(each["names"]) <= set(harness.__all__) for each in INTERFACES)
    assert all(hasattr(harness, name) for name in harness.__all__)


@pytest.mark.parametrize("command", INTERFACES[-1]["flags"])
def test_each_command_keeps_its_flags(ojstress, command):
    offered = re.findall(r"(?:^  |, )(--?[\w-]+)", ojstress(command, "--help").stdout, re.MULTILINE)
    for interface in INTERFACES:
        assert set(interface["flags"].get(command, "").split()) <= set(offered)


def test_the_reports_keep_their_fields_and_columns(ojstress, problem):
    failed = ojstress.json("stress", WRONG, "--csv", "report.csv", code=1)
    passed = ojstress.json("stress", "solutions/right.py", "--cases", 5)
    assert (failed["format"], failed["results"][0]["diagnosis"]["id"]) == (1, "starts-at-0")
    with (problem / "report.csv").open(encoding="utf-8-sig") as file:
        columns = next(csv.reader(file))
    for interface in INTERFACES:
        assert set(interface["json"]) <= fields([failed, passed])
        assert columns[: len(interface["csv"])] == interface["csv"]


def test_a_problem_folder_is_sound_and_its_recipe_makes_the_same_corpus(ojstress, problem):
    assert "the problem is sound" in ojstress("verify").stdout
    ojstress("corpus", "regen", "--out", "again")
    stored = {path.name: path.read_bytes() for path in (problem / "cases").iterdir()}
    del stored["recipe.yaml"]
    assert {path.name: path.read_bytes() for path in (problem / "again").iterdir()} == stored


def test_a_saved_failure_is_found_and_tried_first(ojstress, problem):
    parts = [f"folder:{problem}".encode(), bytes(problem / WRONG)]
    key = hashlib.sha256(b"".join(b"%d:%s" % (len(part), part) for part in parts)).hexdigest()
    cache = problem / ".cache"
    shutil.copytree(RELEASE / "failures-v1", cache / "ojstress/failures-v1" / key[:12])
    result = ojstress.result("stress", WRONG, code=1, env={"XDG_CACHE_HOME": str(cache)})
    (saved,) = (RELEASE / "failures-v1").iterdir()
    assert result["case_results"][0]["origin"] == "remembered"
    assert result["counterexample"]["input"] == saved.read_text()


def test_stored_specs_take_the_inputs_that_they_took_and_keep_their_families():
    for stored in json.loads((SPEC_RELEASE / "specs.json").read_text(encoding="utf-8")):
        spec = parse_spec(stored["spec"], "stored")
        assert set(stored["families"].split()) <= {family.name for family in spec.families()}
        for input in stored["inputs"]:
            spec.validate(input.encode())


def test_a_stored_statement_and_stored_defaults_still_apply(ojstress, tmp_path):
    shutil.copytree(SPEC_RELEASE / "contest", tmp_path, dirs_exist_ok=True)
    settings = {"XDG_CONFIG_HOME": str(SPEC_RELEASE / "config")}
    shown = ojstress("test", "mean.py", "--cases", 20, env=settings).stdout
    assert "(Codeforces, 3 s, 300 MB)" in shown
    assert "passed 21 cases" in shown
    words = ("stress", "mean.py", "--ref", "brute.py", "--spec", "input.spec", "--cases", 5)
    assert "judge atcoder" in ojstress.json(*words, env=settings)["defaults"]["settings"]


def test_stored_specs_refuse_the_inputs_that_they_refused():
    for stored in json.loads((SPEC_RELEASE / "meanings.json").read_text(encoding="utf-8")):
        spec = parse_spec(stored["spec"], "stored")
        for input in stored.get("accepted", ()):
            spec.validate(input.encode())
        for input in stored["refused"]:
            with pytest.raises(harness.InvalidInput):
                spec.validate(input.encode())


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [("files", 0, "(Kattis, 2 s, 256 MB)"), ("interactive", 2, "the problem is interactive")],
)
def test_the_other_keys_of_a_stored_statement_still_apply(ojstress, tmp_path, name, code, said):
    shutil.copytree(SPEC_RELEASE / "contest", tmp_path, dirs_exist_ok=True)
    shutil.copy(SPEC_RELEASE / f"statements/{name}.yaml", tmp_path / "statement.yaml")
    (tmp_path / "mean.py").write_text("open('mean.in'); print(1.5004, file=open('mean.out', 'w'))")
    run = ojstress("test", "mean.py", "--no-ref", "--cases", 0, code=code)
    assert said in run.stdout + run.stderr
