"""An exported package, read back, gives each solution the verdict and the score that it had."""

import pytest

READ = "a, b = map(int, input().split())\n"
SUBTASKS = """\
name: 'Sum: "#1" ünd 합'
groups:
  - {name: 작은, points: 12.5, cases: [sample, small]}
  - {name: each one, points: 37.5, cases: "big*", all_or_nothing: false}
"""
SUBTASK_FILES = {
    "cases/small.in": "2 2\n",
    "cases/big-2.in": "70 80\n",
    "solutions/wrong/half.py": f"# score: 62.5\n{READ}print((a + b) % 128)\n",
    "solutions/wrong/mixed.py": f"{READ}print(1 // (a < 60))\n",
}


def scores(ojstress, problem, programs):
    results = ojstress.json("judge", *programs, "--problem", problem, "--keep-going", code=1)
    return [each["score"] for each in results["results"]]


@pytest.mark.parametrize(
    ("format", "half", "mixed"),
    [("icpc", "wrong_answer", "rejected"), ("kattis", "partially_accepted", "wrong_answer")],
)
def test_groups_keep_their_scores(ojstress, export, folder, format, half, mixed):
    package = export(folder(SUBTASKS, SUBTASK_FILES), "--format", format)
    assert "multiplied by 10" in package.warnings
    assert package.yaml("problem.yaml")["name"] == 'Sum: "#1" ünd 합'
    assert package.names("data/**/*.in") == [
        "data/sample/1-sample.in",
        *("data/secret/1/1-sample.in", "data/secret/1/2-small.in"),
        *("data/secret/2-each-one/1-big.in", "data/secret/2-each-one/2-big-2.in"),
    ]
    assert package.yaml("submissions/submissions.yaml")[f"{half}/half.py"]["score"] == 312.5
    programs = [package.root / "submissions" / each for each in (f"{half}/half.py", mixed)]
    assert scores(ojstress, package.root, [programs[0], programs[1] / "mixed.py"]) == [62.5, 0]
    assert "✗" not in ojstress("verify", "--problem", package.root).stdout


def test_solutions_take_their_modules_along_and_those_left_out_are_named(ojstress, export, folder):
    recipe = "format: 1\ncases:\n- {name: 큰, why: 'key: [not, yaml]', input: '50 60'}\n"
    files = {
        "cases/big.in": None,
        "cases/recipe.yaml": recipe,
        "lib/adding.py": "def add(a, b):\n    return a + b\n",
        "solutions/풀이.py": f"from adding import add\n{READ}print(add(a, b))\n",
        "solutions/wrong/sum.py": f"# expect: RE\n{READ}assert a < 9\nprint(a + b)\n",
        "solutions/wrong/uncaught.py": f"{READ}print(a + b)\n",
        "solutions/wrong/other.py": "# expect: TLE\nprint(0)\n",
        "solutions/wrong/overflow.c": "// sanitize: yes\n",
    }
    problem = folder("include: lib\n", files)
    ojstress("corpus", "regen", "--problem", problem)
    package = export(problem)
    assert package.yaml("data/secret/1.yaml") == {"description": "key: [not, yaml]"}
    assert package.names("submissions/*/**/*.py") == [
        "submissions/accepted/solution/adding.py",
        "submissions/accepted/solution/main.py",
        "submissions/accepted/sum.py",
        "submissions/run_time_error/sum-py.py",
    ]
    left_out = [line for line in package.warnings.splitlines() if "left out" in line]
    for line, (name, why) in zip(
        left_out,
        [("overflow", "sanitizer"), ("other", "WA on sample, and not TLE"), ("uncaught", "passes")],
        strict=True,
    ):
        assert name in line
        assert why in line
    assert "accepted/solution/main.py: AC" in ojstress("verify", "--problem", package.root).stdout


def polygon(write, interactor="", groups="", tests='<test method="manual"/>' * 2):
    """A package of two tests, with a checker and three solutions."""
    write("polygon/tests/1", "1 2\n")
    write("polygon/tests/2", "50 60\n")
    write("polygon/sum.py", f"{READ}print(a + b)\n")
    write("polygon/low.py", f"{READ}print((a + b) % 100)\n")
    write("polygon/crash.py", "raise SystemExit(1)\n")
    write(
        "polygon/check.py",
        "import sys\noutput, answer = (open(name).read().split() for name in sys.argv[2:4])\n"
        "sys.exit(output != answer)\n",
    )
    solutions = "".join(
        f'<solution tag="{tag}"><source path="{name}.py" type="python.3"/></solution>'
        for tag, name in (("main", "sum"), ("wrong-answer", "low"), ("rejected", "crash"))
    )
    return write(
        "polygon/problem.xml",
        f"""<problem><judging><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%d</input-path-pattern>
        <answer-path-pattern>tests/%d.a</answer-path-pattern>
        <tests>{tests}</tests><groups>{groups}</groups></testset></judging><assets>
        <checker><source path="check.py" type="python.3"/></checker>{interactor}
        <solutions>{solutions}</solutions></assets></problem>""",
    ).parent


