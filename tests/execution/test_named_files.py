"""A judge that uses files for input and output: each way of running a program provides them."""

from contextlib import closing

import pytest

from harness.errors import UsageError
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.results.verdict import verdict_of
from harness.settings.limits import MB, Limits
from harness.settings.named_files import NamedFiles

FILES = NamedFiles("sum.in", "sum.out")
LIMITS = Limits(10, 512 * MB, MB)
JAVA = """import java.io.*;
public class Main { public static void main(String[] a) throws IOException {
    int n = new java.util.Scanner(new File("sum.in")).nextInt();
    try (PrintWriter out = new PrintWriter("sum.out")) {
        out.println(2 * n);
        if (n == 0) System.exit(0);
    }
} }"""
# Each doubles a number. On 0 it makes a slip that leaves its output file empty, or missing.
DOUBLERS = {
    "freopen.c": """#include <stdio.h>
        int main(void) { int n; freopen("sum.in", "r", stdin); scanf("%d", &n);
        if (n) freopen("sum.out", "w", stdout); printf("%d\\n", 2 * n); }""",
    "streams.cpp": """#include <fstream>
        #include <cstdio>
        std::ifstream in("sum.in"); std::ofstream out("sum.out");
        int main() { int n; in >> n; std::puts("0"); if (n) out << 2 * n << "\\n"; }""",
    "a.py": "n = int(open('sum.in').read())\nprint(0)\n"
    "if n: open('sum.out', 'a').write(f'{2 * n}\\n')",
    "Main.java": JAVA,
    "a.js": "const fs = require('fs'), n = +fs.readFileSync('sum.in');"
    "if (n) fs.writeFileSync('sum.out', `${2 * n}\\n`); else console.log(0);",
    "a.rs": """fn main() {
        let n: i32 = std::fs::read_to_string("sum.in").unwrap().trim().parse().unwrap();
        if n > 0 { std::fs::write("sum.out", format!("{}\\n", 2 * n)).unwrap(); } }""",
}
NEEDS = {"c": "c", "cpp": "cpp", "py": "python", "java": "java", "js": "javascript", "rs": "rust"}


def runs_in_every_way(built, *inputs):
    """The runs on each of its warm servers, none of which may refuse, and then the cold ones."""
    jobs = [Job(input) for input in inputs]
    runnable = Runnable.prepare(built, LIMITS, warm=True)
    assert runnable.plans
    with closing(Runner(runnable)) as runner:
        for given_up in range(len(runnable.plans)):
            yield list(runner.quick(jobs))
            assert runner.fallbacks[given_up:] == []
            runner.fall_back("the test goes on to the next")
        yield [runner.cold(job) for job in jobs]


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.needs(NEEDS[name.split(".")[1]])) for name in DOUBLERS],
)
def test_the_output_is_what_the_file_holds_warm_or_cold(program, sandbox, name):
    built = program(name, DOUBLERS[name], sandbox, files=FILES)
    for runs in runs_in_every_way(built, b"1000\n", b"0\n", b"4\n"):
        assert [(run.status, run.stdout) for run in runs] == [(0, b"2000\n"), (0, b""), (0, b"8\n")]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (FILES, "print(input())"),
        (NamedFiles("sum.in"), "print(open('sum.in').read().strip())"),
        (NamedFiles(None, "sum.out"), "print(input(), file=open('sum.out', 'w'))"),
    ],
    ids=["neither", "input", "output"],
)
def test_the_standard_streams_serve_where_no_file_is_used(program, files, code):
    for (run,) in runs_in_every_way(program("a.py", code, files=files), b"7\n"):
        assert run.stdout == b"7\n"


def test_the_output_limit_holds_for_the_file(program):
    built = program("a.py", "open('sum.out', 'w').write('x' * (3 << 20))", files=FILES)
    assert {verdict_of(run, LIMITS) for (run,) in runs_in_every_way(built, b"")} == {"OLE"}


@pytest.mark.parametrize("making", ["mkfifo(", "mkdir(", "symlink('sum.in', "])
def test_only_a_regular_file_is_an_output(program, run_cold, making):
    built = program("a.py", f"import os\nos.{making}'sum.out')", files=FILES)
    assert run_cold(built, "7")[1].stdout == b""


@pytest.mark.needs("javascript")
def test_node_runs_cold_if_it_may_exit_before_it_has_written(program):
    code = "require('fs').writeFile('sum.out', '1', () => {}); process.exit()"
    assert Runnable.prepare(program("a.js", code, files=FILES), LIMITS, warm=True).why_cold


@pytest.mark.parametrize("names", [("../a.in", None), (None, "/tmp/a"), ("..", "a"), ("a", "a")])
def test_a_name_must_be_a_files_own(names):
    with pytest.raises(UsageError, match="file"):
        NamedFiles(*names)
