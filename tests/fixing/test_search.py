"""The search for a fix, with proofs of a few cases in place of a default search."""

from dataclasses import replace

import pytest

from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.fixing import search
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.loading import overridden
from harness.problem.model import FixedCase, Problem
from harness.settings.budget import SearchBudget
from harness.settings.options import ProblemOptions
from harness.stress.session import Session

SUM = "n = int(input())\nprint(n * (n + 1) // 2)\n"
ARRAY = "n; a[n]; 1 <= n <= 8; 0 <= a <= 20"
READ_ARRAY = "n = int(input())\na = list(map(int, input().split()))\n"


def quietly(*_):
    pass


@pytest.fixture
def fix(write, sandbox, monkeypatch):
    """fix(name, source, reference, spec, failing) searches for a fix, from that failing input.

    Each search of a proof has `cases` cases. `judge` may add to the time limit of one second.
    """
    # Each search here ends at a fix or at the last edit. A busy machine must not end it sooner.
    monkeypatch.setattr(search, "PYTHON_SECONDS", 60)
    monkeypatch.setattr(search, "COMPILED_SECONDS", 120)

    def fix(
        name,
        source,
        reference,
        spec,
        failing,
        language=None,
        cases=40,
        judge=DEFAULT_JUDGE,
        reference_seconds=None,
    ):
        references = (write("ref.py", reference),) if reference else ()
        options = ProblemOptions(references=references, no_references=not reference, spec=spec)
        options = replace(options, time_limit=1, reference_time_limit=reference_seconds)
        problem = overridden(Problem("test", "test"), replace(options, judge="none"))
        building = BuildOptions(judge=judge)
        submission = Submission(write(name, source), name, language=language, options=building)
        stream = Stream((), selected(problem.generators), seed=1)
        proving = RunOptions(stream, SearchBudget(cases=cases), sandbox)
        given = Stream(remembered=(FixedCase("given", write("given.in", failing)),))
        with open_jury(problem) as jury:
            session = Session(
                submission, replace(proving, stream=given, fresh=True, shrinks=False), jury, None
            )
            session.run(0, quietly)
            example = session.result.counterexample
            found = search.find_fix(submission, example, proving, jury, 1, quietly)
        assert submission.path.read_text() == source
        return found

    return fix


def added(found):
    lines = found.fix.diff.splitlines()[2:]
    return [line[1:].strip() for line in lines if line.startswith("+")]


@pytest.mark.needs("java")
def test_java(fix):
    source = """\
public class Main {
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt(), total = 0;
        for (int i = 1; i < n; i++) total += i;
        System.out.println(total);
    }
}
"""
    found = fix("Main.java", source, SUM, "n; 1 <= n <= 40", "1\n")
    assert added(found) == ["for (int i = 1; i <= n; i++) total += i;"]
    assert (found.fix.line, found.fix.cases > 0) == (4, True)


@pytest.mark.needs("c")
def test_a_type_is_widened_in_a_build_of_its_own(fix):
    source = """\
#include <stdio.h>
int main() {
    int n;
    scanf("%d", &n);
    int total = 0;
    for (int i = 1; i <= n; i++) total += i;
    printf("%d", total);
}
"""
    found = fix("a.c", source, SUM, "n; 1 <= n <= 100000", "70000\n")
    assert added(found) == ["long long total = 0;", 'printf("%lld", total);']


@pytest.mark.needs("pypy")
def test_pypy_is_mended_also_where_cpython_cannot_run_it(fix):
    source = "import __pypy__\nn = int(input())\nprint(n * (n - 1) // 2)\n"
    found = fix("a.py", source, SUM, "n; 1 <= n <= 40", "1\n", language="pypy")
    assert added(found) == ["print(n * (n + 1) // 2)"]


def test_a_loop_that_never_ends_is_mended(fix):
    source = "n = int(input())\ntotal = 0\nwhile n:\n    total += n\n    n += 1\nprint(total)\n"
    found = fix("a.py", source, SUM, "n; 1 <= n <= 40", "1\n", judge="none")
    assert added(found) == ["n -= 1"]


