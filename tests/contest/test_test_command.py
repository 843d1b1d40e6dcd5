import json
import os
import shlex

import pytest

from harness.commands.contest import test as command
from harness.commands.stressing.request import Request
from harness.errors import UsageError
from harness.problem.loading import BUNDLED
from harness.settings.limits import MB
from harness.settings.options import ProblemOptions

FEW = ("--cases", 30, "--seed", 1, "-j", 1, "--no-shrink")
CPH = {
    "url": "https://atcoder.jp/contests/abc1/tasks/abc1_a",
    "timeLimit": 3000,
    "memoryLimit": 1024,
    "tests": [{"id": 1, "input": "1 2\n", "output": "3\n"}],
}
ATCODER_TOOLS = {
    "problem": {"alphabet": "A", "contest": {"contest_id": "abc1"}},
    "judge": {"judge_type": "decimal", "diff": 1e-6},
    "timeout_ms": 4000,
}


@pytest.fixture
def plan(tmp_path, monkeypatch):
    """plan(*paths, **problem options) is what `test` would do in the test's folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *paths, **options: command.plan(Request(paths, ProblemOptions(**options)))


@pytest.mark.parametrize(
    "files",
    [
        {"test/sample-1.in": "1 2\n", "test/sample-1.out": "3\n"},
        {"in1.txt": "1 2\n", "ans1.txt": "3\n"},
        {"in_1.txt": "1 2\n", "out_1.txt": "3\n", "metadata.json": json.dumps(ATCODER_TOOLS)},
        {"a_1.in": "1 2\n", "a_1.ans": "3\n"},
        {"a_input0.txt": "1 2\n", "a_output0.txt": "3\n"},
        {"input1.txt": "1 2\n", "output1.txt": "3\n"},
        {"in/1.txt": "1 2\n", "out/1.txt": "3\n"},
        {"tests/01": "1 2\n", "tests/01.a": "3\n"},
        {".cph/.a.py_0123abcd.prob": json.dumps(CPH)},
        {".testcases/a_input0.txt": "1 2\n", ".testcases/a_output0.txt": "3\n"},
        {".tests/1.in": "1 2\n", ".tests/1.out": "3\n"},
        {"a.in1": "1 2\n", "a.ans1": "3\n"},
        {"a.py:tests": json.dumps([{"test": "1 2\n", "correct_answers": ["3"]}])},
        {"testcases/a.yml": 'type: Batch\ncases: [{in: "1 2\\n", out: "3\\n"}]'},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_folder_from_each_tool_works_with_no_flags(plan, write, adder, files):
    for name, text in files.items():
        write(name, text)
    adder("a.py", "b += 1")
    report = command.run_samples(plan(), lambda *_: None, print)
    (result,) = report.results
    assert (result.counterexample.expected, result.counterexample.actual) == (b"3\n", b"4\n")
    assert (result.cases, report.warnings) == (1, ())


def test_the_samples_verdicts_come_before_the_reference_is_built(ojstress, write, adder, sample):
    adder("a.py"), sample(), write("brute.py", "print("), write("gen.py", "")
    done = ojstress("test", code=3)
    assert "✓ test/sample-1  AC" in done.stdout
    assert "brute.py does not compile" in done.stderr


def test_it_stresses_and_the_last_failure_outlasts_an_edit_of_the_reference(
    ojstress, adder, sample, generator
):
    adder("a.py", "a %= 50"), adder("brute.py"), sample(), generator()
    lines = ojstress("test", *FEW, "--time-limit", 3, code=1).stdout.splitlines()
    assert lines[0] == "a.py with 1 sample, brute.py, gen.py (3 s, 256 MB)"
    assert lines[-1] == "run it again: ojstress test a.py --time-limit 3"
    adder("brute.py", "'mended'")
    first_sample, failure = ojstress.result("test", *FEW, code=1)["case_results"]
    assert (first_sample["origin"], first_sample["verdict"]) == ("test/sample-1", "AC")
    assert (failure["origin"], failure["number"]) == ("remembered", 1)


def test_a_wrong_reference_accuses_nobody(ojstress, adder, sample, generator):
    adder("a.py"), adder("brute.py", "b *= 2"), sample(), generator()
    document = ojstress.json("test", *FEW, code=3)
    assert "the reference brute.py fails test/sample-1" in document["error"]


def test_a_sample_too_large_for_the_reference_is_no_obstacle(ojstress, adder, sample, generator):
    adder("a.py"), adder("brute.py", "while a > 99: pass"), generator()
    sample(input="1000 1\n", answer="1001\n")
    assert ojstress.result("test", *FEW, "--ref-time-limit", 0.5)["cases"] == 31


def test_a_sample_without_an_answer_gets_the_references_or_a_note(ojstress, write, adder):
    adder("a.py", "b += 1"), write("test/sample-1.in", "1 2\n")
    assert "had no answer" in ojstress.result("test")["notes"][-1]
    adder("brute.py")
    assert ojstress.result("test", code=1)["counterexample"]["expected"] == "3\n"


def test_with_only_samples_the_next_step_is_a_command_that_works(ojstress, adder, sample, plan):
    adder("a.py"), adder("b.py"), sample("a_1"), sample("b_1", "x\n")
    shown = ojstress("test", "a.py").stdout
    assert "add a_brute.py" in shown
    (drafting,) = (line for line in shown.splitlines() if "ojstress spec" in line)
    ojstress(*shlex.split(drafting)[1:])
    assert plan("a.py").taken.parts == ("a.spec",)
    assert plan("b.py").taken.parts == ()


def test_with_nothing_it_exits_2_and_never_means_the_built_in_problem(ojstress, adder, plan):
    adder("a.py")
    assert "found nothing to test it with" in ojstress.json("test", code=2)["error"]
    with pytest.raises(UsageError, match="found nothing"):
        plan(str(BUNDLED / "solutions/relaxation.py"))


def test_a_generator_alone_asks_for_a_reference_or_the_flag(adder, generator, plan):
    adder("a.py"), generator()
    with pytest.raises(UsageError, match=r"add brute\.py, or give --no-ref"):
        plan()
    assert plan(no_references=True).searches


def test_the_solution_edited_last_is_taken_and_never_a_part(adder, sample, plan):
    names = ("b.py", "a.py", "c.py", "a_brute.py", "gen.py", "template.py", ".a.py")
    for age, name in enumerate(reversed(names)):
        os.utime(adder(name), (0, 1000 - age))
    sample("c_1")
    assert plan().taken.solution.name == "c.py"


def test_from_a_contests_root_it_looks_into_each_problems_folder(adder, sample, plan):
    for time, folder in enumerate("ACB"):
        os.utime(adder(f"{folder}/main.py"), (0, time))
        sample(f"{folder}/test/1")
    assert [str(case.source) for case in plan().samples] == ["B/test/1.in"]
    assert str(plan("C").taken.solution) == "C/main.py"


def test_limits_and_judge_come_from_the_samples_source_and_flags_win(write, adder, plan):
    adder("a.py"), write(".cph/.a.py_0.prob", json.dumps(CPH))
    problem = plan().problem
    assert (problem.judge, problem.limits.cpu_seconds) == ("atcoder", 3)
    assert problem.limits.memory_bytes == 1024 * MB
    problem = plan(judge="Luogu", time_limit=1.0).problem
    assert (problem.judge, problem.limits.cpu_seconds) == ("luogu", 1)
    write("metadata.json", json.dumps(ATCODER_TOOLS))
    problem = plan().problem
    assert (problem.limits.cpu_seconds, problem.comparison.tolerance) == (4, 1e-6)


def test_an_allowance_is_given_only_for_a_judge_that_has_one(ojstress, write, adder, sample):
    adder("a.py"), sample()
    assert "of 2 s, 256 MB" in ojstress("test").stdout
    assert "of 8 s, 544 MB" in ojstress("judge", "a.py", "--case", "test").stdout
    assert "of 2 s" in ojstress("judge", "a.py", "--case", "test", "--judge", "atcoder").stdout
    write("statement.yaml", "format: 1\nurl: https://www.acmicpc.net/problem/1000\n")
    assert "of 8 s, 544 MB" in ojstress("test").stdout


def test_cphs_checker_is_found_after_its_folder_has_moved(write, adder, plan):
    adder("a.py")
    write(".cph/.a.py_0.prob", json.dumps(CPH | {"customCheckerPath": "C:\\old\\a_judge.py"}))
    with pytest.raises(UsageError, match="is gone; name it with --checker"):
        plan()
    write("a_judge.py", "")
    assert plan("a.py").taken.parts == ("a_judge.py",)


def test_an_interactive_problems_samples_are_not_run_as_tests(write, adder, sample, plan):
    adder("a.py"), sample(), write("statement.yaml", "format: 1\ninteractive: true\n")
    with pytest.raises(UsageError, match="is interactive"):
        plan()
    write("interactor.py", ""), write("gen.py", "")
    assert (plan().samples, plan().searches) == ((), True)


def test_a_problem_folder_is_used_for_a_solution_in_it(ojstress, plan):
    ojstress("init", "demo")
    result = ojstress.result("test", "demo/solutions/wrong/allows_empty.py", *FEW, code=1)
    assert [case["verdict"] for case in result["case_results"]] == ["AC", "WA"]
    assert str(plan("demo").taken.solution) == "demo/solutions/kadane.py"


def test_an_answer_that_an_editor_left_blank_accuses_no_one(ojstress, adder, sample):
    adder("a.py"), sample("a_1", answer="")
    assert "1 sample had no answer" in ojstress("test").stdout
    sample(answer="")
    ojstress("test", code=1)
