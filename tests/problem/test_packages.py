import shutil
import textwrap
from pathlib import Path

import pytest

from harness.errors import UsageError
from harness.problem.model import Group
from harness.problem.packages import is_package, load_package
from harness.settings.limits import MB

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
BELOW_100 = "import sys\nsys.exit(42 if max(map(int, input().split())) < 100 else 43)\n"
CASES = {
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/big/1.in": "50 60\n",
    "data/secret/big/1.ans": "110\n",
    "data/secret/small/1.in": "0 7\n",
    "data/secret/small/1.ans": "7\n",
}
NEW = "problem_format_version: 2025-09\n"


@pytest.fixture
def icpc(lay):
    """icpc(problem.yaml, more files) makes the current folder a package for A+B."""

    def icpc(manifest="", files=None):
        own = {"problem.yaml": manifest, "submissions/accepted/add.py": ADD}
        return lay(CASES, own, files or {})

    return icpc


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def test_a_package_is_told_from_our_own_folder_by_its_keys(icpc):
    assert is_package(icpc("# all defaults\n"))
    assert not is_package(icpc("format: 1\nreferences: add.py\n"))


@pytest.mark.parametrize(
    ("manifest", "files", "seconds", "factor"),
    [
        ("", {}, None, 5),
        ("limits: {time_multiplier: 3.5}", {}, None, 3.5),
        (NEW, {}, None, 2),
        (NEW + "limits: {time_multipliers: {ac_to_time_limit: 4}}", {}, None, 4),
        (NEW + "limits: {time_limit: 1.5}", {}, 1.5, None),
        ("", {".timelimit": "3\r\n"}, 3, None),
        ("", {"domjudge-problem.ini": "name='x'\ntimelimit = '0.5'\n"}, 0.5, None),
    ],
)
def test_the_time_limit_is_stated_or_left_to_a_rule(icpc, manifest, files, seconds, factor):
    problem = load_package(icpc(manifest, files))
    rule = problem.time_limit_rule
    found = (None, rule.factor) if rule else (problem.limits.cpu_seconds, None)
    assert found == (seconds, factor)
    assert problem.limits.memory_bytes == 2048 * MB


def test_references_are_few_and_likely_to_be_fast(icpc):
    names = ("brute.cpp", "fast.cpp", "fast.cpp.bin", "z.c", "x.cs", "old.py")
    files = {f"submissions/accepted/{name}": "print 1\n" for name in names}
    problem = load_package(icpc("", files))
    assert [part.name for part in problem.references] == ["fast.cpp", "z.c"]
    others = {part.name: part.language for part in problem.accepted}
    python = "pypy" if shutil.which("pypy3") else "python"
    assert others == {"add.py": python, "brute.cpp": "cpp", "old.py": "python2"}
    assert "submissions/accepted/x.cs: in no language that ojstress runs" in problem.unchecked


def test_what_cannot_be_honoured_is_named(icpc):
    files = {
        "input_validators/v.viva": "",
        "include/cpp/driver.cpp": "",
        "data/secret/lost.ans": "",
        "data/secret/big/1.yaml": "args: [--fast]",
    }
    problem = load_package(icpc(NEW + "limits: {timelimit: 1}", files))
    for name in ("timelimit", "v.viva", "include/", "data/secret/lost.ans", "data/secret/big/1.in"):
        assert any(name in warning for warning in problem.warnings)
    assert [case.name for case in problem.corpus] == ["sample/1", "secret/small/1"]


@pytest.mark.parametrize(
    ("manifest", "said"),
    [
        (NEW + "type: multi-pass", r"problem.yaml:2: ojstress cannot run a multi-pass"),
        ("problem_format_version: 2099-01", r"problem.yaml:1: .* cannot be '2099-01'"),
        ("validation: custom", "needs an output validator"),
        ("validator_flags: float_tolerence 1", r"problem.yaml:1: .*did you mean 'float_tolerance'"),
        ("validator_flags: float_tolerance", "write a number"),
        ("limits: {memory: lots}", "memory is 'lots'"),
    ],
)
def test_a_package_that_would_be_misjudged_is_refused(icpc, manifest, said):
    with pytest.raises(UsageError, match=said):
        load_package(icpc(manifest))


