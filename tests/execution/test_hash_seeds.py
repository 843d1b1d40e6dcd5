"""Python programs whose output depends on PYTHONHASHSEED."""

import os
import re
import subprocess
import sys
from contextlib import closing

import pytest

from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.hash_order import may_depend_on_hash_seed
from harness.execution.languages import language_named
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.execution.source import read_source
from harness.settings.limits import MB, Limits

SPEC = "n; a[n]; 1 <= n <= 30; 1 <= a <= 99"
SUM = "input()\nprint(sum(map(int, input().split())))\n"
# Wrong under one seed in six, and then only if a number is over 90.
FIRST_OF_A_SET = """input()
a = list(map(int, input().split()))
first, *_ = {"mon", "tue", "wed", "thu", "fri", "sat"}
print(sum(a) + (first == "wed" and max(a) > 90))
"""
STRESS = ("stress", "sol.py", "--ref", "ref.py", "--spec", SPEC, "--family", "small*")


@pytest.mark.parametrize(
    ("code", "depends"),
    [
        ("d = {'a': 1}\nfor k, v in d.items(): print(f'{k} {v}', sorted(d.keys()))", False),
        ("seen = set()\nseen.add('a')\nif seen: print('a' in seen, len(seen))", False),
        ("print(sorted(set(input()), reverse=True), input() in {'a', 'b'})", False),
        ("for c in set(input()): print(c)", True),
        ("seen = {c for c in input()}\nprint(seen.pop())", True),
        ("seen = set(input())\nsame = seen\nprint(*same)", True),
        ("print(max(set(input().split()), key=len))", True),
        ("import collections\nnext_to = collections.defaultdict(set)", True),
        ("d = {'a': 1}\nprint(*(d.keys() & d.keys()))", True),
        ("print(hash(input()) % 2)", True),
        ("import networkx", True),
    ],
)
def test_only_a_program_that_may_show_the_order_of_a_set_gets_many_seeds(program, code, depends):
    assert may_depend_on_hash_seed(program("sol.py", code)) is depends


@pytest.mark.parametrize(
    "language", ["python", pytest.param("pypy", marks=pytest.mark.needs("pypy"))]
)
@pytest.mark.parametrize("server", ["restorer", "forker"])
def test_a_job_has_its_seed_warm_as_it_has_cold(write, tmp_path, language, server):
    code = "import sys\nprint(hash('a'), sys.argv[1:])\n" + "eval('0')\n" * (server == "forker")
    source = read_source(write("sol.py", code), language_named(language))
    built = build(source, BuildOptions(), Builder(tmp_path, None))
    assert may_depend_on_hash_seed(built)
    jobs = [Job(b"", ("word",), seed) for seed in (5, 5, 6, 5)]
    with closing(Runner(Runnable.prepare(built, Limits(5, 256 * MB), warm=True))) as runner:
        warm = [run.stdout for run in runner.quick(jobs)]
        assert warm == [runner.cold(job).stdout for job in jobs]
        assert not runner.fallbacks
    assert warm[0] == warm[3] != warm[2]
    assert warm[0].endswith(b" ['word']\n")


def test_a_failure_under_some_seeds_is_caught_warm_and_can_be_repeated(ojstress, write):
    solution, _ = write("sol.py", FIRST_OF_A_SET), write("ref.py", SUM)
    alone, together = (
        ojstress.result(*STRESS, "--cases", 900, "--seed", 1, "--fresh", "-j", jobs, code=1)
        for jobs in (1, 2)
    )
    example = alone["counterexample"]
    assert (alone["warm"], example["failed_runs"]) == (True, example["runs"])
    assert alone["cases"] == together["cases"]
    assert example["facts"][0] == together["counterexample"]["facts"][0]

    def output_with(seed):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        command = [sys.executable, solution]
        return subprocess.check_output(command, input=example["input"], env=environment, text=True)

    failing, passing = re.findall(r"PYTHONHASHSEED=(\d+)", example["facts"][0])
    assert (output_with(failing), output_with(passing)) == (example["actual"], example["expected"])
    for seed in (2, 3):
        ojstress(*STRESS, "--cases", 1, "--seed", seed, "--no-shrink", "-j", 1, code=1)


def test_a_failure_under_all_seeds_is_not_blamed_on_one(ojstress, write):
    write("sol.py", FIRST_OF_A_SET.replace('first == "wed" and ', "")), write("ref.py", SUM)
    assert "PYTHONHASHSEED" not in ojstress(*STRESS, "--seed", 1, "-j", 1, code=1).stdout


def test_any_order_that_the_checker_takes_is_right(ojstress, write):
    for name in ("sol.py", "ref.py"):
        write(name, "input()\nprint(*set(input().split()))\n")
    write(
        "check.py",
        "import sys\noutput, answer = (sorted(open(f).read().split()) for f in sys.argv[2:4])\n"
        "sys.exit(output != answer)\n",
    )
    result = ojstress.result(*STRESS, "--checker", "check.py", "--cases", 70, "--seed", 1, "-j", 1)
    assert (result["verdict"], result["warm"]) == ("AC", True)
