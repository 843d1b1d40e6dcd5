"""How a package's generators, scripts and solutions are started."""

import random
from pathlib import Path

import pytest

from harness.problem.packages import load_package

XML = """<problem><judging {judging}><testset name="tests">
<time-limit>15000</time-limit><memory-limit>536870912</memory-limit>{count}
<tests>{tests}</tests></testset></judging>
<files><executables><executable><source path="files/{generator}"/></executable></executables>
</files><assets>{assets}
<solutions><solution tag="main"><source path="main.py"/></solution></solutions></assets>
</problem>"""
ECHO = "print(input())\n"
# Runs at the same time must not meet each other's files.
RUN = '#!/bin/sh\nmkdir mine && exec python3 own.py "$@"\n'
# As much of testlib as a generator needs: its seed is a hash of the arguments.
TESTLIB = """#include <cstdio>
struct {
    unsigned state;
    void setSeed(int count, char** words) {
        state = 0;
        for (int n = 1; n < count; n++)
            for (char* c = words[n]; *c; c++) state = state * 31 + *c;
    }
} rnd;
void registerGen(int count, char** words, int) { rnd.setSeed(count, words); }
"""
GENERATORS = {
    "gen.cpp": """#include "testlib.h"
int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    printf("%d %s %u\\n", argc, argv[argc - 1], rnd.state);
}""",
    "gen.py": """import random, sys
random.seed(5)
print(len(sys.argv), sys.argv[-1], random.randrange(10**9))""",
}
UNSEEDED = {"gen.cpp": ord("-") * 31 + ord("s"), "gen.py": random.Random(5).randrange(10**9)}


def polygon(lay, files, **fields):
    usual = {"judging": "", "count": "", "assets": "", "generator": "gen.py"}
    xml = XML.format(**{**usual, "tests": '<test cmd="gen -s"/>', **fields})
    return lay({"problem.xml": xml, "main.py": ECHO}, files)


@pytest.mark.parametrize(
    "name", [pytest.param("gen.cpp", marks=pytest.mark.needs("cpp")), "gen.py"]
)
def test_a_seed_leaves_a_generator_line_as_it_is(lay, ojstress, name):
    polygon(lay, {f"files/{name}": GENERATORS[name], "files/testlib.h": TESTLIB}, generator=name)
    cases = [ojstress("gen", "gen -s", "--seed", seed).stdout.split() for seed in (1, 2, 1)]
    assert [case[:2] for case in cases] == [["2", "-s"]] * 3
    assert cases[0] == cases[2] != cases[1]
    lay({"tests/01.a": f"2 -s {UNSEEDED[name]}"})
    stress = ("stress", "main.py", "--problem", ".", "--cases", 5, "-j", 1)
    assert ojstress.result(*stress)["cases"] > 5


def test_a_generator_that_cannot_be_seeded_only_makes_its_test(lay):
    problem = load_package(polygon(lay, {"files/gen.py": "import sys; print(len(sys.argv))"}))
    assert (len(problem.corpus), problem.generators) == (1, ())
    assert problem.warnings == ("gen.py makes no new cases, as it cannot be seeded",)


def test_polygons_solutions_get_their_files_on_every_counted_test(lay, ojstress):
    files = {
        "main.py": "open('o.txt', 'w').write(open('i.txt').read())",
        "tests/01": "1\n",
        "tests/01.a": "1\n",
        "tests/02": "2\n",
    }
    judging = 'input-file="i.txt" output-file="o.txt"'
    polygon(lay, files, judging=judging, tests="", count="<test-count>2</test-count>")
    report = ojstress("verify", "-j", 1).stdout
    assert "✓ 2 cases" in report
    assert "✓ main.py: AC" in report


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"judging": 'new-rule="1"'}, "new-rule in <judging> is not honoured"),
        ({"assets": "<scorer/>"}, "<scorer> is not honoured"),
        ({"assets": '<checker type="other"/>'}, "though its type is other"),
        ({"tests": '<test weight="2"/>'}, "weight in <test> is not honoured"),
        (
            {"tests": '<test points="2"/>', "assets": '<checker><source path="c.c"/></checker>'},
            "the points of c.c count as a share",
        ),
    ],
)
def test_what_a_problem_xml_says_in_vain_is_named(lay, fields, said):
    problem = load_package(polygon(lay, {"c.c": "quitp(1);"}, **fields))
    assert said in "\n".join(problem.warnings)


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_a_run_script_starts_in_its_own_folder(lay, ojstress, kind):
    talk = "print(7, flush=True); " * (kind == "interactive")
    programs = {
        "input_validators/v": "exit(42)",
        "output_validator": talk + "exit(42 if input() == '7' else 43)",
        "generator": "import sys; print(7); print(sys.argv[1])",
    }
    for folder, code in programs.items():
        lay({f"{folder}/run": RUN, f"{folder}/own.py": code})
        Path(folder, "run").chmod(0o755)
    manifest = f"problem_format_version: 2025-09\ntype: {kind}\nlimits: {{time_limit: 20}}"
    cases = {"data/secret/1.in": "7\n", "data/secret/1.ans": "7\n"}
    lay(cases, {"problem.yaml": manifest, "submissions/accepted/echo.py": ECHO})
    assert "the problem is sound" in ojstress("verify", "-j", 1).stdout
    stress = ("stress", "submissions/accepted/echo.py", "--gen", "generator/run", "--cases", 3)
    assert ojstress.result(*stress, "-j", 1)["verdict"] == "AC"