@pytest.mark.parametrize("manifest", ["validation: custom interactive", NEW + "type: interactive"])
def test_an_interactive_packages_output_validator_is_its_interactor(icpc, manifest):
    problem = load_package(icpc(manifest, {"output_validators/talk/talk.py": ""}))
    assert (problem.interactor.name, problem.interactor.convention) == ("talk.py", "icpc")
    assert (problem.checker, problem.references) == (None, ())


def test_verify_holds_each_solution_to_its_folder_and_writes_nothing(icpc, ojstress):
    files = {
        "input_validators/range.py": BELOW_100,
        "input_validators/form.ctd": "INT(0, 999) SPACE INT(0, 999) NEWLINE\n",
        "submissions/wrong_answer/two_digits.py": ADD.replace("a + b", "(a + b) % 100"),
        "submissions/run_time_error/divides.py": ADD.replace("a + b", "a + b + 0 // a"),
    }
    before = snapshot(icpc("limits: {time_multiplier: 50}", files))
    report = ojstress("verify", "-j", 1).stdout
    assert "✓ 3 cases, all valid\n✓ the time limit is " in report
    assert "✓ submissions/wrong_answer/two_digits.py: WA on secret/big/1\n" in report
    assert "✓ submissions/run_time_error/divides.py: RE on secret/small/1\n" in report
    assert snapshot(".") == before

    files = {
        "data/secret/big/1.in": "50  60\n",
        "submissions/wrong_answer/two_digits.py": ADD,
        "submissions/accepted/off.py": "print(3)",
    }
    icpc("limits: {time_limit: 20}", files)
    report = ojstress("verify", "-j", 1, code=1).stdout
    assert "✗ secret/big/1, line 1: form.ctd says: " in report
    assert "✗ submissions/accepted/off.py: WA on secret/big/1, where it may only get AC" in report
    assert "✗ submissions/wrong_answer/two_digits.py: no case gives WA" in report


def test_submissions_yaml_sets_expectations_for_some_cases(icpc, ojstress):
    rules = """
        mixed/{low,high}.*:
          secret/small: {permitted: [AC]}
          secret/b*: {required: [WA]}
    """
    files = {
        "submissions/submissions.yaml": textwrap.dedent(rules),
        "submissions/mixed/low.py": ADD.replace("a + b", "min(a + b, {{most}})"),
        "submissions/mixed/high.py": ADD.replace("a + b", "max(a + b, {{most}})"),
    }
    icpc(NEW + "limits: {time_limit: 20}\nconstants: {most: 99}", files)
    report = ojstress("verify", "-j", 1, code=1).stdout
    assert "✓ submissions/mixed/low.py: WA on secret/big/1" in report
    assert "✗ submissions/mixed/high.py: WA on secret/small/1" in report


def test_a_group_may_have_its_own_arguments(icpc, ojstress):
    files = {
        "data/secret/big/testdata.yaml": "output_validator_flags: float_absolute_tolerance 2\n"
        "input_validator_flags: 100",
        "data/testdata.yaml": "input_validator_flags: 10",
        "input_validators/v.py": BELOW_100.replace("100", "int(sys.argv[1])"),
        "submissions/accepted/add.py": ADD.replace("a + b", "a + b + (a > 9)"),
        "submissions/wrong_answer/near.py": ADD.replace("a + b", "a + b + (a != 1)"),
    }
    icpc("limits: {time_limit: 20}", files)
    assert "near.py: WA on secret/small/1" in ojstress("verify", "-j", 1).stdout


def test_judge_uses_a_packages_checker_its_arguments_and_its_message(icpc, ojstress, write):
    script = """
        read answer < "$2"; read output
        [ "$output" = "$4$answer" ] && exit 42
        echo "wanted $4$answer" > "$3"judgemessage.txt; exit 43
    """
    files = {"output_validators/v/build": "cp script run", "output_validators/v/script": script}
    icpc("validation: custom\nvalidator_flags: =\nlimits: {time_limit: 20}", files)
    assert (
        ojstress.result("judge", write("ok.py", ADD.replace("a + b", "f'={a + b}'")))["cases"] == 3
    )
    assert "wanted =3" in ojstress("judge", "submissions/accepted/add.py", code=1).stdout


def test_a_derived_time_limit_is_measured_once(icpc, ojstress):
    icpc("limits: {time_multiplier: 50}")
    first, second = (ojstress.json("judge", "submissions/accepted/add.py") for _ in range(2))
    assert "the time limit is" in " ".join(first["warnings"])
    assert second["warnings"] == []


