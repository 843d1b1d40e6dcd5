import signal
import time
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.usefixtures("one_worker")

READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))\n"
FROM_ZERO = READ + "print(max(0, *a))\n"
SKIPS_LAST = READ + "print(max(a[: max(1, n - 1)]))\n"
GENERATOR = """import random, sys
random.seed(int(sys.argv[-1]))
n = random.randint(1, 6)
print(n)
print(*[random.randint(-9, 9) for _ in range(n)])
"""
GENERATOR_HOOK = """def array(rng):
    a = [rng.randint(-9, 9) for _ in range(rng.randint(1, 6))]
    return f"{len(a)}\\n{' '.join(map(str, a))}\\n"
"""
SAMPLE, ANSWER = "3\n1 5 2\n", "5\n"
POLYGON = """<problem short-name="largest">
    <judging>
        <testset name="tests">
            <time-limit>2000</time-limit>
            <memory-limit>268435456</memory-limit>
            <test-count>1</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
                <test method="manual" sample="true"/>
            </tests>
        </testset>
    </judging>
    <assets>
        <solutions>
            <solution tag="main"><source path="right.py" type="python.3"/></solution>
            <solution tag="wrong-answer"><source path="a&amp;b.py" type="python.3"/></solution>
        </solutions>
    </assets>
</problem>
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def folder(ojstress, write, tmp_path):
    """A problem whose only case catches no one."""
    write("problem.yaml", "format: 1\nreferences: solutions/right.py\ngenerators: gen:array\n")
    write("gen.py", GENERATOR_HOOK)
    write("solutions/right.py", RIGHT)
    write("solutions/wrong/from_zero.py", FROM_ZERO)
    write("sample.txt", SAMPLE)
    ojstress("corpus", "add", "sample.txt", "--name", "sample")
    return tmp_path


def test_it_mends_a_corpus_that_verify_finds_weak_and_then_has_nothing_to_do(ojstress, folder):
    ojstress("verify", code=1)
    before = contents(folder / "cases")
    report = ojstress("corpus", "harden", "--seed", 1).stdout
    assert "+ hardened-1 (5 bytes): solutions/wrong/from_zero.py gets WA on it" in report
    assert "the tests catch 1 of 1 program; they caught 0 before" in report
    after = contents(folder / "cases")
    assert all(after[path] == before[path] for path in before if path.stem == "sample")
    assert (folder / "cases/hardened-1.out").read_text() == "-1\n"
    ojstress("verify")
    assert "added nothing" in ojstress("corpus", "harden").stdout
    assert contents(folder / "cases") == after


def test_cases_that_were_placed_by_hand_need_no_reason_once_it_starts_a_recipe(
    ojstress, folder, write
):
    for path in (folder / "cases").iterdir():
        path.unlink()
    write("cases/1.in", SAMPLE)
    write("cases/1.out", ANSWER)
    ojstress("corpus", "harden", "--seed", 1)
    assert "the problem is sound" in ojstress("verify").stdout


def test_submissions_share_cases_and_a_right_one_survives_without_failing_the_run(
    ojstress, folder, write
):
    (folder / "solutions/wrong/from_zero.py").unlink()
    for name, text in (("a", SKIPS_LAST), ("b", SKIPS_LAST + "# again"), ("c", RIGHT)):
        write(f"class/{name}.py", text)
    report = ojstress("corpus", "harden", "class", "--cases", 100, "--seed", 1).stdout
    assert "added 1 case" in report
    assert "class/c.py: no failure in 101 cases" in report
    results = ojstress.json("judge", "class", code=1)["results"]
    assert [result["verdict"] for result in results] == ["WA", "WA", "AC"]


def test_a_known_wrong_program_that_survives_fails_the_run(ojstress, folder, write):
    write("solutions/wrong/from_zero.py", RIGHT)
    assert "catch 0 of 1" in ojstress("corpus", "harden", "--cases", 50, code=1).stdout


def test_a_case_that_a_right_solution_fails_too_is_not_added(ojstress, folder, write):
    write("solutions/contender.py", FROM_ZERO)
    report = ojstress("corpus", "harden", "--cases", 200, "--seed", 1, code=1).stdout
    assert "so does solutions/contender.py (WA)" in report
    assert "added nothing" in report


def test_a_large_case_is_kept_as_a_file_that_the_recipe_names(ojstress, folder, write):
    write("large.txt", "9000\n" + " ".join("1" * 9000) + "\n")
    ojstress("corpus", "add", "large.txt", "--name", "large")
    assert "file: large.in" in (folder / "cases/recipe.yaml").read_text()
    ojstress("corpus", "check")
    ojstress("corpus", "regen", "--out", "copy")
    assert (folder / "copy/large.in").read_text() == (folder / "large.txt").read_text()


def test_an_interruption_keeps_what_was_added_and_leaves_the_corpus_whole(ojstress, folder, write):
    write("class/right.py", RIGHT)
    with ojstress.start("corpus", "harden", "class", "--time", 200) as process:
        while process.poll() is None and not (folder / "cases/hardened-2.in").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=100)
    assert process.returncode == 130
    assert "3 cases" in ojstress("corpus", "check").stdout


@pytest.mark.parametrize(
    ("manifest", "description"),
    [
        ("name: Largest\n", "desc"),
        ("problem_format_version: 2025-09\nname: Largest\nlimits: {time_limit: 2}\n", "yaml"),
    ],
)
def test_an_icpc_package_gains_secret_data(ojstress, write, tmp_path, manifest, description):
    write("p/problem.yaml", manifest)
    write("p/data/sample/1.in", SAMPLE)
    write("p/data/sample/1.ans", ANSWER)
    write("p/submissions/accepted/right.py", "#!/usr/bin/env python3\n" + RIGHT)
    write("p/submissions/wrong_answer/zero.py", "#!/usr/bin/env python3\n" + FROM_ZERO)
    spec = "n; a[n]; 1 <= n <= 9; -9 <= a <= 9"
    ojstress("corpus", "harden", "--problem", "p", "--spec", spec, "--seed", 1)
    added = {path.name: data for path, data in contents(tmp_path / "p/data/secret").items()}
    assert b"zero.py gets WA" in added.pop(f"hardened-1.{description}")
    assert added == {"hardened-1.in": b"1\n-1\n", "hardened-1.ans": b"-1\n"}
    ojstress("verify", "--problem", "p")


def test_a_polygon_package_gains_a_listed_test(ojstress, write, tmp_path):
    write("p/problem.xml", POLYGON)
    write("p/tests/01", SAMPLE)
    write("p/tests/01.a", ANSWER)
    write("p/right.py", RIGHT)
    write("p/a&b.py", FROM_ZERO)
    write("gen.py", GENERATOR)
    ojstress("corpus", "harden", "--problem", "p", "--gen", "gen.py", "--seed", 1)
    testset = ElementTree.parse(tmp_path / "p/problem.xml").find("judging/testset")
    assert testset.findtext("test-count") == "2"
    assert testset.findall("tests/test")[1].get("description") == "a&b.py gets WA on it"
    assert (tmp_path / "p/tests/02.a").read_text() == "-1\n"
    ojstress("verify", "--problem", "p")


def test_a_program_that_hangs_on_one_case_gets_the_second_that_verify_asks(ojstress, folder, write):
    write("negative.txt", "1\n-1\n")
    ojstress("corpus", "add", "negative.txt", "--why", "the only one below zero")
    assert "added 1 case" in ojstress("corpus", "harden", "--seed", 1, "-j", 1).stdout
    assert (folder / "cases/hardened-1.in").read_text() != "1\n-1\n"
    assert (
        ojstress.result("judge", "solutions/wrong/from_zero.py", "--keep-going", code=1)["failures"]
        == 2
    )


def test_a_program_that_does_not_compile_is_not_counted_as_caught(ojstress, folder, write):
    write("solutions/wrong/from_zero.py", "print(")
    report = ojstress("corpus", "harden", code=1).stdout
    assert "does not compile" in report
    assert "catch 0 of 1" in report


def test_a_checker_that_accepts_anything_is_named_before_the_search(ojstress, folder, write):
    write("lax.py", "pass")
    write("problem.yaml", (folder / "problem.yaml").read_text() + "checker: lax.py\n")
    assert "would pass any program" in ojstress("corpus", "harden", "--cases", 5, code=3).stderr


def test_flags_alone_describe_the_problem(ojstress, write, tmp_path):
    write("right.py", RIGHT)
    write("wrong.py", FROM_ZERO)
    write("valid.py", READ + "exit(n < 3)\n")
    words = ("--ref", "right.py", "--validator", "valid.py", "--out", "t", "--seed", 1)
    ojstress("corpus", "harden", "wrong.py", *words, "--spec", "n; a[n]; 1 <= n <= 9; |a| <= 9")
    assert (tmp_path / "t/hardened-1.in").read_text() == "3\n-1 -1 -1\n"
    assert (tmp_path / "t/hardened-1.ans").read_text() == "-1\n"
