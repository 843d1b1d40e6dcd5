"""Many edits in one build: each must act as it would alone."""

import math
from contextlib import closing
from itertools import takewhile
from operator import eq

import pytest

from harness.edits.code import Clues, Code
from harness.edits.dialects import DIALECTS
from harness.edits.edit import Change, Edit
from harness.edits.sites import Sites
from harness.judging.evaluation.edited_builds import LoneBuild, Order, SharedBuild
from harness.settings.limits import MB, Limits

LIMITS = Limits(10, 512 * MB)
PYTHON = '''\
"""A docstring."""
from __future__ import annotations
import sys; BASE = 100
def unused(): return 7
global LATE
class Counter:
\tstep = 1
def total(n):
\tresult = 0; i = 0
\tglobal BASE
\twhile i < n:  # 한글
\t\ti += Counter.step
\t\tif i % 2: result += i; continue
\t\telif i == 4:
\t\t\tresult += len("""a
b""")
\treturn result
for word in sys.stdin.read().split(), sys.argv[1:]:
\tif word: print(BASE + total(int(word[0])))
'''
C = """\
#include <stdio.h>
#define loop(i, a, b) \\
    for (int i = a; i < b; i++)
#define rep(i, a, b) loop(i, a, b)
#define il inline
#define INT(x) int x; scanf("%d", &x)
int BASE = 100;
int unused(void) { return 7; }
il int same(int n) { return n; }
int total(int n) {
    int result = 0, i = 0;
    while (i < n) { i += 1; if (i % 2) result += i; else if (i == 4) result += 3; }
    rep(j, 0, 0) result++;
    return result;
}
int main(int count, char **words) { INT(n); printf("%d\\n", BASE + total(same(n)) + count - 1); }
"""
CPP = """\
#pragma GCC optimize("O3")
#include <iostream>
#include <vector>
using namespace std;
const int SIZE = 5, BASE = 100;
constexpr int twice(int x) { return x + x; }
int table[twice(SIZE)];
struct Bound { static const int MOST = 1000; };
int unused() { return 7; }
int main() {
    int n; cin >> n; n = min(n, Bound::MOST);
    vector<int> odd(n + 1, 0);
    auto total = [&]() {
        int result = 0, i = 0;
        while (i < n) { i += 1; if (i % 2) result += i; else if (i == 4) result += 3; }
        return result;
    };
    cout << BASE + total() << endl;
}
"""
JAVA = """\
package contest;
import java.util.*;
public class Main {
    static final int BASE = 100;
    static int unused() { return 7; }
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        var result = 0;
        int i = 0;
        while (i < n) { i += 1; if (i % 2 != 0) result += i; else if (i == 4) result += 3; }
        System.out.println(BASE + result + args.length);
    }
}
"""
PROGRAMS = [
    pytest.param(name, text, marks=pytest.mark.needs(language), id=language)
    for language, name, text in [
        ("python", "a.py", PYTHON),
        ("c", "a.c", C),
        ("cpp", "a.cpp", CPP),
        ("java", "Main.java", JAVA),
    ]
]


def edit_of(source, *pairs):
    """Each pair is a text and its replacement, whose common start is no part of the change."""
    changes = []
    for old, new in pairs:
        start, common = source.index(old), len([*takewhile(bool, map(eq, old[:-1], new))])
        changes.append(Change(start + common, start + len(old), new[common:]))
    return Edit("test", tuple(sorted(changes)))


def shared(built, edits):
    sites = Sites(Code(built.source.text, DIALECTS[built.language.name], Clues()))
    with closing(SharedBuild(built, sites, [], LIMITS, math.inf)) as unedited:
        return closing(SharedBuild(built, unedited.sites, edits, LIMITS, math.inf))


