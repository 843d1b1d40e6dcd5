"""Plain files, folders of tests, and testcase.ac folders."""

import pytest

from harness import assert_survives
from harness.errors import OjstressError, UsageError
from harness.judging.jury import built_problem
from harness.problem.testcase_ac import load_testcase_ac

pytestmark = pytest.mark.usefixtures("one_worker")

GEN = "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(random.randint(1, 1000))"
PLAIN = ("--ref", "ref.py", "--gen", "gen.py", "--cases", 20, "--seed", 1)


@pytest.fixture(autouse=True)
def doubling(write):
    write("gen.py", GEN)
    write("ref.py", "print(2 * int(input()))")
    write("sol.py", "n = int(input()); print(n + n, end=' \\r\\n')")


def test_three_plain_files_are_enough(ojstress, write):
    assert ojstress.result("stress", "sol.py", *PLAIN)["families"] == {"gen": 20}
    exact = ("--compare", "exact", "--no-shrink")
    assert ojstress.result("stress", "sol.py", *PLAIN, *exact, code=1)["verdict"] == "WA"


def test_a_tolerance_forgives_rounding(ojstress, write):
    write("sol.py", "print(2.0000001 * int(input()))")
    assert ojstress.result("stress", "sol.py", *PLAIN, "--tolerance", "1e-6")["verdict"] == "AC"


def test_a_generator_that_ignores_its_seed_but_varies_is_fine(ojstress, write):
    write("gen.py", "import os; print(int.from_bytes(os.urandom(3), 'big'))")
    assert ojstress.result("stress", "sol.py", *PLAIN)["verdict"] == "AC"


def test_a_generator_that_varies_only_with_the_clock_gets_a_warning(ojstress, write):
    write("gen.py", "import time; print(int(time.time()))")
    assert "only with the clock" in ojstress("stress", "sol.py", *PLAIN).stderr


@pytest.mark.parametrize(
    ("file", "code", "flags", "blame"),
    [
        ("gen.py", "1 / 0", (), "the generator gen.py crashed (exit code 1) on seed"),
        ("gen.py", "print(5)", (), "the generator gen.py made the same case"),
        ("gen.py", "print(", (), "gen.py does not compile"),
        ("v.py", "exit('too big')", ("--validator", "v.py"), "gen.py made an invalid case"),
        ("v.py", "inptu()", ("--validator", "v.py"), "the validator v.py crashed: NameError"),
        ("v.py", "assert 1 > 2", ("--validator", "v.py"), "v.py says: assert 1 > 2 failed"),
        ("ref.py", "[][0]", (), "the reference ref.py crashed"),
        ("ref.py", "while 1: 1", ("--ref-time-limit", 0.3), "ref.py did not finish within 0.3 s"),
        ("r2.py", "print(0)", ("--ref", "r2.py"), "the references disagree: none has a majority"),
        ("r2.py", "print(0)", ("--ref", "r2.py", "--ref", "sol.py"), "the odd one out is r2.py"),
        ("c.py", "raise KeyError", ("--checker", "c.py"), "the checker c.py crashed"),
        ("c.py", "exit(3)", ("--checker", "c.py"), "the checker c.py gave up"),
        ("c.py", "exit(1)", ("--checker", "c.py"), "rejects the reference's own output"),
        ("c.py", "print(0.0)", ("--checker", "c.py"), "c.py accepts both 'banana' and an empty"),
    ],
)
def test_a_broken_part_is_blamed_and_the_submission_is_not(
    ojstress, write, file, code, flags, blame
):
    write(file, code)
    document = ojstress.json("stress", "sol.py", *PLAIN, "--cases", 3, *flags, code=3)
    assert blame in document["error"]
    assert all(result["verdict"] is None for result in document["results"])


def test_a_generator_that_hangs_is_blamed_too(write, tmp_path, monkeypatch):
    limits = built_problem.GENERATOR_LIMITS.with_time(0.2)
    monkeypatch.setattr(built_problem, "GENERATOR_LIMITS", limits)
    gen = write("gen.py", "import time; time.sleep(60)")
    with pytest.raises(OjstressError, match=r"the generator gen\.py did not finish within 0\.2 s"):
        assert_survives(tmp_path / "sol.py", ref=tmp_path / "ref.py", gen=gen, cases=20)


def test_a_checker_rules_on_several_right_answers(ojstress, write):
    check = "import sys\n_, got, want = (int(open(f).read()) for f in sys.argv[1:])\n"
    write("check.py", check + "if abs(got) != want: sys.exit('wrong size')")
    words = ("stress", "sol.py", *PLAIN, "--checker", "check.py", "--no-shrink")
    write("sol.py", "print(-2 * int(input()))")
    ojstress(*words)
    write("sol.py", "print(-3 * int(input()))")
    assert "wrong size" in ojstress(*words, code=1).stdout


def test_a_folder_of_tests_needs_no_reference(ojstress, write):
    for n in (2, 10):
        write(f"test/sample-{n}.in", f"{n}\r\n")
        write(f"test/sample-{n}.out", f"{2 * n}\r\n".encode("utf-8-sig"))
    assert ojstress.result("judge", "sol.py", "--case", "test")["cases"] == 2
    write("test/sample-10.out", "21")
    result = ojstress.result("judge", "sol.py", "--case", "test", code=1)
    assert (result["cases"], result["counterexample"]["expected"]) == (2, "21\n")
    write("test/sample-1.in", "1")
    assert "has no answer" in ojstress("judge", "sol.py", "--case", "test", code=2).stderr


