"""Students who have handed in no program."""

import csv

import pytest


@pytest.fixture
def rows(ojstress, adder, write, tmp_path):
    """rows(*files) has the reason for each entry of the class that is not judged."""

    def rows(*files, code=2):
        write("cases/1.in", "1 2\n")
        for name in files:
            if name.endswith("/"):
                (tmp_path / "class" / name).mkdir(parents=True)
            else:
                adder(f"class/{name}")
        results = ojstress.json("judge", "class", code=code)["results"]
        return {r["submission"].removeprefix("class/"): r["error"] for r in results if r["error"]}

    return rows


def test_a_students_folder_without_a_program_gets_a_row(rows):
    found = rows("a/sol.py", "b/sol.txt", "c/", "d/hw/hw.zip", "e/sol.rb", "f/x.png", "g/.DS_Store")
    assert found == {
        "b": "holds no program: sol.txt is not named as a program; if it is one, save it with its "
        "language's extension",
        "c": "holds no program: it is empty",
        "d": "holds no program: hw.zip is an archive; unpack it",
        "e": "holds no program: sol.rb is in a language that ojstress does not run",
        "f": "holds no program, only x.png",
        "g": "holds no program: it is empty",
    }


def test_so_do_loose_files_and_folders_within_sections(rows):
    found = rows("kim.py", "lee.py.txt", "park.zip", "2024001.cs", "A/x/sol.py", "A/y/sol.txt")
    assert list(found) == ["2024001.cs", "A/y", "lee.py.txt", "park.zip"]


def test_what_comes_with_a_program_or_is_the_teachers_gets_none(rows):
    students = ("a/sol.py", "a/report.pdf", "a/img/", "b/src/sol.py", "b/misc/", "c.py", "c_1.pdf")
    teachers = ("README.txt", "tests/1.in", "input1.txt", "marks.csv", ".git/", "__MACOSX/x.zip")
    assert rows(*students, *teachers, code=0) == {}


def test_the_row_is_in_every_report_and_has_no_score(ojstress, adder, write, tmp_path):
    adder("class/a/sol.py"), adder("class/b/sol.txt"), write("cases/1.in", "1 2\n")
    files = ("--csv", "m.csv", "--html", "m.html", "--junit", "m.xml")
    shown = ojstress("judge", "class", "--keep-going", *files, code=2).stdout
    for text in (shown, *((tmp_path / name).read_text("utf-8") for name in ("m.html", "m.xml"))):
        assert "holds no program: sol.txt" in text
    with (tmp_path / "m.csv").open(encoding="utf-8-sig") as file:
        _, row = csv.DictReader(file)
    assert (row["submission"], row["score"]) == ("class/b", "")
    assert row["outcome"].startswith("holds no program")


def test_code_gets_a_row_under_any_name_and_the_assignment_gets_none(rows):
    found = rows("kim.py", "Bin/sol.txt", "assignment.pdf", "hw3.pdf", "results/a.html")
    assert list(found) == ["Bin"]
