"""The score of a program that is right on some cases of a package, as its format defines it."""

from pathlib import Path

import pytest

from harness.commands.scoring.marks import marks_for
from harness.problem.packages import load_package
from harness.results.stress import CaseResult
from harness.results.verdict import Verdict

NEW = "problem_format_version: 2025-09\nlimits: {time_limit: 20}\n"
LEGACY = "type: scoring\nlimits: {time_limit: 20}\n"
ECHO = "print(input())\n"
# A case's input is what the program will print. A number is accepted, with so many points.
SCORER = """import sys
{talk}
said = input()
if not said.isdigit():
    sys.exit(43)
with open(sys.argv[3] + "score.txt", "w") as file:
    file.write(str(int(said) * int(*sys.argv[4:] or [1])))
sys.exit(42)
"""
CHECKER = {"output_validator/v.py": SCORER.format(talk="")}
TALK = "print(open(sys.argv[1]).read(), end='', flush=True)"
INTERACTOR = {"output_validator/v.py": SCORER.format(talk=TALK)}


@pytest.fixture
def package(lay):
    """package(problem.yaml, {folder: (its settings, its inputs)}) has the answer 1 to each case."""

    def package(manifest, folders, files=None):
        name = "test_group.yaml" if "2025-09" in manifest else "testdata.yaml"
        lay({"problem.yaml": manifest, "submissions/accepted/one.py": "print(1)", "sol.py": ECHO})
        for folder, (settings, inputs) in folders.items():
            if settings is not None:
                lay({f"data/{folder}/{name}": "{" + settings + "}"})
            for number, input in enumerate(inputs.split()):
                case = f"data/{folder}/{number}"
                lay({f"{case}.in": f"{input}\n", f"{case}.ans": "1\n"})
        lay(files or {})

    return package


def marked(ojstress, code):
    return ojstress.result("judge", "sol.py", "--problem", ".", "--keep-going", code=code)


def score_of_echo():
    """The package's score for a program that is right just where the input is the answer."""
    problem, judged = load_package(Path()), []
    for number, case in enumerate(problem.corpus):
        verdict = Verdict.AC if case.source.read_text() == case.answer.read_text() else Verdict.WA
        judged.append(CaseResult(number, case.name, verdict, 0, 0))
    return marks_for(judged, problem.corpus, problem.groups).score


@pytest.mark.parametrize(
    ("secret", "first", "second", "score"),
    [
        ("", "max_score: 30", "max_score: 70", 30),
        ("", "max_score: 30", "max_score: 70, score_aggregation: sum", 65),
        ("score_aggregation: min", "max_score: 100", "max_score: 100", 0),
        ("score_aggregation: pass-fail", "max_score: 50", "max_score: 50", 0),
        ("require_pass: sample", "max_score: 30", "max_score: 70", 0),
        ("", "max_score: 30, require_pass: [sample]", "max_score: 70, score_aggregation: sum", 35),
    ],
)
def test_every_level_aggregates(package, secret, first, second, score):
    folders = {"secret": (secret, ""), "secret/a": (first, "1"), "secret/b": (second, "1 x")}
    package(NEW + "type: scoring", {"sample": (None, "x"), **folders})
    assert score_of_echo() == score


def test_a_group_that_is_not_run_fails_those_that_require_it(package, ojstress):
    folders = {
        "secret/a": ("max_score: 10", "x"),
        "secret/b": ("max_score: 20, require_pass: secret/a", "1"),
        "secret/c": ("max_score: 30, require_pass: secret/b", "1"),
        "secret/d": ("max_score: 40", "1"),
    }
    package(NEW + "type: scoring", folders)
    assert marked(ojstress, 1)["score"] == 40


@pytest.mark.parametrize(("kind", "files"), [("", CHECKER), (", interactive", INTERACTOR)])
def test_score_txt_is_the_cases_score_with_its_groups_arguments(package, ojstress, kind, files):
    folders = {
        "secret/a": ("max_score: 40, score_aggregation: min", "4 9"),
        "secret/b": ("max_score: 60, score_aggregation: sum, output_validator_args: [2]", "4 9"),
    }
    partial = {"submissions/partially_accepted/echo.py": ECHO}
    package(NEW + f"type: [scoring{kind}]", folders, files | partial)
    result = marked(ojstress, 0)
    assert [group["earned"] for group in result["groups"]] == [4, 26]
    assert "✓ submissions/partially_accepted/echo.py: AC" in ojstress("verify").stdout


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("score_aggregation: min", "worth at most 100"),
        ("score_aggregation: pass-fail", "pass-fail"),
    ],
)
def test_points_that_a_case_cannot_have_are_the_checkers_fault(package, ojstress, settings, said):
    package(NEW + "type: scoring", {"secret": (settings, "101")}, CHECKER)
    assert said in ojstress("judge", "sol.py", "--problem", ".", code=3).stderr


GOES_ON = "on_reject: continue, grader_flags: "


@pytest.mark.parametrize(
    ("top", "secret", "group", "score"),
    [
        (GOES_ON + "ignore_sample", GOES_ON + "accept_if_any_accepted", "min", 75),
        (GOES_ON + "ignore_sample", GOES_ON + "always_accept max", "min", 100),
        (GOES_ON + "ignore_sample", GOES_ON + "always_accept min", "min", 0),
        (GOES_ON + "ignore_sample", GOES_ON + "always_accept", "avg always_accept", 87.5),
        (GOES_ON + "ignore_sample", "on_reject: break, grader_flags: always_accept", "min", 0),
        (GOES_ON + "ignore_sample", GOES_ON + "worst_error", "min", 0),
        ("grader_flags: ignore_sample", GOES_ON + "always_accept", "min", 0),
        (GOES_ON + "always_accept", GOES_ON + "always_accept", "min", 60),
    ],
)
def test_the_default_grader_runs_in_every_folder(package, top, secret, group, score):
    folders = {
        ".": (top, ""),
        "sample": (None, "x"),
        "secret": (secret, ""),
        "secret/a": (GOES_ON + group, "x 1"),
        "secret/b": ("grader_flags: min, accept_score: 3", "1"),
    }
    package(LEGACY, folders)
    assert score_of_echo() == score


@pytest.mark.parametrize(
    "line", ["validation: custom score", "problem_format_version: 2023-07-draft"]
)
def test_a_legacy_score_is_measured_against_the_range(package, ojstress, line):
    points = "range: 0 50, accept_score: 1, reject_score: 2, "
    folders = {".": (points + GOES_ON + "always_accept", "")}
    package(LEGACY + line, folders | {"secret": (None, "7 x 11")}, CHECKER)
    assert marked(ojstress, 1)["score"] == 40


def test_polygons_groups_depend_on_each_other(lay, ojstress):
    xml = """<problem><judging><testset name="tests">
    <time-limit>15000</time-limit><memory-limit>536870912</memory-limit><tests>
    <test group="a" points="10"/><test group="a" points="20"/>
    <test group="b" points="30"/><test group="c" points="40"/></tests><groups>
    <group name="b"><dependencies><dependency group="a"/></dependencies></group>
    </groups></testset></judging></problem>"""
    for number, input in enumerate("x111", 1):
        lay({f"tests/0{number}": input, f"tests/0{number}.a": "1"})
    lay({"problem.xml": xml, "sol.py": ECHO})
    assert marked(ojstress, 1)["score"] == 60