def test_a_candidate_that_only_a_large_case_refutes_gives_way_to_a_true_fix(fix):
    # Without its `- 1`, the last line is right on each small case, and that edit comes sooner.
    source = READ_ARRAY + "extra = min(n, 3000) // 3000\nprint(sum(a) + extra - 1)\n"
    spec = "n; a[n]; 1 <= n <= 5000; 10 <= a <= 20"
    found = fix("a.py", source, READ_ARRAY + "print(sum(a))\n", spec, "1\n10\n", cases=200)
    assert "print(sum(a) + extra)" not in added(found)
    assert found.edits > 1


def test_the_neighbours_of_a_rare_failure_refute_an_edit_that_fits_it_alone(fix):
    # No generated case starts with 7777. Deleting `total += 1` mends only those with n = 1.
    source = READ_ARRAY + (
        "total = sum(a)\nif a[0] * 3 == 23331:\n"
        "    total += 1\n    total += n * n - n\nprint(total)\n"
    )
    spec = "n; a[n]; 1 <= n <= 8; 0 <= a <= 1e9"
    found = fix("a.py", source, READ_ARRAY + "print(sum(a))\n", spec, "1\n7777\n")
    assert found.fix.line == 4


def test_two_faults_give_a_hint_at_the_graver_and_no_fix(fix):
    source = READ_ARRAY + "best = min(a)\nif n == 8:\n    a = None\nprint(best + len(a) - n)\n"
    found = fix("a.py", source, READ_ARRAY + "print(max(a))\n", ARRAY, "2\n0 1\n")
    assert found.fix is None
    hint = found.hints[0]
    assert (hint.line, hint.text) == (3, "best = min(a)")
    assert hint.failing < 2 * hint.mended
    assert len(found.hints) <= 3


def test_a_program_that_is_nothing_like_the_reference_gets_no_fix_and_no_hint(fix):
    reference = READ_ARRAY + "print(sum(x * x * i for i, x in enumerate(a, 3)))\n"
    found = fix("a.py", "input()\nprint(0)\n", reference, ARRAY, "1\n1\n")
    assert (found.fix, found.hints, found.edits > 0) == (None, (), True)


def test_a_crash_on_a_case_with_no_answer_is_not_mended_by_deleting_it(fix):
    reference = "n = int(input())\nwhile n == 987654: pass\nprint(n)\n"
    source = "n = int(input())\nunused = 1 // (n - 987654)\nprint(n)\n"
    found = fix("a.py", source, reference, "n; 1 <= n <= 1e9", "987654\n", reference_seconds=0.5)
    assert (found.fix, found.obstacle) == (None, None)


def test_without_answers_nothing_is_searched(fix):
    found = fix("a.py", "print(1 // 0)\n", None, "n; 1 <= n <= 9", "1\n")
    assert "add a reference" in found.obstacle


@pytest.mark.needs("pypy")
def test_a_fix_that_cpython_has_sifted_is_proved_on_pypy(fix):
    # Without its `- 1` it is right on CPython alone, where `bonus` is 0.
    source = "import sys\nbonus = 5 * ('PyPy' in sys.version) * (int(n := input()) > 20)\n"
    found = fix(
        "a.py",
        source + "print(int(n) + bonus - 1)\n",
        "print(input())",
        "n; 1 <= n <= 40",
        "1\n",
        language="pypy",
    )
    assert found.fix is None or added(found) != ["print(int(n) + bonus)"]
    assert found.edits > 1


def test_a_failure_under_some_hash_seeds_is_not_mended_by_luck(fix):
    source = (
        "n = int(input())\nnames = set('abcdef') if n * 3 == 23331 else {'a'}\n"
        "if n < 0: n = 0\nelif n < -1: n = 1\nprint(list(names)[0])\n"
    )
    found = fix("a.py", source, "print('a')\n", "n; 1 <= n <= 1e9", "7777\n")
    assert found.fix.line in (2, 5)


@pytest.mark.needs("c")
def test_longer_arrays_are_no_fix_while_an_index_is_out_of_bounds(fix):
    source = """\
#include <stdio.h>
struct { int before[20], a[20]; } s;
int main() {
    int n;
    scanf("%d", &n);
    s.before[19] = 1;
    volatile int place = -1;
    printf("%d", n + s.a[place]);
}
"""
    found = fix("a.c", source, "print(input())\n", "n; 1 <= n <= 40", "1\n", cases=2)
    assert found.fix.line != 2
