import shlex

import pytest

from harness.errors import UsageError
from harness.problem.loading import choose
from harness.settings.options import ProblemOptions

FEW = ("--cases", 20, "--seed", 1, "-j", 1, "--no-shrink")
SPEC = "a b; 0 <= a, b <= 99"


def replay_of(shown):
    return shlex.split(shown.splitlines()[-1].removeprefix("run it again: ojstress"))


@pytest.mark.parametrize("way", ["flag", "problem.yaml"])
def test_a_generators_arguments_come_before_the_seed(ojstress, write, adder, way):
    write("my gen.py", "import sys\n_, a, seed = sys.argv\nprint(a, int(seed) % 1000)")
    adder("a.py", "a %= 70"), adder("r.py")
    flags = ("--ref", "r.py", "--gen", "'my gen.py' 5", "--gen", "'my gen.py' 77")
    if way != "flag":
        gens = "['\"my gen.py\" 5', '\"my gen.py\" 77']"
        flags = (
            "--problem",
            write("problem.yaml", f"format: 1\nreferences: r.py\ngenerators: {gens}"),
        )
    result = ojstress.result("stress", "a.py", *flags, *FEW, code=1)
    assert result["counterexample"]["input"].startswith("77 ")
    assert result["families"] == {"my gen-5": 1, "my gen-77": 1}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"generators": ("python3 gen.py 5",)}, "give just 'gen.py 5'"),
        ({"generators": ("gone.py 5",)}, "gone.py: no such file"),
        ({"generators": ("gen.py '5",)}, "mend its quotes"),
        ({"judge": "codeforce"}, "did you mean 'codeforces'"),
        ({"spec": " "}, "the spec is empty"),
    ],
)
def test_a_bad_flag_says_how_to_mend_it(generator, tmp_path, monkeypatch, options, said):
    generator(), monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match=said):
        choose(ProblemOptions(**options))


def test_no_ref_finds_a_crash_and_claims_no_answer(ojstress, adder, generator):
    adder("a.py", "print('so far'); assert a < 50"), generator()
    shown = ojstress("stress", "a.py", "--gen", "gen.py", "--no-ref", *FEW, code=1).stdout
    assert "expected" not in shown
    example = ojstress.result(*replay_of(shown), code=1)["counterexample"]
    assert (example["answered"], example["exit_code"]) == (False, 1)


def test_no_ref_lets_a_checker_rule_alone(ojstress, write, adder, generator):
    read = "import sys\nwords = [open(path).read().split() for path in sys.argv[1:3]]\n"
    write("c.py", read + "if words[1] != [str(sum(map(int, words[0])))]: sys.exit('not the sum')")
    adder("a.py", "a %= 50"), generator()
    flags = ("--gen", "gen.py", "--no-ref", "--checker", "c.py", *FEW)
    assert "not the sum" in ojstress("stress", "a.py", *flags, code=1).stdout


@pytest.mark.parametrize(
    ("output", "answer", "flags"),
    [("Yes", "YES", ("--ignore-case",)), ("0.3333333", "0.33333333", ("--tolerance", "1e-6"))],
)
def test_a_near_miss_names_the_flag_that_accepts_it(ojstress, write, sample, output, answer, flags):
    write("a.py", f"print('{output}')"), sample(answer=answer)
    assert flags[0] in ojstress.result("test", code=1)["counterexample"]["facts"][0]
    ojstress("test", *flags)


def test_stress_runs_named_cases_and_then_generates(ojstress, adder, sample, generator):
    adder("a.py"), adder("r.py"), sample(), generator()
    flags = ("--ref", "r.py", "--gen", "gen.py", "--case", "test", *FEW)
    assert ojstress.result("stress", "a.py", *flags)["cases"] == 21


def test_a_spec_alone_never_means_the_built_in_problem(ojstress, adder):
    adder("a.py", "assert a < 99")
    shown = ojstress("stress", "a.py", "--spec", SPEC, "--cases", 300, "-j", 1, code=1).stdout
    assert "16928" not in shown
    assert ojstress.result(*replay_of(shown), code=1)["counterexample"]["input"] == "99 0\n"


def test_a_spec_serves_gen_and_validate_and_a_folder(ojstress, write):
    write("p/problem.yaml", "format: 1\nspec: input.spec\n"), write("p/input.spec", SPEC)
    ojstress("gen", "--problem", "p", "--cases", 2, "--out", "made")
    first, second = (ojstress.folder / "made").iterdir()
    assert first.suffix == second.suffix == ".in"
    shown = ojstress("validate", first, write("x", "1 100\n"), "--spec", SPEC, code=1).stdout
    assert [line[0] for line in shown.splitlines()] == ["✓", "✗"]