@pytest.mark.parametrize(("name", "source"), PROGRAMS)
def test_one_build_runs_each_edit_and_drops_those_that_do_not_compile(
    program, sandbox, name, source
):
    built = program(name, source, sandbox)
    outputs = {
        edit_of(source, ("i < n", "i < n - 1")): b"107\n",
        edit_of(source, ("result += i", "result -= i")): b"94\n",
        edit_of(source, ("result = 0", "result = 50"), ("i == 4", "i == 9")): b"159\n",
    }
    if name != "a.c":  # There a global's value must be a constant.
        outputs[edit_of(source, ("100", "200"))] = b"212\n"
    if name == "a.py":
        outputs[edit_of(source, ("100", "0 and LATE"))] = b"12\n"
        outputs[edit_of(source, ("result = 0", "result = BASE"))] = b"212\n"
    if name == "a.c":
        outputs[edit_of(source, ("rep(j, 0, 0", "rep(j, 0, 2"))] = b"114\n"
    broken = edit_of(source, ("result += i", "result += )"))
    endless = edit_of(source, ("i += ", "i *= "))
    with shared(built, [broken, *outputs, endless]) as build:
        assert build.edits == [*outputs, endless]
        runs = build.runs([Order(edit, b"5\n") for edit in outputs], LIMITS)
        assert [run.stdout for run in runs] == [*outputs.values()]
        (stopped,) = build.runs([Order(endless, b"5\n", fuel=1000)], LIMITS)
        assert (stopped.status, stopped.timed_out) == (1, False)

        trace = build.trace(b"5\n", LIMITS)
        assert trace.run.stdout == b"112\n"
        reached = " ".join(build.sites.all[number].node.text for number in trace.sites)
        assert "result += i" in reached
        assert "return 7" not in reached
        assert build.trace(b"500\n", LIMITS).steps > 20 * trace.steps


@pytest.mark.needs("c")
def test_a_site_that_does_not_compile_behind_a_switch_is_left_as_it_is(program):
    # Behind a switch, the label would stand twice.
    source = "#define HERE here: m += 2\nint main() { int m = 1;\nHERE;\nreturn m; }"
    edit = edit_of(source, ("1", "5"))
    with shared(program("a.c", source), [edit]) as build:
        assert [run.status for run in build.runs([Order(edit, b"")], LIMITS)] == [7]


@pytest.mark.needs("cpp")
def test_errors_that_the_compiler_tells_one_at_a_time_are_dropped_together(program):
    source = "struct P {} p; int main() { auto m = 1; int k = 2; return m + k; }"
    undeclared = [edit_of(source, ("2", f"max({n}, 1)")) for n in range(8)]
    mistyped = [edit_of(source, ("1", "(" * n + "p" + ")" * n)) for n in range(8)]
    sound = edit_of(source, ("2", "5"))
    with shared(program("a.cpp", source), [*undeclared, *mistyped, sound]) as build:
        assert build.edits == [sound]


@pytest.mark.needs("java")
def test_an_edit_that_makes_another_line_wrong_is_dropped(program):
    source = """public class Main {
    static int f(int n) { while (true) { if (n > 5) return n; n++; } }
    public static void main(String[] args) { var s = "abc"; System.out.print(f(s.length())); }
}"""
    sound = edit_of(source, ("5", "7"))
    for harmful in (("n++;", "n++; break;"), ('"abc"', "1.5")):
        with shared(program("Main.java", source), [edit_of(source, harmful), sound]) as build:
            assert build.edits == [sound]


@pytest.mark.needs("c")
def test_an_edit_outside_every_site_is_built_alone(program):
    built, edit = program("a.c", C), edit_of(C, ("100", "200"))
    assert Sites(Code(C, DIALECTS["c"], Clues())).texts_for(edit) is None
    with closing(LoneBuild(built, edit, LIMITS)) as build:
        for input, output in ((b"5\n", b"212\n"), (b"1\n", b"201\n")):
            assert [run.stdout for run in build.runs([Order(edit, input)], LIMITS)] == [output]
