"""`corpus fill`, as a setter uses it. References are hooks where no mutants are needed."""

import re
import shutil
import signal
import time

import pytest
import yaml

SPEC = "n; a[n]; 1 <= n <= 3000; -50 <= a <= 50"
ONLY_SEVENS = "n; a[n]; 1 <= n <= 3000; 7 <= a <= 7"
"""It has few short inputs, on each of which a program's surviving mutants have to run."""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
HOOKS = """
def values(text):
    return list(map(int, text.split()[1:]))

def largest(text):
    return f"{max(values(text))}\\n"

def cubic(text):
    a = values(text)
    return f"{max(max(a[i:j]) for j in range(1, len(a) + 1) for i in range(j))}\\n"

def zeros(text):
    return f"{values(text).count(0) if set(values(text)) <= {0} else 0}\\n"

def mood(text):
    return "sorted\\n" if values(text) == sorted(values(text)) else "mixed\\n"

def sevens(rng):
    "only sevens"
    n = rng.randint(1, 9)
    return f"{n}\\n{' '.join('7' * n)}\\n"
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def reasons(folder):
    recipe = yaml.safe_load((folder / "cases/recipe.yaml").read_text())
    return {case["name"]: case["why"] for case in recipe["cases"]}


def lists(folder, pattern="*.in"):
    return [[*map(int, path.read_text().split()[1:])] for path in folder.glob(f"cases/{pattern}")]


@pytest.fixture
def problem(write, tmp_path):
    def problem(reference="hooks:largest", more="", spec=SPEC):
        write("hooks.py", HOOKS)
        write("problem.yaml", f"format: 1\nspec: {spec}\nreferences: {reference}\n{more}")
        return tmp_path

    return problem


def test_it_starts_a_recipe_that_reaches_each_bound_and_that_verify_accepts(
    ojstress, problem, write
):
    folder = problem(more="generators: hooks:sevens\n")
    write("solutions/wrong/from_zero.py", READ + "print(max(0, *a))\n")
    report = ojstress("corpus", "fill", "--cases", 20).stdout
    assert "they catch 1 of 1 wrong program" in report
    cases = lists(folder)
    assert len(cases) <= 20
    assert {1, 3000} <= {len(values) for values in cases}
    assert {-50, 50} <= {value for values in cases for value in values}
    assert [50] * 3000 in cases
    assert "from sevens: only sevens" in "\n".join(reasons(folder).values())
    assert "the problem is sound" in ojstress("verify").stdout


def test_a_seed_gives_the_same_cases_with_any_number_of_workers(ojstress, problem):
    folder = problem()
    for out, flags in (("a", ["-j", 1]), ("b", ["-j", 3]), ("c", ["--seed", 5])):
        ojstress("corpus", "fill", "--cases", 8, "--out", out, *flags)
    assert contents(folder / "a") == contents(folder / "b") != contents(folder / "c")
    assert (
        "the tests have 8 cases already"
        in ojstress("corpus", "fill", "--cases", 8, "--out", "a").stdout
    )


def test_it_keeps_what_is_there_and_counts_it(ojstress, problem, write):
    folder = problem()
    write(
        "cases/recipe.yaml",
        'format: 1\n# mine\ncases:\n  - {name: filled-01, why: x, input: "1\\n4\\n"}\n',
    )
    ojstress("corpus", "regen")
    write("cases/by-hand.in", "2\n1 2\n")
    before = contents(folder / "cases")
    assert "added 3 cases" in ojstress("corpus", "fill", "--cases", 5).stdout
    after = contents(folder / "cases")
    assert after["recipe.yaml"].startswith(before.pop("recipe.yaml"))
    del before["corpus.json"]
    assert before.items() <= after.items()
    assert 3000 in map(len, lists(folder))
    ojstress("corpus", "check")


def test_an_unusual_answer_is_sought_at_full_size(ojstress, problem):
    folder = problem("hooks:zeros")
    ojstress("corpus", "fill", "--cases", 8)
    assert any(len(values) > 2000 and not any(values) for values in lists(folder))
    shutil.rmtree(folder / "cases")
    problem("hooks:mood")
    report = ojstress("corpus", "fill", "--cases", 30).stdout
    assert "the largest input with the answer sorted" in report


GROUPS = """generators: hooks:sevens
groups:
  - {name: samples, points: 0, cases: sample*}
  - {name: small, points: 30, cases: small-*, rules: n <= 4}
  - {name: negative, points: 30, cases: "neg[1-5]", rules: a <= -1}
  - {name: full, points: 40, cases: t??}