def test_a_generator_adds_cases_that_the_packages_parts_check(icpc, ojstress, write):
    icpc("limits: {time_limit: 20}", {"input_validators/range.py": BELOW_100})
    write("gen.py", "import sys; seed = int(sys.argv[1]); print(seed % 13, seed % 97)")
    write("sol.py", ADD.replace("a + b", "a + b + (a == 5)"))
    result = ojstress.result("stress", "sol.py", "--gen", "gen.py", "-j", 1, code=1)
    assert result["counterexample"]["input"].split()[0] == "5"
    write("big.in", "100 1\n")
    assert "range.py says" in ojstress("validate", "big.in", code=1).stdout


POLYGON = {
    "problem.xml": """<?xml version="1.0" encoding="utf-8"?>
<problem><names><name language="english" value="Sum"/></names>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>15000</time-limit><memory-limit>536870912</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="0"/>
<test method="generated" cmd="gen 50" group="1" points="100"/>
<test method="generated" cmd="many" from-file="3" group="1"/></tests>
<groups><group name="1" points-policy="complete-group"/></groups>
</testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable>
</executables></files>
<assets><checker><source path="files/check.py" type="python.3"/></checker>
<validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
<solutions><solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
<solution tag="wrong-answer"><source path="solutions/wa.py" type="python.3"/></solution>
<solution tag="do-not-run"><source path="solutions/no.py" type="python.3"/></solution>
</solutions></assets></problem>""",
    "tests/01": "1 2\r\n",
    "tests/01.a": "3\r\n",
    "files/gen.py": "import sys; print(sys.argv[1], int(sys.argv[-1]) % 7)",
    "files/val.py": "assert max(map(int, input().split())) < 100",
    "files/check.py": "import sys; exit(len({open(p).read() for p in sys.argv[2:]}) - 1)",
    "solutions/main.py": ADD,
    "solutions/wa.py": "print(3)",
}


def test_a_polygon_package_is_read_whole(lay):
    problem = load_package(lay(POLYGON))
    assert (problem.name, problem.limits.cpu_seconds) == ("Sum", 15)
    assert problem.limits.memory_bytes == 512 * MB
    assert [(case.sample, case.group) for case in problem.corpus] == [(True, "0"), (False, "1")]
    assert Group("1", 100) in problem.groups
    assert "skipped tests/03: missing" in problem.warnings[0]
    assert problem.unchecked == ("solutions/no.py: its tag is do-not-run",)


def test_polygons_generator_lines_make_its_missing_tests_and_new_ones(lay, ojstress):
    lay(POLYGON, {"sol.py": ADD.replace("a + b", "a + b + (b == 4)")})
    assert "✓ solutions/wa.py: WA on test 2" in ojstress("verify", "-j", 1).stdout
    result = ojstress.result("stress", "sol.py", "--problem", ".", "-j", 1, code=1)
    assert result["counterexample"]["input"].split()[1] == "4"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("</problem>", "", "not XML"),
        ("15000", "1 s", "time-limit is '1 s'"),
        ("files/check.py", "files/check.pas", "the checker files/check.pas is missing"),
        ('input-file=""', 'run-count="2"', "starts a solution twice"),
        ("tests/%02d<", "tests/%s%s<", "input-path-pattern is"),
    ],
)
def test_a_broken_problem_xml_says_what_is_wrong(lay, old, new, said):
    with pytest.raises(UsageError, match=said):
        load_package(lay(POLYGON, {"problem.xml": POLYGON["problem.xml"].replace(old, new)}))


@pytest.mark.needs("c")
def test_a_solution_may_be_a_folder_and_may_earn_only_some_points(icpc, ojstress):
    scorer = "import sys; n = int(input()); open(sys.argv[3] + 'score.txt', 'w').write(str(n))"
    main = '#include "io.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a); }'
    files = {
        "output_validator/v.py": scorer + "; exit(42)",
        "submissions/partially_accepted/first/main.c": main,
        "submissions/partially_accepted/first/io.h": "#include <stdio.h>",
    }
    files["data/secret/test_group.yaml"] = "max_score: 220"
    icpc(NEW + "type: scoring\nlimits: {time_limit: 20}", files)
    assert "s, with a score of 22.73" in ojstress("verify", "-j", 1).stdout
