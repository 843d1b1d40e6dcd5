"""Mutants of a reference: which are made, which cases they bring in, and what is reported."""

import re

import pytest

from harness.edits.code import Clues, Code
from harness.edits.dialects import CPP, PYTHON
from harness.edits.mutants import mutants_of
from harness.edits.sites import Sites

SPEC = "a b c; 1 <= a, b, c <= 8"
"""A mutant that survives runs on every candidate, so there are few. Six have a right angle."""
RIGHT_ANGLE = {
    "ref.py": """a, b, c = sorted(map(int, input().split()))
if a > 0 and a * a + b * b == c * c:
    print(c * 3)
else:
    print(c * 2)
""",
    "ref.cpp": """#include <algorithm>
#include <cstdio>
int main() {
    int s[3];
    scanf("%d %d %d", s, s + 1, s + 2);
    std::sort(s, s + 3);
    int a = s[0], b = s[1], c = s[2];
    if (a > 0 && a * a + b * b == c * c) printf("%d\\n", c * 3);
    else printf("%d\\n", c * 2);
}
""",
}


@pytest.mark.parametrize(
    "name", ["ref.py", pytest.param("ref.cpp", marks=pytest.mark.needs("cpp"))]
)
def test_a_rare_branch_gets_a_case_and_the_survivors_are_shown_as_diffs(ojstress, write, name):
    write(name, RIGHT_ANGLE[name])
    write("problem.yaml", f"format: 1\nspec: {SPEC}\nreferences: {name}\n")
    report = ojstress("corpus", "fill", "--cases", 14, "-j", 1).stdout
    write("unseen.py", "print(2 * max(map(int, input().split())))\n")
    ojstress("judge", "unseen.py", code=1)
    killed, total = map(int, re.search(r"they kill (\d+) of (\d+) mutants", report).groups())
    survivors = re.findall(rf"^{name}:\d+.*\n-.*\n(?:\+(.*))?", report, re.MULTILINE)
    assert total - killed == len(survivors) < total / 4
    assert any("a >= 0" in line for line in survivors)


def test_with_no_room_it_measures_the_tests_that_are_there(ojstress, write):
    write("ref.py", RIGHT_ANGLE["ref.py"])
    write("problem.yaml", f"format: 1\nspec: {SPEC}\nreferences: ref.py\n")
    write("cases/1.in", "2 3 4\n")
    report = ojstress("corpus", "fill", "--cases", 1, "-j", 1).stdout
    assert "ref.py:3\n-    print(c * 3)\n+    print(c * 4)\n" in report
    assert "-    print(c * 2)\n+    print(c * 3)" not in report


def mutated(source, dialect, count=1000):
    sites = Sites(Code(source, dialect, Clues()))
    return [edit.applied_to(source) for edit in mutants_of(sites, count)]


def test_what_no_test_could_notice_is_not_mutated():
    head = '"""Doubles."""\nimport sys\nsys.setrecursionlimit(9999)\n'
    head += "def unused(x):\n    return x + 1\n"
    mutants = mutated(head + "def used(x):\n    return x * 2\nprint(used(int(input())))\n", PYTHON)
    assert any("x * 3" in mutant for mutant in mutants)
    assert all(mutant.startswith(head) for mutant in mutants)
    head = "#include <iostream>\nint main() {\nstd::ios::sync_with_stdio(false);\n"
    mutants = mutated(head + "int x; std::cin >> x; std::cout << x + 1; }\n", CPP)
    assert mutants
    assert all(mutant.startswith(head) for mutant in mutants)


def test_a_sample_of_mutants_is_the_same_each_time_and_reaches_the_end_of_the_source():
    source = "x = int(input())\n" + "".join(f"x = x + {n}\n" for n in range(100, 200))
    mutants = mutated(source, PYTHON, 40)
    assert len(mutants) == 40
    assert mutants == mutated(source, PYTHON, 40)
    assert any(mutant[:1000] == source[:1000] for mutant in mutants)


@pytest.mark.needs("java")
def test_a_mutant_that_builds_only_within_a_schema_is_no_survivor(ojstress, write):
    body = "int n = new java.util.Scanner(System.in).nextInt(); System.out.println(n);"
    write(
        "Main.java", f"public class Main {{ public static void main(String[] x) {{ {body} }} }}\n"
    )
    write("problem.yaml", "format: 1\nspec: n; 1 <= n <= 9\nreferences: Main.java\n")
    write("cases/1.in", "5\n")
    report = ojstress("corpus", "fill", "--cases", 1, "-j", 1).stdout
    assert "they kill" in report
    assert "nextLong" not in report


def test_a_constant_of_the_reference_is_planted_in_a_candidate(ojstress, write, tmp_path):
    write("ref.py", "a, b = map(int, input().split())\nprint(7 if a == 123456789 else 8)\n")
    write("problem.yaml", "format: 1\nspec: a b; 1 <= a, b <= 1e9\nreferences: ref.py\n")
    ojstress("corpus", "fill", "--cases", 8, "-j", 1)
    assert "123456789 " in (tmp_path / "cases/recipe.yaml").read_text()
