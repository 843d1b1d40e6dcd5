"""`verify` and `corpus` on a problem whose groups have rules, and whose solutions state scores."""

import pytest

from harness.commands.verifying.stated_scores import score_check, scoring_runs
from harness.judging.jury.jury import open_jury
from harness.problem.loading import BUNDLED, load_folder

pytestmark = pytest.mark.usefixtures("one_worker")

SPEC = "spec: n; 1 <= n <= 1000\n"
MANIFEST = f"""format: 1
references: echo:answer
{SPEC}groups:
  - name: small
    points: 40
    cases: small-*
    rules: n <= 10
  - name: large
    points: 60
    cases: large-*
"""
CASES = {"small-1": 1, "small-2": 10, "large-1": 500, "large-2": 600, "large-3": 1000}
BROKEN = "small-9 breaks a rule of the group 'small' on its line 1: n <= 10, but n is 11"
ONLY_SMALL = "print(min(int(input()), 10))\n"


@pytest.fixture
def problem(write):
    """problem(cases, manifest) makes the test's folder a problem whose answer is its input."""

    def problem(cases=CASES, manifest=MANIFEST):
        write("echo.py", "def answer(text):\n    return text\n")
        write("problem.yaml", manifest)
        for name, n in cases.items():
            write(f"cases/{name}.in", f"{n}\n")
            write(f"cases/{name}.out", f"{n}\n")

    return problem


def recipe(cases):
    entries = (f'  - {{name: {name}, why: a test, input: "{n}\\n"}}\n' for name, n in cases.items())
    return "format: 1\ncases:\n" + "".join(entries)


def test_a_case_that_was_put_there_by_hand_is_held_to_its_rules(problem, write, ojstress):
    problem({**CASES, "small-9": 11})
    assert f"small-9.in: {BROKEN}" in ojstress("verify", code=1).stdout
    write("cases/recipe.yaml", recipe({}))
    assert f"small-9.in: {BROKEN}" in ojstress("corpus", "check", code=1).stdout


def test_a_case_of_the_recipe_is_held_to_its_rules(problem, write, ojstress, tmp_path):
    problem({})
    write("cases/recipe.yaml", recipe({"small-1": 1, "small-9": 11}))
    assert f"recipe.yaml:4: {BROKEN}" in ojstress("corpus", "regen", code=2).stderr
    assert not list(tmp_path.glob("cases/*.in"))
    assert BROKEN in ojstress("corpus", "check", code=1).stdout


def test_the_rules_narrow_a_spec_from_the_command_line(problem, ojstress):
    problem({**CASES, "small-9": 11}, MANIFEST.replace(SPEC, ""))
    assert "has rules" in ojstress("verify", code=2).stderr
    assert BROKEN in ojstress("verify", "--spec", "n; 1 <= n <= 1000", code=1).stdout


def test_add_takes_a_case_only_into_a_group_that_allows_it(problem, ojstress):
    problem({})

    def add(name, n, code=0):
        return ojstress("corpus", "add", "-", "--name", name, input=f"{n}\n", code=code)

    assert BROKEN in add("small-9", 11, code=1).stderr
    assert add("small-9", 10).stdout == "added small-9\n"
    assert add("small-8", 10).stdout == "the corpus has it already, as small-9\n"
    assert add("large-1", 10).stdout == "added large-1\n"


def test_add_checks_the_name_that_it_chooses_and_one_in_two_groups(problem, ojstress):
    problem({}, MANIFEST.replace("small-*", "'*-1'"))
    assert "found-1 breaks a rule" in ojstress("corpus", "add", "-", input="11\n", code=1).stderr
    refused = ojstress("corpus", "add", "-", "--name", "large-1", input="1\n", code=2)
    assert "would be in the groups 'small' and 'large'" in refused.stderr


def test_verify_fails_an_empty_group_and_warns_of_a_bound_not_reached(problem, ojstress):
    problem({"small-1": 7}, MANIFEST.replace("rules: n <= 10", "rules: n <= 109"))
    done = ojstress("verify", code=1)
    assert "the group 'large' has 60 points but no cases" in done.stdout
    assert "named 'large-*'; `ojstress corpus fill`" in done.stderr
    assert "allow n = 109, but its cases reach only 7" in done.stderr
    assert done.stderr.count("109 is read as it stands") == 1


@pytest.mark.parametrize("small_pattern", ["small-*", "[small-*, hardened-*]"])
def test_harden_puts_a_case_into_a_group_that_allows_it(problem, write, ojstress, small_pattern):
    problem({"small-1": 1, "large-1": 2}, MANIFEST.replace("small-*", small_pattern))
    write("solutions/partial.py", f"# score: 40\n{ONLY_SMALL}")
    out = ojstress("corpus", "harden", "--seed", 1, "--cases", 50).stdout
    assert "+ large-hardened-1 " in out
    assert "+ large-hardened-2 " in out
    assert "partial.py scores 40, as it states" in ojstress("verify").stdout


def test_harden_keeps_no_case_that_every_group_forbids(problem, write, ojstress, tmp_path):
    problem({"small-1": 1}, MANIFEST.partition("  - name: large")[0].replace("small-*", "'*'"))
    write("solutions/wrong/partial.py", ONLY_SMALL)
    out = ojstress("corpus", "harden", "--seed", 1, "--cases", 50, code=1).stdout
    assert "breaks the rules of each group" in out
    assert not list(tmp_path.glob("cases/*hardened*"))


def test_verify_says_by_group_how_a_score_differs(problem, write, ojstress):
    problem()
    write("solutions/partial.py", f"# score: 60\n{ONLY_SMALL}")
    told = "partial.py scores 40, but states 60: small 40/40, large 0/60 (WA on large-1)"
    assert told in ojstress("verify", code=1).stdout


def test_a_partial_solution_passes_a_bare_stress(problem, write, ojstress):
    problem()
    write("solutions/partial.py", f"# score: 40\n{ONLY_SMALL}")
    assert ojstress.json("stress", "--cases", 10)["results"][-1]["role"] == "known-wrong"


@pytest.mark.parametrize(
    ("setting", "score", "runs"), [("", 40, 1), ("    all_or_nothing: false\n", 80, 3)]
)
def test_the_rest_of_a_lost_group_is_not_run(problem, write, tmp_path, setting, score, runs):
    problem(manifest=MANIFEST + setting)
    write("solutions/partial.py", f"# score: {score}\nprint(input().replace('500', '0'))\n")
    loaded = load_folder(tmp_path)
    part = loaded.known_wrong[0].part
    with open_jury(loaded) as jury:
        result = scoring_runs(jury.built, [part], None, 1, lambda *_: None)[part]
    assert sum(case.origin.startswith("large") for case in result.cases) == runs
    assert score_check(loaded, result, score).passed


def test_the_example_is_sound(ojstress):
    out = ojstress("verify", "--problem", BUNDLED / "examples/subtasks").stdout
    assert "every_stretch.py scores 20, as it states" in out
