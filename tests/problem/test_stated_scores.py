"""The score that a solution states for itself, in a comment or in submissions.yaml."""

import pytest

from harness.problem.loading import load_folder

MANIFEST = "format: 1\nreferences: solutions/ref.py\n"
GROUPS = "groups: [{name: all, points: 10, cases: '*'}]\n"


@pytest.fixture
def load(lay):
    def load(name, header, groups=GROUPS):
        files = {"problem.yaml": MANIFEST + groups, "solutions/ref.py": "", "cases/1.in": "1\n"}
        return load_folder(lay(files, {f"solutions/{name}": f"{header}\n"}))

    return load


@pytest.mark.parametrize(
    ("name", "header", "score"),
    [
        ("a.py", "# score: 40", 40),
        ("a.cpp", "/* score: 33.33% */", 33.33),
        ("wrong/A.java", "// expect: TLE\n// score: 0", 0),
    ],
)
def test_a_solution_that_states_less_than_100_is_known_wrong(load, name, header, score):
    problem = load(name, header)
    (wrong,) = problem.known_wrong
    assert problem.expected_scores == {wrong.part.path: score}
    assert not (problem.accepted or problem.warnings)


@pytest.mark.parametrize("header", ["// score: best so far", "// score:", "// score: 100"])
def test_another_comment_leaves_a_contender_as_it_was(load, header):
    problem = load("a.cpp", header)
    assert problem.accepted
    assert not (problem.known_wrong or problem.warnings)


@pytest.mark.parametrize(
    ("name", "header", "groups", "told"),
    [
        ("a.py", "# score: 140", GROUPS, "write one number from 0 to 100"),
        ("a.py", "# score: 2 for each hit", GROUPS, "write one number from 0 to 100"),
        ("a.py", "# score: 40", "", "no group of cases carries points"),
        ("ref.py", "# score: 40", GROUPS, "a reference must be right"),
    ],
)
def test_a_score_that_cannot_be_used_is_only_a_warning(load, name, header, groups, told):
    problem = load(name, header, groups)
    (warning,) = problem.warnings
    assert f"{name}:1: `{header[2:]}` is ignored" in warning
    assert told in warning
    assert not (problem.known_wrong or problem.expected_scores)


@pytest.mark.parametrize(
    ("score", "code", "told"),
    [
        ("30", 0, "earns 30 of 50 points, as submissions.yaml states"),
        ("[20, 35]", 0, "earns 30 of 50 points, as submissions.yaml states"),
        ("20", 1, "but submissions.yaml states 20: secret/a 0/20 (WA on secret/a/1)"),
    ],
)
def test_verify_checks_a_packages_score_in_its_own_points(lay, ojstress, score, code, told):
    manifest = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 20}\n"
    lay({"problem.yaml": manifest, "data/secret/test_group.yaml": "max_score: 50"})
    for group, points, input in (("a", 20, "1\n"), ("b", 30, "2\n")):
        folder = f"data/secret/{group}"
        lay({f"{folder}/test_group.yaml": f"max_score: {points}"})
        lay({f"{folder}/1.in": input, f"{folder}/1.ans": input})
    lay(
        {
            "submissions/accepted/echo.py": "print(input())",
            "submissions/partially_accepted/two.py": "print(2)",
            "submissions/submissions.yaml": f"partially_accepted/two.py: {{score: {score}}}",
        }
    )
    out = ojstress("verify", code=code).stdout
    assert told in out
    assert "its score" not in out
