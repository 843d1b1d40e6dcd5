"""What an ICPC package says is honoured, or else named."""

import pytest

from harness.errors import UsageError
from harness.problem.packages import load_package

NEW = "problem_format_version: 2025-09\n"
LIMIT = "limits: {time_limit: 20}\n"
ECHO = "print(input())\n"
RULES = "submissions/submissions.yaml"


@pytest.fixture
def icpc(lay):
    def icpc(manifest, files):
        for n, group in enumerate(("a", "b", "c"), 1):
            lay({f"data/secret/{group}/1.{end}": f"{n}\n" for end in ("in", "ans")})
        return lay({"problem.yaml": manifest, "submissions/accepted/echo.py": ECHO}, files)

    return icpc


@pytest.mark.parametrize("flags", ["{name: NAME, flags: small}", "{NAME: [small]}"])
def test_arguments_go_to_the_validator_that_they_name(icpc, ojstress, flags):
    settings = f"input_validator_flags: {flags}"
    files = {
        "input_validators/limits.py": "import sys; exit(43 if 'small' in sys.argv else 42)",
        "data/secret/b/testdata.yaml": settings.replace("NAME", "limits"),
    }
    icpc(LIMIT, files)
    assert "✗ secret/b/1: limits.py says" in ojstress("verify", "-j", 1, code=1).stdout
    misspelt = icpc(LIMIT, {"data/secret/b/testdata.yaml": settings.replace("NAME", "limit")})
    with pytest.raises(UsageError, match=r"testdata.yaml:1: .* 'limit'; did you mean 'limits'"):
        load_package(misspelt)


def test_use_for_time_limit_upper_demands_a_time_out(icpc, ojstress):
    files = {"submissions/rejected/quick.py": "", RULES: "rejected/*: {use_for_time_limit: upper}"}
    icpc(NEW + LIMIT, files)
    assert "quick.py: no case gives TLE" in ojstress("verify", "-j", 1, code=1).stdout


@pytest.mark.parametrize(
    ("rules", "timed"),
    [
        ("rejected/x.py: {secret/b: {permitted: [AC]}}", {"echo.py": "abc", "x.py": "b"}),
        ("rejected: {secret/c: {use_for_time_limit: lower}}", {"echo.py": "abc", "x.py": "c"}),
        ("accepted/*: {secret/a: {use_for_time_limit: false}}", {"echo.py": "bc"}),
        ("accepted/*: {permitted: [AC]}\n'*/e*': {use_for_time_limit: false}", {"echo.py": "abc"}),
    ],
)
def test_a_solution_is_timed_on_the_cases_where_it_may_not_time_out(icpc, rules, timed):
    rule = load_package(icpc(NEW, {RULES: rules, "submissions/rejected/x.py": ""})).time_limit_rule
    expected = {name: {f"secret/{group}/1" for group in groups} for name, groups in timed.items()}
    assert {part.name: names for part, names in rule.solutions.items()} == expected


def test_a_slow_solutions_easy_group_sets_the_limit_and_is_still_checked(icpc, ojstress):
    slow = "import time\nn = input()\nwhile n == '1' or time.process_time() < 0.3: pass\n"
    files = {
        "submissions/time_limit_exceeded/slow.py": slow + "print(2)",
        RULES: "time_limit_exceeded/*: {'secret/{b,c}': {permitted: [AC]}}",
    }
    icpc(NEW + "limits: {time_resolution: 0.1}", files)
    report = ojstress("verify", code=1).stdout
    assert "which submissions/time_limit_exceeded/slow.py takes on secret/" in report
    assert "slow.py: WA on secret/c/1, where it may only get AC" in report


def test_names_that_the_format_ignores_are_left_out_and_named(icpc, ojstress):
    files = {
        "submissions/accepted/-draft.py": "",
        "submissions/accepted/folder/only.py": ECHO,
        "submissions/accepted/folder/main copy.py": "",
        "input_validators/old (2).py": "exit(43)",
        "data/secret/a/1 copy.in": "5\n",
        "data/secret/a/1 copy.ans": "6\n",
    }
    icpc(NEW + LIMIT, files)
    done = ojstress("verify", "-j", 1)
    assert "✓ submissions/accepted/folder/only.py: AC" in done.stdout
    assert "skipped data/secret/a/1 copy.in, submissions/accepted/-draft.py" in done.stderr


def test_constants_reach_included_files_and_a_solution_that_is_given_by_path(icpc, ojstress):
    files = {
        "include/python3/step.py": "STEP = {{step}}",
        "submissions/accepted/echo.py": "from step import STEP\n"
        "print(int(input()) + STEP - {{step}})",
    }
    icpc(NEW + LIMIT + "constants: {step: 5}", files)
    assert ojstress.result("judge", "submissions/accepted/echo.py")["verdict"] == "AC"


GROUP = "data/secret/a/test_group.yaml"
SCORING = NEW + "type: scoring"


@pytest.mark.parametrize(
    ("manifest", "files", "said"),
    [
        ("time_limit: 2", {}, "problem.yaml:1: time_limit is not a key"),
        ("limits: {validator_flags: case_sensitive}", {}, "validator_flags is not a key"),
        ("grading: {accept_score: 5}", {}, "accept_score is not a key"),
        ("limits: {code: 1}", {}, "`limits.code` is not honoured"),
        (NEW + "languages: [c]", {}, "`languages` is not honoured"),
        ("", {"domjudge-problem.ini": "special_compare='f'"}, "special_compare is not honoured"),
        (NEW, {GROUP: "output_validator_arg: [x]"}, "test_group.yaml:1: output_validator_arg is"),
        (NEW, {"data/secret/a/1.yaml": "max_score: 5"}, "1.yaml:1: max_score is not a key"),
        (NEW, {GROUP: "max_score: 5"}, "type is not `scoring`"),
        (NEW, {GROUP: "static_validation_score: 5"}, "no static validator is run"),
        (NEW, {"data/hidden/1.in": ""}, "skipped data/hidden"),
        (SCORING, {GROUP: "grader_flags: max"}, "grader_flags is not honoured"),
        (SCORING, {GROUP: ""}, "secret/a has no highest score"),
        (SCORING, {GROUP: "max_score: 5"}, "holds both cases and groups"),
        (SCORING, {GROUP: "require_pass: b"}, "requires b, which is no group"),
        ("type: scoring", {GROUP: "max_score: 5"}, "no key of the legacy format"),
        ("type: scoring", {GROUP: "grading: custom"}, "`grading: custom` is not honoured"),
        ("type: scoring", {GROUP: "grader_flags: minimum"}, "no flag 'minimum'"),
        ("type: scoring", {"data/testdata.yaml": "range: 0 100"}, "its cases earn 3"),
        (NEW, {RULES: "acepted/*: {permitted: [AC]}"}, "acepted/* matches no solution"),
        (NEW, {RULES: "accepted: {secret: {requried: [WA]}}"}, "requried is not a key"),
        (NEW, {RULES: "accepted: {secret: {score: 5}}"}, "echo.py: its score"),
        (NEW, {RULES: "accepted: {language: cobol}"}, "echo.py: its language cobol"),
        (NEW, {"submissions/loose.py": ""}, "loose.py: it is in no verdict's folder"),
    ],
)
def test_what_is_dropped_is_named(icpc, manifest, files, said):
    problem = load_package(icpc(manifest, files))
    assert said in "\n".join((*problem.warnings, *problem.unchecked))
