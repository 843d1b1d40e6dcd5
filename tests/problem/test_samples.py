import json
from pathlib import Path

import pytest

from harness.errors import UsageError
from harness.problem.discovery.samples import samples_for
from harness.problem.tools.cph import cph_file


def files(found):
    return [(str(case.source), case.answer and str(case.answer)) for case in found.cases]


@pytest.mark.parametrize(
    ("solution", "others", "own"),
    [
        ("a.cpp", "b.cpp b_1.in ab_1.in ab.py", "a_1.in a_2.in"),
        ("A.cpp", "b.cpp b1.in", "a1.in"),
        ("a.cpp", "b.cpp b_input0.txt", "a_input0.txt"),
        ("a.cpp", "b_1.in", "a_1.in"),
        ("a.cpp", "b_1.in", ""),
        ("a.cpp", "b.cpp b.in", ""),
        ("a.cpp", "b.cpp test/b/1.in", "test/a/1.in"),
        ("a.cpp", "b.cpp b/1.in", "a/1.in"),
        ("a.cpp", "b.cpp tests/sample-b-1.in", "tests/sample-a-1.in"),
        ("a.cpp", "b.cpp test/sample-1.in", "a_1.in"),
        ("c.cpp", "c2.cpp c2_1.in", "c_1.in"),
        ("1000.py", "10001_1.in 1001.in", "1000_1.in"),
        ("a_fast.cpp", "b.cpp b_1.in", "a_1.in"),
        ("sum_fast.py", "sum.py tree.py tree_1.in", "sum_1.in"),
        ("sum.py", "tree_1.in", "sum_1.in"),
        ("a.cpp", "a_brute.py gen.py a.py build/1.in", "test/edge.in test/sample-1.in"),
        ("sol.cpp", "sol2.cpp", "a.in b.in"),
        ("1.cpp", "", "1.in 2.in"),
        ("a.cpp", "test.cpp old/1.in", "test/max_n.in test/sample-1.in"),
        ("main.cpp", "", "tests/001_1.in tests/002_1.in"),
    ],
)
def test_a_solution_gets_only_its_own_problems_samples(lay, solution, others, own):
    lay(solution, others, own)
    assert [source for source, _ in files(samples_for(Path(solution)))] == own.split()


@pytest.mark.parametrize(
    ("solution", "others"),
    [
        ("a.cpp", "b.cpp test/sample-1.in"),
        ("1.cpp", "2.cpp test/sample-1.in"),
        ("abc300_a.py", "abc300_b.py in1.txt"),
        ("main.cpp", "a_1.in b_1.in"),
        ("knapsack.cpp", "twosum.cpp test/sample-1.in"),
    ],
)
def test_samples_that_could_be_another_problems_name_the_flag(lay, solution, others):
    lay(solution, others)
    with pytest.raises(UsageError, match="give --case"):
        samples_for(Path(solution))


def test_a_programs_own_output_file_is_not_taken_for_the_answer(lay):
    lay("sol.cpp input.txt output.txt")
    found = samples_for(Path("sol.cpp"))
    assert files(found) == [("input.txt", None)]
    assert "skipped output.txt" in found.warnings[0]


def test_cph_gives_samples_and_limits_after_the_folder_has_moved(lay):
    tests = [{"input": "1 2\n", "output": "3\n"}, {"input": "5", "output": ""}]
    body = {"url": "https://x.test/a", "timeLimit": 1500, "memoryLimit": 512, "tests": tests}
    lay("a.cpp b.cpp", {".cph/.a.cpp_0f.prob": json.dumps(body), ".cph/.b.cpp_0f.prob": "[1]"})
    found = samples_for(Path("a.cpp"))
    cases = [(case.source.data, case.answer and case.answer.data) for case in found.cases]
    assert cases == [(b"1 2\n", b"3\n"), (b"5", None)]
    statement = cph_file(Path("a.cpp")).statement
    assert (statement.time_limit, statement.memory_limit_mb) == (1.5, 512)
    assert (statement.url, found.files) == (body["url"], (Path(".cph/.a.cpp_0f.prob"),))
    with pytest.raises(UsageError, match=r"b\.cpp_0f\.prob: not a CPH file"):
        samples_for(Path("b.cpp"))