"""


def test_each_group_is_filled_within_its_rules_and_up_to_its_own_bounds(ojstress, problem):
    folder = problem(more=GROUPS)
    ojstress("corpus", "fill", "--cases", 24)
    assert max(map(len, lists(folder, "small-*.in"))) == 4
    negative = lists(folder, "neg?.in")
    assert (max(map(len, negative)), max(map(max, negative))) == (3000, -1)
    assert 3000 in map(len, lists(folder, "t??.in"))
    assert not lists(folder, "sample*.in")
    assert "each case obeys the rules of its group" in ojstress("verify").stdout


@pytest.mark.parametrize(
    ("more", "flags", "message"),
    [
        (GROUPS, ["--cases", 2], "the group 'small' would get none; raise --cases"),
        (GROUPS.replace("t??", "'*'"), [], "no name for a new case fits the group 'small' alone"),
        ("", ["--time", 5], "--time goes with `corpus harden`"),
    ],
)
def test_what_it_cannot_do_is_said_before_any_work(ojstress, problem, more, flags, message):
    folder = problem(more=more)
    assert message in ojstress("corpus", "fill", *flags, code=2).stderr
    assert not list(folder.glob("cases/*"))


def test_an_interruption_keeps_the_cases_so_far_and_the_next_run_goes_on(ojstress, problem, write):
    folder = problem()
    write("solutions/wrong/sleeps.py", "import time\ntime.sleep(60)\n")
    with ojstress.start("corpus", "fill") as process:
        while not (folder / "cases/filled-01.in").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        report, _ = process.communicate()
    assert process.returncode == 130
    assert "+ filled-01" in report
    ojstress("corpus", "check")
    kept = reasons(folder)
    (folder / "solutions/wrong/sleeps.py").unlink()
    ojstress("corpus", "fill", "--cases", 9)
    assert kept.items() < reasons(folder).items()


def test_a_wrong_program_that_passes_the_candidates_gets_a_search_or_is_named(
    ojstress, problem, write
):
    problem(spec="n; a[n]; 1 <= n <= 9; 1 <= a <= 1e9")
    write("solutions/wrong/magic.py", READ + "print(max(a) + (123456789 in a))\n")
    write("solutions/wrong/broken.py", "(")
    write("solutions/mine.py", READ + "print(a[0])\n")
    report = ojstress("corpus", "fill", "--cases", 12, "-j", 1, code=1).stdout
    assert "): catches solutions/wrong/magic.py" in report
    assert "✗ solutions/wrong/broken.py: it does not compile" in report
    assert "solutions/mine.py should be right, but gets WA on filled-" in report


def test_a_brute_force_alone_bounds_the_sizes_and_beside_a_fast_reference_it_does_not(
    ojstress, problem, write
):
    spec = "n; a[n]; 1 <= n <= 3000; 0 <= a <= 1"
    folder = problem("hooks:cubic", "reference_time_limit: 0.3\n", spec)
    report = ojstress("corpus", "fill", "--cases", 2, "--out", "alone").stdout
    assert "the references answer only up to n = " in report
    problem("[hooks:cubic, hooks:largest]", "reference_time_limit: 0.3\n", spec)
    ojstress("corpus", "fill", "--cases", 4)
    assert 3000 in map(len, lists(folder))
    ojstress("corpus", "check")


def test_a_package_gets_no_case_that_one_of_its_accepted_solutions_fails(ojstress, write, tmp_path):
    write("problem.yaml", "name: Largest\n")
    write("data/sample/1.in", "2\n7 7\n")
    write("data/sample/1.ans", "7\n")
    for name in "ab":
        write(f"submissions/accepted/{name}.py", READ + "print(max(a))\n")
    write("submissions/accepted/c.py", READ + "print(max(a[0], a[1], *a))\n")
    report = ojstress("corpus", "fill", "--spec", ONLY_SEVENS, "--cases", 5, "-j", 1).stdout
    assert "cases were left out on which submissions/accepted/c.py gets RE" in report
    assert "n = 3,000" in (tmp_path / "data/secret/filled-01.desc").read_text()
    assert "the problem is sound" in ojstress("verify").stdout


def test_a_reference_that_crashes_at_the_bound_is_not_called_slow(ojstress, problem, write):
    write("ref.py", READ + "[0][n // 3000]\nprint(max(a))\n")
    problem("ref.py", spec=ONLY_SEVENS)
    report = " ".join(ojstress("corpus", "fill", "--cases", 1, "-j", 1).stdout.split())
    assert "note: the reference ref.py crashed" in report
    assert "on a case with n up to 3,000" in report


def test_a_case_that_is_there_with_a_wrong_answer_stops_fill_and_export(ojstress, problem, write):
    problem()
    write("cases/mine.in", "2\n1 2\n")
    write("cases/mine.out", "1\n")
    for command in (["corpus", "fill"], ["export", "a.zip", "--format", "plain"]):
        assert "mine.out is not the references' answer" in ojstress(*command, code=2).stderr


TWO_GROUPS = """groups:
  - {name: one, points: 30, cases: "one[1-3]", rules: n = 1}
  - {name: full, points: 70, cases: "full[1-4]"}
