import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("one_worker")

STRATEGY = """
from hypothesis import strategies as st

arrays = st.lists(st.integers(-50, 1000), min_size=2, max_size=40).map(
    lambda a: f"{len(a)}\\n{' '.join(map(str, a))}\\n"
)
"""
READ = "input()\na = list(map(int, input().split()))\n"


@pytest.fixture
def demo(ojstress):
    ojstress("init", "demo")


@pytest.fixture
def run_pytest(tmp_path):
    def run_pytest(*words):
        unused = ("-p", "no:hypothesispytest", "-p", "no:xdist", "-p", "no:xdist.looponfail")
        command = [sys.executable, "-m", "pytest", "-v", *unused, "--ojstress-cases=5", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return run_pytest


def test_each_solution_is_a_test_whose_failure_shows_the_counterexample(
    run_pytest, demo, write, tmp_path
):
    write("demo/solutions/mine.py", READ + "print(max(a))\n")
    write(
        "demo/solutions/wrong/in_fact_right.py", (tmp_path / "demo/solutions/kadane.py").read_text()
    )
    report = run_pytest("--ojstress")
    for name in ("brute_force", "kadane", "wrong/allows_empty"):
        assert f"problem.yaml::solutions/{name}.py" in report
    assert "2 failed, 3 passed" in report
    assert "solutions/mine.py: wrong answer" in report


def test_a_problem_folder_is_collected_only_when_asked_for(run_pytest, demo):
    assert "no tests ran" in run_pytest()
    assert "3 tests collected" in run_pytest("demo/problem.yaml", "--collect-only")


def test_a_strategy_generates_cases_and_is_shrunk_through(ojstress, write):
    write("drawn.py", STRATEGY)
    write("problem.yaml", "format: 1\nreferences: right.py\ngenerators: drawn:arrays\n")
    write("right.py", READ + "print(max(a))\n")
    write("wrong.py", READ + "print(max(a) if len(a) < 5 else 0.5)\n")
    cases = [ojstress("gen", "--seed", 1, "--cases", 20).stdout for _ in range(2)]
    assert cases[0] == cases[1]
    assert len(set(cases[0].split("\n\n"))) > 10
    result = ojstress.result("stress", "wrong.py", "--seed", 1, code=1)
    assert result["counterexample"]["input"].split()[0] == "5"


def test_a_recipe_may_not_rest_on_the_version_of_hypothesis(ojstress, write):
    write("drawn.py", STRATEGY)
    write("problem.yaml", "format: 1\nreferences: right.py\ngenerators: drawn:arrays\n")
    write("right.py", READ + "print(max(a))\n")
    write("cases/recipe.yaml", "format: 1\ncases: [{name: a, family: arrays, seed: 1}]\n")
    assert "keep the input itself" in ojstress("corpus", "regen", code=2).stderr


@pytest.mark.parametrize(
    ("strategy", "code", "fix"),
    [
        ("arrays = st.lists(st.integers())", 3, "must be text, not list"),
        ("@st.composite\ndef arrays(draw):\n    return draw(st.text())", 2, "cases = arrays()"),
    ],
)
def test_a_strategy_that_gives_no_inputs_accuses_no_one(ojstress, write, strategy, code, fix):
    write("drawn.py", f"from hypothesis import strategies as st\n{strategy}\n")
    write("problem.yaml", "format: 1\nreferences: right.py\ngenerators: drawn:arrays\n")
    write("right.py", "print(0)\n")
    write("mine.py", READ + "print(0)\n")
    assert fix in ojstress("stress", "mine.py", "--cases", 5, code=code).stderr


@pytest.mark.parametrize(
    ("parts", "reason"), [("", "has no cases to run"), ("generators: same.py", "same")]
)
def test_a_solution_does_not_pass_on_no_cases_or_on_one_repeated(run_pytest, write, parts, reason):
    write("bare/problem.yaml", f"format: 1\nreferences: right.py\n{parts}\n")
    write("bare/right.py", "print(0)\n")
    write("bare/same.py", "print(1)\n")
    report = run_pytest("bare/problem.yaml")
    assert "1 failed" in report
    assert reason in report