def test_an_interactor_talks_and_then_the_checker_rules(export, write):
    write(
        "polygon/talk.py",
        "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n"
        "open(sys.argv[2], 'w').write(input())\n",
    )
    interactor = '<interactor><source path="talk.py" type="python.3"/></interactor>'
    package = export(polygon(write, interactor))
    assert "interactive" in package.yaml("problem.yaml")["type"]
    assert package.names("submissions/*/*") == [
        "submissions/accepted/sum.py",
        "submissions/run_time_error/crash.py",
        "submissions/wrong_answer/low.py",
    ]


def test_a_dependency_is_kept_or_the_export_is_refused(ojstress, export, write):
    tests = "".join(f'<test method="manual" group="{n}" points="{n}0"/>' for n in (1, 2))
    groups = (
        '<group name="1" points-policy="complete-group"/>'
        '<group name="2" points-policy="complete-group">'
        '<dependencies><dependency group="1"/></dependencies></group>'
    )
    problem = polygon(write, groups=groups, tests=tests)
    package = export(problem)
    assert package.yaml("data/secret/2-2/test_group.yaml")["require_pass"] == ["secret/1-1"]
    said = ojstress("export", "k.zip", "--format", "kattis", "--problem", problem, code=2).stderr
    assert "would get 66.67, and not 0" in said


def test_a_legacy_package_keeps_its_validators_and_their_arguments(export, write):
    files = {
        "problem.yaml": "name: Old\nvalidation: custom\nvalidator_flags: 5\n",
        ".timelimit": "1\n",
        "data/secret/a/testdata.yaml": "input_validator_flags: 9\n",
        "data/secret/a/1.in": "1 2\n",
        "data/secret/a/1.ans": "3\n",
        "data/secret/a/1.desc": "the least\n",
        "data/secret/b/testdata.yaml": "input_validator_flags: 99\n",
        "data/secret/b/1.in": "50 60\n",
        "data/secret/b/1.ans": "110\n",
        "input_validators/form.ctd": "INT(0, 999) SPACE INT(0, 999) NEWLINE\n",
        "input_validators/most.py": f"import sys\n{READ}sys.exit(42 + (b > int(sys.argv[1])))\n",
        "output_validators/near/near.py": (
            "import sys\nerror = abs(int(input()) - int(open(sys.argv[2]).read()))\n"
            "sys.exit(42 + (error > int(sys.argv[4])))\n"
        ),
        "submissions/accepted/near.py": f"{READ}print(a + b + 5)\n",
    }
    for name, content in files.items():
        old = write(f"old/{name}", content)
    package = export(old.parents[2])
    assert "its statement, credits" in package.warnings
    shared = package.yaml("data/secret/test_group.yaml")
    assert package.yaml("data/secret/1-1.yaml") == {"description": "the least"}
    assert package.yaml("data/secret/2-1.yaml") == {
        "input_validator_args": [],
        "output_validator_args": ["5"],
    }
    assert package.validate("1 10\n", *shared["input_validator_args"]).returncode == 43
    assert [package.validate(each).returncode for each in ("1 10\n", "1  10\n")] == [42, 43]
    assert package.check("secret/1-1", "9\n", "5")[0] == 43
    assert package.names("submissions/*/*") == ["submissions/accepted/near.py"]


@pytest.mark.parametrize(
    ("format", "place"), [("icpc", "brute_force"), ("kattis", "run_time_error")]
)
def test_a_race_between_time_and_memory_does_not_choose_the_folder(export, folder, format, place):
    files = {"solutions/wrong/endless.py": "# expect: TLE MLE\nwhile True:\n    pass\n"}
    package = export(folder("time_limit: 0.5\n", files), "--format", format)
    assert package.names("submissions/*/endless.py") == [f"submissions/{place}/endless.py"]


def test_a_testcase_ac_folder_is_not_named_after_its_path(export, write):
    write("boj/1000/testcase_1.in", "1 2\n")
    package = export(write("boj/1000/correct_sum.py", f"{READ}print(a + b)\n").parent)
    assert package.yaml("problem.yaml")["name"] == "out"
    assert (package.root / "data/secret/1-testcase_1.ans").read_text() == "3\n"
