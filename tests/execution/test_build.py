"""Sources as people keep them, and the cache."""

import pytest

from harness.errors import MissingToolchain, UsageError
from harness.execution.source import read_source
from harness.settings.limits import SOURCE_LIMIT_BYTES
from harness.system.folders import cache_folder

GREETING = 'print("안녕")  # 인사\r\n'
C_PROGRAM = '#include <stdio.h>\nint main(void) { printf("%d", N); }'


@pytest.mark.parametrize(
    "content",
    [
        GREETING.encode("cp949"),
        GREETING.encode("utf-8-sig"),
        GREETING.encode("utf-16"),
        f"# -*- coding: cp949 -*-\r\n{GREETING}".encode("cp949"),
        f"#!/usr/bin/python\n# coding=euc-kr\n{GREETING}".encode(),
    ],
)
def test_python_runs_in_any_encoding(program, run_cold, content):
    assert run_cold(program("뱀과 사다리/-a.py", content))[1].stdout.decode() == "안녕\n"


@pytest.mark.needs("java")
def test_any_java_class_runs_with_a_note_on_what_the_judge_would_refuse(program, run_cold):
    code = "package 백준.bfs;\r\nclass Helper {}\r\npublic class 뱀 { // 주석\r\n"
    code += 'public static void main(String[] a) { System.out.print("답"); } }'
    built = program("2438 - 별 찍기.java", code.encode("cp949"))
    assert run_cold(built)[1].stdout.decode() == "답"
    assert [note.partition(": ")[2] for note in built.notes] == [
        "rename the class 뱀 to Main",
        "remove `package 백준.bfs;`",
    ]


@pytest.mark.needs("cpp")
def test_cpp_that_only_an_older_standard_accepts_is_no_compile_error(program):
    (note,) = program("a.cpp", "int requires = 0; int main() { return requires; }").notes
    assert "gnu++17" in note


@pytest.mark.needs("cpp")
def test_cpp_gets_a_new_standard_and_the_judges_macros(program):
    code = "#if BOJ && ONLINE_JUDGE\nconsteval int zero() { return 0; }\n#endif\n"
    assert program("a.cpp", code + "int main() { return zero(); }").notes == ()


@pytest.mark.needs("c")
def test_the_cache_goes_by_content_and_flags_and_survives_damage(
    program, run_cold, monkeypatch, tmp_path
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def stored():
        """A build that is compiled replaces its entry with a new file."""
        return {path: path.stat().st_ino for path in tmp_path.glob("cache/**/*.zip")}

    def outcome(name, value):
        before = stored()
        built = program(name, C_PROGRAM, flags=(f"-DN={value}",))
        return run_cold(built)[1].stdout, "cached" if stored() == before else "compiled"

    assert outcome("a.c", 1) == (b"1", "compiled")
    assert outcome("b.c", 1) == (b"1", "cached")
    (entry,) = cache_folder().rglob("*.zip")
    whole = entry.read_bytes()
    assert outcome("a.c", 2) == (b"2", "compiled")
    for damaged in (b"", whole[:1000], whole[:5000] + b"rot" + whole[5003:]):
        entry.write_bytes(damaged)
        assert outcome("a.c", 1) == (b"1", "compiled")


@pytest.mark.needs("c")
def test_a_flag_that_the_compiler_refuses_is_not_the_programs_fault(program):
    with pytest.raises(MissingToolchain, match="check --cflags"):
        program("a.c", "int main(void) {}", flags=("--no-such-flag",))


def test_a_part_brings_its_own_modules_but_none_that_shadow_the_library(write, tmp_path):
    write("shapes.py", "import sizes")
    write("sizes.py", "")
    write("random.py", "raise SystemExit")
    source = read_source(write("gen.py", "import random, shapes as s"), search=[tmp_path])
    assert sorted(source.companions) == ["shapes.py", "sizes.py"]


@pytest.mark.needs("cpp")
def test_a_missing_testlib_says_where_to_get_it(program):
    with pytest.raises(UsageError, match=r"MikeMirzayanov/testlib.*--include DIR"):
        program("gen.cpp", '#include "testlib.h"\n')


def test_an_oversized_source_is_refused(write):
    with pytest.raises(UsageError, match=r"big\.py: larger than 2 MB"):
        read_source(write("big.py", "#" * (SOURCE_LIMIT_BYTES + 1)))


@pytest.mark.needs("c")
def test_a_warning_of_undefined_behaviour_is_passed_on_also_from_the_cache(program):
    code = "int d[100];\nint main(void) { d[100] = 1; return 0; }"
    notes = [program(name, code).notes for name in ("a.c", "b.c")]
    assert ["a.c:2:" in notes[0][0], "b.c:2:" in notes[1][0]] == [True, True]