"""


def test_a_stated_score_leads_the_search_in_each_group(ojstress, problem, write):
    problem(more=TWO_GROUPS, spec="n; a[n]; 1 <= n <= 9; 1 <= a <= 1e9")
    write("solutions/magic.py", "# score: 0\n" + READ + "print(max(a) + (123456789 in a))\n")
    write("solutions/hard.py", "# score: 0\n" + READ + "print(a[0])\n")
    report = ojstress("corpus", "fill", "--cases", 7, "--seed", 1, "-j", 1).stdout
    assert re.search(r"\+ one\d .*catches solutions/magic.py", report)
    assert "solutions/hard.py states a score of 0, but these tests give it 30" in report


def test_a_sample_counts_as_a_catch_and_a_pattern_may_run_out_of_names(ojstress, problem, write):
    folder = problem(
        more=TWO_GROUPS.replace("1-4", "1-2"), spec="n; a[n]; 1 <= n <= 9; 1 <= a <= 1e9"
    )
    write("cases/sample.in", "2\n31337 5\n")
    write("cases/one2.out", "stray\n")
    write("solutions/wrong/w.py", READ + "print(max(a) + (a == [31337, 5]))\n")
    report = ojstress("corpus", "fill").stdout
    assert "they catch 1 of 1 wrong program" in report
    assert "w.py fails only cases that are worth nothing" in report
    assert "the groups' patterns have no more names" in report
    assert sorted(reasons(folder)) == ["full1", "full2", "one1", "one3"]


@pytest.mark.needs("cpp")
def test_no_answer_is_stored_that_a_lone_reference_has_overflowed_on(ojstress, problem, write):
    body = 'int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a * b);'
    write("ref.c", f"#include <stdio.h>\nint main() {{ {body} }}\n")
    problem("ref.c", spec="a b; 1 <= a, b <= 1e9")
    report = ojstress("corpus", "fill", "--cases", 4, "-j", 1).stdout
    assert "left out on which the reference may be wrong: ref.c:2" in report
    write("right.py", "a, b = map(int, input().split())\nprint(a * b)\n")
    ojstress("judge", "right.py")
