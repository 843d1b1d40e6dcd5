import os
import resource

import pytest


@pytest.fixture
def course(adder, write):
    adder("class/김철수/sol.py")
    adder("class/b.py", "a += a > 5")
    write("class/c.py", "print(")
    adder("class/d.py", "os.abort()")
    write("class/notes.txt", "")
    write("class/.git/hooks/update.py", "")


def test_a_folder_gives_a_row_for_each_program_whatever_is_wrong_with_the_others(
    ojstress, course, write
):
    write("class/a.py", "#" * (3 << 20))
    document = ojstress.json("stress", "class", "--cases", 20, "--seed", 1, code=2)
    assert [(result["submission"], result["verdict"]) for result in document["results"]] == [
        ("class/a.py", None),
        ("class/b.py", "WA"),
        ("class/c.py", "CE"),
        ("class/d.py", "RE"),
        ("class/김철수/sol.py", "AC"),
    ]
    assert (document["skipped_files"], "a.py: larger than" in document["error"]) == (1, True)


def test_failures_are_grouped_by_mistake(ojstress, write, wrong):
    for name in "ab":
        write(f"class/{name}.py", wrong.read_text())
    write("class/c.py", "1 / 0")
    shown = ojstress("stress", "class", code=1).stdout
    headings = [line for line in shown.splitlines() if line.startswith("──")]
    assert headings == ["── optional-ladders: 2 programs", "── runtime error: 1 program"]
    assert shown.endswith("0 passed, 3 failed\n")


def test_each_case_is_made_once_for_all(ojstress, adder, write, tmp_path):
    log = tmp_path / "log"
    write(
        "logged.py", f"def pairs(rng):\n    open({str(log)!r}, 'a').write('.')\n    return '1 1\\n'"
    )
    write("problem.yaml", "format: 1\nreferences: sum_hooks:add\ngenerators: logged:pairs")
    results = ojstress.json("stress", *(adder(f"{n}.py") for n in "cab"), "--cases", 50)["results"]
    assert [(r["submission"], r["cases"]) for r in results] == [(f"{n}.py", 50) for n in "cab"]
    assert len(log.read_text()) == 50


def test_without_a_sandbox_auto_warns_once_for_a_folder_and_require_refuses(ojstress, adder):
    adder("class/a.py")
    adder("class/b.py")
    bare = {"env": {"PATH": ""}}
    assert ojstress("stress", "class", "--cases", 2, **bare).stderr.count("no sandbox") == 1
    assert ojstress("stress", "class/a.py", "--cases", 2, **bare).stderr == ""
    assert (
        "bubblewrap" in ojstress("stress", "class", "--sandbox", "require", code=2, **bare).stderr
    )


def test_a_submission_sees_neither_the_answers_nor_its_neighbours(ojstress, adder, write, sandbox):
    secrets = [write("cases/1.out", "3\n"), write("class/other.txt", "")]
    write("cases/1.in", "1 2\n")
    adder("class/spy.py", f"assert not any(map(os.path.exists, {list(map(str, secrets))}))")
    assert ojstress.result("stress", "class", "--cases", 9, "--sandbox", "require")["warm"]
    assert ojstress.result("judge", "class", "--sandbox", "off", code=1)["verdict"] == "RE"


def test_output_that_crashes_the_checker_costs_only_its_own_row(ojstress, adder, write):
    write("check.py", "import sys; exit(int(open(sys.argv[2]).read()) != 3)")
    write("cases/1.in", "1 2\n")
    names = (adder("a.py", "print('answer:')"), adder("b.py"))
    document = ojstress.json("judge", *names, "--checker", "check.py", "-j", 1, code=3)
    assert [result["verdict"] for result in document["results"]] == [None, "AC"]
    assert document["error"].startswith("a.py: the checker check.py crashed")


def test_a_linked_folder_is_named_among_the_skipped(ojstress, adder, tmp_path):
    adder("class/a.py")
    adder("elsewhere/b.py")
    (tmp_path / "class/linked").symlink_to(tmp_path / "elsewhere")
    assert "1 other file skipped (class/linked)" in ojstress("stress", "class", "--cases", 1).stdout


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read any folder")
@pytest.mark.parametrize("mode", [0o000, 0o400])
def test_an_unreadable_folder_gets_a_row(ojstress, adder, tmp_path, mode):
    adder("class/a/sol.py")
    adder("class/b/sol.py")
    (tmp_path / "class/b").chmod(mode)
    try:
        readable, locked = ojstress.json("stress", "class", "--cases", 1, code=2)["results"]
    finally:
        (tmp_path / "class/b").chmod(0o700)
    assert (readable["verdict"], "Permission denied" in locked["error"]) == ("AC", True)


def test_a_write_that_fails_as_on_a_full_disk_costs_only_its_own_row(ojstress, adder):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    names = (adder("a.py", "#" * 200_000), adder("b.py"))
    document = ojstress.json("stress", *names, "--cases", 1, preexec_fn=no_room, code=2)
    assert [result["verdict"] for result in document["results"]] == [None, "AC"]
    assert "File too large, under `ulimit -f" in document["error"]


@pytest.mark.parametrize("folder", ["p/submissions/accepted", "p/submissions/accepted/parts"])
def test_a_packages_solution_of_several_files_is_one_submission(ojstress, write, folder):
    write("p/problem.yaml", "name: Twice\n")
    write("p/.timelimit", "2")
    write("p/data/sample/1.in", "7\n")
    write("p/data/sample/1.ans", "14\n")
    write("p/submissions/accepted/parts/main.py", "import twice\nprint(twice.of(int(input())))\n")
    write("p/submissions/accepted/parts/twice.py", "def of(n):\n    return 2 * n\n")
    result = ojstress.result("judge", folder, "--problem", "p")
    assert (result["submission"], result["verdict"]) == ("p/submissions/accepted/parts", "AC")
