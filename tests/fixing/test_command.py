"""`--fix` on the command line."""

import json
import shutil
import signal
import subprocess
from itertools import takewhile

import pytest

from harness import assert_survives

WRONG = "n = int(input())\ntotal = 0\nfor i in range(1, n):\n    total += i\nprint(total)\n"
REFERENCE = "n = int(input())\nprint(n * (n + 1) // 2)\n"
SPEC = "n; 1 <= n <= 40"
STRESS = ("stress", "--ref", "brute.py", "--spec", "input.spec")
BRIEFLY = ("--no-shrink", "-j", 1)
IN_JAVASCRIPT = "console.log(0)\n"
"""No search is made for it, so a run with --fix is short."""
NO_SEARCH = "no search for a fix"


@pytest.fixture(autouse=True)
def sums(write):
    """Makes the test's folder a problem: the sum of the numbers from 1 to n."""
    write("brute.py", REFERENCE)
    write("input.spec", SPEC)


@pytest.fixture
def sample(write):
    write("1.in", "3\n")
    write("1.out", "6\n")


@pytest.fixture
def fixing_by_default(write, tmp_path, monkeypatch):
    write(".config/ojstress/defaults.yaml", "format: 1\nfix: true\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))


def test_without_the_flag_one_line_offers_it_and_no_parser_is_loaded(ojstress, write):
    write("a.py", WRONG)
    for command in (STRESS, ("test",)):
        run = ojstress(*command, "a.py", *BRIEFLY, code=1)
        lines = run.stdout.splitlines()
        assert "to search for an edit that mends it, add --fix" in lines
        assert lines[-1].startswith("run it again")
        assert run.stdout.count("--fix") == 1
    with ojstress.start("test", "a.py", "-j", 1, env={"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        imports = process.communicate()[1]
    assert "harness.commands.contest.test" in imports
    assert "tree_sitter" not in imports
    assert "harness.fixing" not in imports


@pytest.mark.usefixtures("sample", "fixing_by_default")
def test_judge_and_the_api_know_nothing_of_it(ojstress, write, tmp_path):
    solution = write("a.py", WRONG)
    judging = ("judge", "a.py", "--case", "1.in", "--ref", "brute.py")
    assert "unknown flag --fix" in ojstress(*judging, "--fix", code=2).stderr
    assert "fix" not in ojstress(*judging, code=1).stdout.replace(str(tmp_path), "")
    with pytest.raises(AssertionError, match="wrong answer") as failure:
        assert_survives(solution, ref=tmp_path / "brute.py", spec=SPEC)
    assert "--fix" not in str(failure.value)


@pytest.mark.needs("javascript")
@pytest.mark.usefixtures("fixing_by_default")
def test_the_default_is_named_only_when_it_made_a_difference(ojstress, write):
    write("a.js", IN_JAVASCRIPT)
    write("right.py", REFERENCE)
    shown = ojstress(*STRESS, *BRIEFLY, "a.js", code=1).stdout
    assert shown.index("fix true") < shown.index("wrong answer") < shown.index(NO_SEARCH)
    assert ojstress.json(*STRESS, *BRIEFLY, "a.js", "--fix", code=1)["defaults"] is None
    assert ojstress.json(*STRESS, *BRIEFLY, "right.py", "--cases", 5)["defaults"] is None
    overridden = ojstress.json(*STRESS, *BRIEFLY, "a.js", "--no-fix", code=1)
    assert overridden["defaults"] is None
    assert NO_SEARCH not in str(overridden)


def test_a_default_that_is_neither_true_nor_false_is_refused(ojstress, write, tmp_path):
    write("a.py", WRONG)
    write(".config/ojstress/defaults.yaml", "format: 1\nfix: always\n")
    run = ojstress("test", code=2, env={"XDG_CONFIG_HOME": str(tmp_path / ".config")})
    assert "defaults.yaml:2: fix cannot be 'always'" in run.stderr


@pytest.mark.usefixtures("sample")
def test_an_error_in_the_search_keeps_the_failure_and_its_exit_code(ojstress, write):
    write("a.py", WRONG)
    write("brute.py", "print(")  # The samples do not need it.
    result = ojstress.result("test", "a.py", "--fix", code=1)
    assert (result["verdict"], result["fix"]) == ("WA", None)
    assert result["notes"][-1].startswith(NO_SEARCH)
    assert "brute.py" in result["notes"][-1]


@pytest.mark.needs("javascript")
def test_a_missing_sandbox_is_warned_of_once_unless_it_was_turned_off(ojstress, write):
    write("a.js", IN_JAVASCRIPT)
    write("b.js", IN_JAVASCRIPT)
    words = (*STRESS, *BRIEFLY, "a.js", "b.js", "--fix")
    run = ojstress(*words, code=1, env={"OJSTRESS_PORTABLE": "1"})
    assert run.stderr.count("runs edited programs without one") == 1
    assert f"a.js: {NO_SEARCH}" in run.stdout
    assert f"b.js: {NO_SEARCH}" in run.stdout
    assert "sandbox" not in ojstress(*words, "--sandbox", "off", code=1).stderr


def test_an_interruption_keeps_the_failure_and_leaves_nothing(ojstress, write, running, tmp_path):
    write("a.py", WRONG)
    with ojstress.start(*STRESS, "a.py", "--fix", "--csv", "report.csv") as process:
        assert any(line.startswith("run it again") for line in process.stdout)
        assert not (tmp_path / "report.csv").exists()
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert errors.endswith("interrupted\n")
    assert "wrong answer" in (tmp_path / "report.csv").read_text(encoding="utf-8")
    assert not running(str(ojstress.scratch))
    assert not list(ojstress.scratch.iterdir())


def test_an_interruption_keeps_the_failure_in_json(ojstress, write):
    write("a.py", WRONG)
    words = (*STRESS, "a.py", "--fix", "--json")
    # The warning about the sandbox tells that the search is starting.
    with ojstress.start(*words, env={"OJSTRESS_PORTABLE": "1"}) as process:
        assert any("edited programs" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert report["results"][0]["counterexample"]["input"]


def test_the_fix_follows_the_failure_and_the_file_is_unchanged(ojstress, write, tmp_path):
    # A package with no generator proves a fix on its own tests, which is soon done.
    write("package/problem.yaml", "name: Sum\n")
    write("package/submissions/accepted/sum.py", REFERENCE)
    for name, n in (("sample/1", 3), ("secret/1", 1), ("secret/2", 40)):
        write(f"package/data/{name}.in", f"{n}\n")
        write(f"package/data/{name}.ans", f"{sum(range(n + 1))}\n")
    solution = write("a.py", WRONG)
    words = ("stress", "a.py", "--problem", "package", "--fix", "--html", "report.html")
    shown = ojstress(*words, code=1).stdout
    failure, _, fix = shown.partition("one edit mends it, and the result passes")
    assert "wrong answer" in failure
    assert [line[0] for line in fix.splitlines()[1:4]] == ["a", "-", "+"]
    assert "--fix" not in shown
    assert solution.read_text() == WRONG
    assert "Fix at a.py:" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@pytest.mark.usefixtures("sample")
def test_after_a_failed_sample_a_fix_is_held_to_the_whole_problem(ojstress, write):
    solution = write("a.py", WRONG.replace("\n", "\r\n"))
    fix = ojstress.result("test", "a.py", "--fix", "--cases", 0, code=1)["fix"]
    assert fix["cases"] > 30
    subprocess.run(["patch", solution], input=fix["diff"].encode(), check=True)
    ojstress("test", "a.py", "--cases", 100)


@pytest.mark.needs("javascript")
@pytest.mark.usefixtures("sample")
def test_under_watch_the_search_follows_the_failure(ojstress, write):
    write("a.js", IN_JAVASCRIPT)
    with ojstress.start("test", "a.js", "--watch", "--fix", stderr=subprocess.STDOUT) as process:
        shown = "".join(takewhile(lambda line: "watching for" not in line, process.stdout))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=120)
    assert shown.index("wrong answer") < shown.index(NO_SEARCH)
