"""Each diff goes through JSON, and then through the real `patch`."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from harness.edits.diff import unified_diff
from harness.execution.source import read_source
from tests.conftest import IN_CI

PROGRAM = "n = int(input())\ntotal = 0\nfor i in range(1, n):\n    total += i\nprint(total)\n"
WRONG, RIGHT = "range(1, n)", "range(1, n + 1)"
KOREAN = "# 합을 구한다\n"


@pytest.fixture(autouse=True)
def patch_is_installed():
    if not shutil.which("patch"):
        (pytest.fail if IN_CI else pytest.skip)("patch is not installed")


def diff_of(path, old=WRONG, new=RIGHT):
    before = read_source(path, own=True).text
    return unified_diff(path, before, before.replace(old, new))


def patched(path, diff):
    assert diff.note is None
    sent = json.loads(json.dumps(diff.text)).encode()
    command = ["patch", "--force", "--fuzz=0", path]
    done = subprocess.run(command, input=sent, capture_output=True, check=False)
    assert done.returncode == 0, done
    assert b"offset" not in done.stdout
    return path.read_bytes()


def test_it_is_the_usual_unified_diff(write):
    path = write("a.py", "# sum\n\n" + PROGRAM)
    diff = diff_of(path)
    assert diff.line == 5
    assert diff.text == (
        f"--- {path}\n+++ {path}\n@@ -2,6 +2,6 @@\n \n n = int(input())\n total = 0\n"
        "-for i in range(1, n):\n+for i in range(1, n + 1):\n     total += i\n print(total)\n"
    )


SAVED = {
    "plain": PROGRAM.encode(),
    "crlf": PROGRAM.replace("\n", "\r\n").encode(),
    "mixed line ends": PROGRAM.replace("\n", "\r\n", 3).encode(),
    "a stray cr": PROGRAM.replace("\n", "\r", 1).encode(),
    "doubled cr": PROGRAM.replace("\n", "\r\r\n").encode(),
    "bom": PROGRAM.encode("utf-8-sig"),
    "bom, crlf and no final newline": PROGRAM.strip().replace("\n", "\r\n").encode("utf-8-sig"),
    "no final newline": PROGRAM.strip().encode(),
    "tabs": PROGRAM.replace("    ", "\t").encode(),
    "form feed": ("\f\n# a\fb\vc\x1cd\n" + PROGRAM).encode(),
    "line separator": ("# a\u2028b\x85c\n" + PROGRAM).encode(),
    "korean in utf-8": (KOREAN + PROGRAM).encode(),
    "cp949": PROGRAM.replace("0\n", "0\n" + KOREAN).encode("cp949"),
    "cp949 and crlf": PROGRAM.replace("0\n", "0\n" + KOREAN).replace("\n", "\r\n").encode("cp949"),
    "latin-1": PROGRAM.replace("0\n", "0\n# café\n").encode("latin-1"),
    "coding comment": ("# coding: cp949\n" + PROGRAM).encode(),
}
EDITS = {
    "in the middle": (WRONG, RIGHT),
    "first line": ("int(input())", "int(input()) + 1"),
    "last line": ("print(total)", "print(total + n)"),
    "several places": ("total", "result"),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("form", SAVED)
def test_patch_changes_the_edit_and_no_other_byte(write, form, edit):
    old, new = EDITS[edit]
    path = write("a.py", SAVED[form])
    assert patched(path, diff_of(path, old, new)) == SAVED[form].replace(old.encode(), new.encode())


@pytest.mark.parametrize("name", ["my sol.py", "김 민준.py", '"a.py', "a\tb\n.py", "\udcff.py"])
def test_the_name_of_the_file_does_not_matter(write, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    path = write(name, PROGRAM).relative_to(tmp_path)
    assert RIGHT.encode() in patched(path, diff_of(path))


def test_an_include_that_the_build_rewrites_stays_as_it_was_saved(write):
    saved = f'#include "{write("lib/one.h", "")}"\nint main() {{ return 1; }}\n'
    path = write("a.c", saved)
    assert read_source(path, own=True).text != saved
    expected = saved.replace("return 1", "return 0")
    assert patched(path, diff_of(path, "return 1", "return 0")) == expected.encode()


def test_one_change_among_repeated_lines_is_one_change(write):
    path = write("a.py", "x += 1\n" * 300)
    diff = unified_diff(path, "x += 1\n" * 300, "x += 1\n" * 100 + "pass\n" + "x += 1\n" * 199)
    assert diff.line == 101
    assert [line for line in diff.text.split("\n")[2:] if line[:1] in ("-", "+")] == [
        "-x += 1",
        "+pass",
    ]


LINES = st.lists(st.sampled_from(["a", "b", "", "\tc", "-- d", "@@"]), min_size=1, max_size=20)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    old=LINES,
    new=LINES,
    end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp949"]),
    last=st.sampled_from(["", "\n"]),
)
def test_lines_may_be_added_and_removed_anywhere(write, old, new, end, encoding, last):
    assume(old != new and old[1:])
    first = KOREAN if encoding == "cp949" else ""
    before, after = (first + "\n".join(lines) + last for lines in (old, new))
    path = write("a.py", before.replace("\n", end).encode(encoding))
    result = patched(path, unified_diff(path, before, after))
    assert result == after.replace("\n", end).encode(encoding)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (PROGRAM.encode("utf-16"), "is in UTF-16; first save it as UTF-8"),
        (PROGRAM.encode("utf-16-be"), "is in UTF-16; first save it as UTF-8"),
        (PROGRAM.encode("utf-32"), "is in UTF-32; first save it as UTF-8"),
        (PROGRAM.replace("\n", "\r").encode(), "CR alone; first save it with LF"),
        (PROGRAM.replace(":\n", ": " + KOREAN).encode("cp949"), "not saved as UTF-8; make the"),
    ],
)
def test_a_diff_that_cannot_apply_is_readable_and_says_why(write, saved, cause):
    diff = diff_of(write("a.py", saved))
    assert diff.line == 3
    assert f"\n-for i in {WRONG}:" in diff.text
    assert f"\n+for i in {RIGHT}:" in diff.text
    assert cause in diff.note


def test_a_file_that_has_changed_or_gone_is_noted(write):
    path, after = write("a.py", PROGRAM.replace("0", "1")), PROGRAM.replace(WRONG, RIGHT)
    assert "has changed since" in unified_diff(path, PROGRAM, after).note
    os.remove(path)
    assert "no longer be read" in unified_diff(path, PROGRAM, after).note


def test_a_program_from_standard_input_gets_a_diff_of_what_was_sent(write):
    script = (
        "import sys; from harness.edits.diff import unified_diff\n"
        "from harness.system.files import STDIN\n"
        "from harness.execution.languages import language_named\n"
        "from harness.execution.source import read_source\n"
        "text = read_source(STDIN, language_named('python')).text\n"
        f"diff = unified_diff(STDIN, text, text.replace({WRONG!r}, {RIGHT!r}))\n"
        "assert diff.note is None, diff.note\n"
        "sys.stdout.buffer.write(diff.text.encode())"
    )
    path = write("a.py", SAVED["crlf"])
    diff = subprocess.check_output([sys.executable, "-c", script], input=SAVED["crlf"])
    subprocess.run(["patch", "--force", path], input=diff, check=True)
    assert path.read_bytes() == SAVED["crlf"].replace(WRONG.encode(), RIGHT.encode())
