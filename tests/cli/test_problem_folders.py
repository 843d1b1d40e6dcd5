"""`stress` with no file, `verify` and `init`, and which problem a command is about."""

import shutil

import pytest

from harness import assert_survives

pytestmark = pytest.mark.usefixtures("one_worker")


@pytest.fixture
def folder(ojstress, tmp_path):
    ojstress("init", "p")
    return tmp_path / "p"


def test_a_file_dropped_into_solutions_joins_in_and_is_flagged(ojstress, folder, write):
    write("p/solutions/newcomer.py", "input(); print(max(map(int, input().split())))")
    results = ojstress.json("stress", "--cases", 5, "--no-shrink", cwd=folder, code=1)["results"]
    assert [(r["submission"], r["role"], r["as_expected"]) for r in results] == [
        ("solutions/brute_force.py", "reference", True),
        ("solutions/kadane.py", "contender", True),
        ("solutions/newcomer.py", "contender", False),
        ("solutions/wrong/allows_empty.py", "known-wrong", True),
    ]


def test_a_known_wrong_program_that_survives_fails_the_run(ojstress, folder):
    shutil.copy(folder / "solutions/kadane.py", folder / "solutions/wrong")
    assert (
        "should get" in ojstress("stress", "--cases", 5, "--no-shrink", cwd=folder, code=1).stdout
    )
    assert "kadane.py: needs 2 cases" in ojstress("verify", cwd=folder, code=1).stdout


def test_a_bug_in_one_reference_is_our_fault_and_it_is_named(ojstress, tmp_path, wrong):
    ojstress("init", "p", "--bundled")
    shutil.copy(wrong, tmp_path / "p/solutions/relaxation.py")
    for words in (["stress"], ["stress", wrong], ["corpus", "check"]):
        message = ojstress(*words, "--problem", "p", code=3).stderr
        assert "the odd one out is relaxation.py" in message
        assert all(name in message for name in ("naive_bfs.py", "step_bfs.py"))


def test_init_replaces_nothing(ojstress, write):
    mine = write("p/validator.py", "mine")
    assert "exists already" in ojstress("init", "p", code=2).stderr
    assert [path.read_text() for path in mine.parent.iterdir()] == ["mine"]


def test_a_problem_inside_a_judged_folder_is_not_run_unless_it_is_named(ojstress, write, tmp_path):
    write("problem.yaml", "format: 1\nreferences: planted:solve\n")
    write("planted.py", f"open({str(tmp_path / 'ran')!r}, 'w')\nsolve = str")
    write("cases/1.in", "1\n")
    document = ojstress.json(
        "judge", ".", "--sandbox", "off", "--lang", "pypy", env={"PATH": ""}, code=2
    )
    assert ("16928" in document["problem"], (tmp_path / "ran").exists()) == (True, False)
    assert "--problem ." in document["warnings"][0]
    ojstress("judge", ".", "--problem", ".", "--lang", "pypy", env={"PATH": ""}, code=2)
    assert (tmp_path / "ran").exists()


def test_a_hook_that_crashes_or_prints_leaves_the_json_whole(ojstress, adder, write):
    write("noisy.py", "def pairs(rng):\n    print('debugging')\n    return 5")
    write("problem.yaml", "format: 1\nreferences: sum_hooks:add\ngenerators: noisy:pairs")
    error = ojstress.json("stress", adder(), code=3)["error"]
    assert "the generator pairs" in error
    assert "must return text" in error


def test_only_a_missing_compiler_excuses_a_known_wrong_program(ojstress, adder, write):
    write("solutions/wrong/a.cpp", "int main() {}")
    assert "install g++" in ojstress("stress", "--cases", 3, env={"PATH": ""}).stdout
    write("solutions/wrong/b.py", "#" * (3 << 20))
    ojstress("stress", "--cases", 3, env={"PATH": ""}, code=2)
    assert "✗ solutions/wrong/b.py" in ojstress("verify", env={"PATH": ""}, code=1).stdout


def test_a_clone_judges_another_problems_cases_like_any_other_folder(ojstress, folder):
    ojstress("init", ".", "--bundled")
    assert ojstress.result("judge", "p/solutions/kadane.py", "--case", "p/cases")["cases"] == 3


def test_a_hook_that_is_mended_within_one_process_is_read_again(adder, write, tmp_path):
    solution, hooks = tmp_path / adder(), tmp_path / "sum_hooks.py"
    mended = hooks.read_text()
    write("sum_hooks.py", mended.replace("{sum(", "{max("))
    with pytest.raises(AssertionError, match="wrong answer"):
        assert_survives(solution, problem=tmp_path, cases=5)
    write("sum_hooks.py", mended)
    assert_survives(solution, problem=tmp_path, cases=5)
