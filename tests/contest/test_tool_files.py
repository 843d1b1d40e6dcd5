"""The rules in the files of contestants' tools."""

import json
import shlex

import pytest

from harness.commands.contest import test as command
from harness.commands.stressing.request import Request
from harness.errors import UsageError
from harness.settings.limits import MB
from harness.settings.options import ProblemOptions

SUITE = """---
type: Batch
timelimit: 2s 500ms
match: {match}

cases:
  - name: sample1
    in: |
      1 2
    out: |
      {answer}

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
"""
CPH_CHECKER = """import sys
_, given, printed = sys.argv
assert int(open(printed).read()) == sum(map(int, open(given).read().split())), "wrong sum"
"""


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *paths, **options: command.plan(Request(paths, ProblemOptions(**options)))


@pytest.fixture
def verdict(plan, write):
    """verdict(output) is what a program that prints it gets on the samples."""

    def verdict(output, **options):
        write("a.py", f"print({output!r})")
        return (
            command.run_samples(plan("a.py", **options), lambda *_: None, print).results[0].verdict
        )

    return verdict


@pytest.fixture
def atcoder_tools(write):
    def atcoder_tools(answer="3", keys=None, **judge):
        problem = {"alphabet": "A", "contest": {"contest_id": "x"}}
        write("metadata.json", json.dumps({"problem": problem, "judge": judge, **(keys or {})}))
        write("a.py", ""), write("in_1.txt", "1 2\n"), write("out_1.txt", answer)

    return atcoder_tools


@pytest.mark.parametrize(
    ("error_type", "diff", "answer", "right", "wrong"),
    [
        ("absolute", 0.001, "100000.000", "100000.0009", "100050.0"),
        ("relative", 0.001, "0.01", "0.010009", "0.0105"),
        ("absolute_or_relative", 0.001, "0.01 100000", "0.0105 100050", "0.012 100000"),
        ("absolute", 2, "10", "12", "13"),
        ("absolute", 0, "1.5", "1.500", "1.5001"),
    ],
)
def test_atcoder_tools_kind_of_error(
    atcoder_tools, verdict, error_type, diff, answer, right, wrong
):
    atcoder_tools(answer, judge_type="decimal", error_type=error_type, diff=diff)
    assert (verdict(right), verdict(wrong)) == ("AC", "WA")


def test_atcoder_tools_other_judge_types(atcoder_tools, verdict, plan):
    atcoder_tools("3.0", judge_type="normal", diff=0.5)
    assert verdict("3.1") == "WA"
    atcoder_tools(judge_type="other")
    with pytest.raises(UsageError, match=r"judge_type is 'other'.*give --checker"):
        plan()
    assert verdict("3", compare="tokens") == "AC"
    atcoder_tools(judge_type="interactive")
    with pytest.raises(UsageError, match="is interactive"):
        plan()
    atcoder_tools(judge_type="decimal", error_type="absolut", diff=1)
    with pytest.raises(UsageError, match="did you mean 'absolute'"):
        plan()


def test_atcoder_tools_own_names_for_samples(atcoder_tools, write, plan):
    atcoder_tools(keys={"sample_in_pattern": "q*.txt", "sample_out_pattern": "r*.txt"})
    write("q7.txt", "1\n"), write("r7.txt", "1\n")
    assert [case.name for case in plan().samples] == ["q7", "in_1"]


@pytest.mark.parametrize(
    ("match", "answer", "right", "wrong"),
    [
        ("Lines", "1 2", "1 2", "1\n2"),
        ("Exact", "1 2", "1 2", "1 2 "),
        ("SplitWhitespace", "1 2", "1\n2", "12"),
        ("{Float: {relative_error: ~, absolute_error: 1e-3}}", "1000", "1000.0005", "1000.5"),
        ("{Float: {relative_error: 1e-3}}", "0.01", "0.010005", "0.0105"),
    ],
)
def test_cargo_competes_ways_to_match(write, verdict, match, answer, right, wrong):
    write("testcases/a.yml", SUITE.format(match=match, answer=answer))
    assert (verdict(right), verdict(wrong)) == ("AC", "WA")


@pytest.mark.parametrize("solution", ["src/bin/a.py", "a.py"])
def test_cargo_competes_package_gives_cases_limit_and_judge(write, adder, plan, solution):
    url = "https://atcoder.jp/contests/x/tasks/x_a"
    write(
        "Cargo.toml", f'[package.metadata.cargo-compete.bin]\nx-a = {{alias="a", problem="{url}"}}'
    )
    write("testcases/a.yml", SUITE.format(match="Lines", answer=3)), write("testcases/b.yml", "")
    write("testcases/a/in/mine.txt", "2 2\n"), write("testcases/a/out/mine.txt", "4\n")
    adder(solution)
    found = plan()
    assert [case.name for case in found.samples] == ["sample1", "a/mine"]
    assert (found.problem.judge, found.problem.limits.cpu_seconds) == ("atcoder", 2.5)
    assert found.warnings == ()


def test_what_is_not_honoured_in_a_suite_is_named(write, adder, plan):
    adder("a.py")
    suite = SUITE.format(match="Lines", answer=3) + "  - type: SystemTestCases\n"
    write("testcases/a.yml", suite.replace("cases:\n", "cases:\n  - {in: x, match: Exact}\n"))
    assert plan().warnings == (
        "skipped testcases/a.yml:7: a match or timelimit of its own is not honoured",
        "skipped testcases/a.yml:19: system test cases are not downloaded",
    )
    write("testcases/a.yml", SUITE.format(match="{Checker: {cmd: x, shell: Bash}}", answer=3))
    with pytest.raises(UsageError, match=r"shell command.*give --checker"):
        plan()


def test_a_spec_is_drafted_from_a_suite(ojstress, write, adder):
    adder("a.py"), write("testcases/a.yml", SUITE.format(match="Lines", answer=3))
    (drafting,) = (line for line in ojstress("test").stdout.splitlines() if "spec " in line)
    assert "wrote input.spec" in ojstress(*shlex.split(drafting)[1:]).stdout


def test_cphs_checker_gets_two_paths_and_is_no_solution(ojstress, write, adder, generator):
    body = {"tests": [{"input": "1 2", "output": ""}], "customCheckerPath": "judge.py"}
    write(".cph/.a.py_0.prob", json.dumps(body))
    adder("a.py", "b += a > 50"), write("judge.py", CPH_CHECKER)
    assert ojstress.result("test")["submission"] == "a.py"
    adder("brute.py"), generator()
    failure = ojstress.result("test", "--seed", 1, "-j", 1, "--no-shrink", code=1)["counterexample"]
    assert failure["difference"] == "AssertionError: wrong sum"
    write("judge.py", "import sys\nanswer = open(sys.argv[3])")
    assert "CHECKER INPUT OUTPUT" in ojstress("test", code=3).stderr


def test_cph_names_the_judges_files_and_its_own_limits_are_defaults(write, adder, plan):
    body = {"tests": [{"input": "1 2", "output": "3"}], "timeLimit": 3000, "memoryLimit": 1024}
    files = {"input": {"type": "file", "fileName": "sum.in"}}
    adder("a.py"), write(".cph/.a.py_0.prob", json.dumps(body | files))
    problem = plan().problem
    assert (problem.files.input, problem.limits.time_is_default) == ("sum.in", False)
    write(".cph/.a.py_0.prob", json.dumps(body | {"local": True}))
    limits = plan().problem.limits
    assert (limits.cpu_seconds, limits.memory_bytes, limits.time_is_default) == (3, 1024 * MB, True)
