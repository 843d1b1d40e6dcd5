"""What release 0.1 offered and stored. Its own code wrote the files in release-0.1: keep them."""

import csv
import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

import harness

RELEASE = Path(__file__).with_name("release-0.1")
INTERFACE = json.loads((RELEASE / "interface.json").read_text())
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
    assert set(INTERFACE["names"]) <= set(harness.__all__)
    assert all(hasattr(harness, name) for name in harness.__all__)


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_each_command_keeps_its_flags(ojstress, command):
    offered = re.findall(r"(?:^  |, )(--?[\w-]+)", ojstress(command, "--help").stdout, re.MULTILINE)
    assert set(INTERFACE["flags"][command].split()) <= set(offered)


def test_the_reports_keep_their_fields_and_columns(ojstress, problem):
    failed = ojstress.json("stress", WRONG, "--csv", "report.csv", code=1)
    passed = ojstress.json("stress", "solutions/right.py", "--cases", 5)
    assert set(INTERFACE["json"]) <= fields([failed, passed])
    assert (failed["format"], failed["results"][0]["diagnosis"]["id"]) == (1, "starts-at-0")
    with (problem / "report.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.reader(file))[: len(INTERFACE["csv"])] == INTERFACE["csv"]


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