def test_a_wrong_answer_file_accuses_no_right_program(ojstress, write, right):
    write("b.in", "2 1\n7 20\n13 99\n3 2\n")
    write("b.out", "3\n")
    assert (
        "b.out is not the references' answer"
        in ojstress("judge", right, "--case", "b.in", code=2).stderr
    )


def test_an_illegal_board_among_legal_ones_accuses_no_right_program(ojstress, write, right):
    for name, board in (("1", "1 1\n6 98\n3 2\n"), ("2", "1 1\n6 198\n3 2\n")):
        write(f"b/{name}.in", board)
        write(f"b/{name}.out", "2\n")
    assert "2.in:2: " in ojstress("judge", right, "--case", "b", code=2).stderr


def test_a_forgotten_problem_or_reference_is_pointed_out(ojstress):
    assert "for another problem" in ojstress.result("stress", "sol.py", code=1)["notes"][-1]
    assert "add --ref" in ojstress("stress", "sol.py", "--gen", "gen.py", code=2).stderr


def test_a_generated_case_ends_its_last_line_as_on_a_judge(ojstress, write):
    write("gen.py", GEN.removesuffix(")") + ", end='')")
    write("sol.py", "print(2 * int(open(0).read()[:-1]))")
    assert ojstress.result("stress", "sol.py", *PLAIN)["verdict"] == "AC"
    write("sol.py", "print(0)")
    assert ojstress.result("stress", "sol.py", *PLAIN, code=1)["counterexample"]["input"] == "1\n"


def test_a_20_mb_case_shows_its_start_and_is_saved_whole(ojstress, write):
    write("gen.py", "import sys; print(sys.argv[1] + 'x' * (20 << 20))")
    write("ref.py", "print(len(input()))")
    write("sol.py", "print(0)")
    shown = ojstress("stress", "sol.py", *PLAIN[:4], "--cases", 1, "--no-shrink", code=1).stdout
    assert len(shown) < 2000
    words = shown.split()
    with open(words[words.index("--case") + 1], "rb") as saved:
        assert len(saved.read()) > 20 << 20


@pytest.mark.needs("c")
def test_a_testcase_ac_folder_works_as_it_is(ojstress, write):
    write("repo/third_party/testlib/testlib.h", "#include <stdio.h>\n#include <stdlib.h>\n")
    folder = "repo/testcase/boj/1234"
    files = {
        "metadata.yaml": 'title: "두 배"\ntimeLimitMs: 0\ncodes:\n  generator_1.c: c99\n',
        "generator_1.c": '#include "testlib.h"\nint main(int c, char **v) { puts(v[1]); }',
        "singlegen_max.py": "print(1000)",
        "singlegen_max.py.out": "2000\n",
        "correct_a.py": "print(int(input()) * 2)",
        "correct_b.cs": "class Unsupported {}",
        "rejected_small.py": "print(2 * int(input()) % 256)",
        "checker.py": "import sys; exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
        "sample_1.in": "4\n",
        "sample_1.out": "8\n",
        "testcase_2.txt": "5",
    }
    for name, content in files.items():
        write(f"{folder}/{name}", content)
    document = ojstress.json("stress", "sol.py", "--problem", folder, "--cases", 10)
    assert (document["problem"], document["results"][0]["cases"]) == ("boj/1234 (두 배)", 13)
    assert (
        "rejected_small.py: 1 case, WA\n    singlegen_max.py"
        in ojstress("verify", "--problem", folder).stdout
    )


def test_a_testcase_ac_folder_has_the_sites_rules(write):
    def folder(name, metadata):
        write(f"testcase/{name}/correct.py", "")
        return write(f"testcase/{name}/metadata.yaml", metadata).parent

    boj, koi = (load_testcase_ac(folder(name, "title: x")) for name in ("boj/1616", "koi/2025/1"))
    assert (boj.judge, koi.judge, boj.limits.output_bytes) == ("baekjoon", "none", 80 << 20)
    with pytest.raises(UsageError, match=r"metadata\.yaml:1: .* no checker"):
        load_testcase_ac(folder("koi/2025/2", "isSpecialJudge: true"))


def test_an_answer_in_cp949_accuses_no_right_program(ojstress, write):
    write("sol.py", "print('가능' if input().split(' ') == ['1', '2'] else '불가능')")
    write("d/1.IN", "1\xa02")
    write("d/1.out.txt", "가능\r\n".encode("cp949"))
    assert ojstress.result("judge", "sol.py", "--case", "d")["verdict"] == "AC"


def test_a_checker_sees_an_output_that_equals_the_answer(ojstress, write):
    read = "import sys; i, o, a = (open(p).read() for p in sys.argv[1:])\n"
    write("c.py", read + "exit(o != a or int(i) == 2)")
    for n in (1, 2):
        write(f"d/{n}.in", f"{n}\n")
        write(f"d/{n}.out", f"{2 * n}\n")
    said = ojstress("judge", "ref.py", "--case", "d", "--checker", "c.py", code=3).stderr
    assert "the checker c.py rejects the answer in d/2.out" in said
