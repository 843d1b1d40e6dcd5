"""Old and new versions of each language build, and the flags of the judge and the user apply."""

import platform
import subprocess
from pathlib import Path

import pytest

from harness.execution.builder import Builder, BuildFailed
from harness.execution.languages import language_named
from harness.execution.toolchains import toolchain_for

GLOBAL = """#include <cstdio>
#include <iterator>
using namespace std;
int NAME = 7;
int main() { printf("%d", NAME); }"""
JAVA = "public class Main { public static void main(String[] a) { %s } }"
LET_CHAIN = 'fn main() { if let Some(n) = Some(7) && n > 0 { print!("{}", n); } }'


def case(language, *values):
    return pytest.param(*values, marks=pytest.mark.needs(language), id=values[-1])


def version_of(language):
    """The numbers in the first dotted version that the language's first tool prints."""
    tool = next(iter(toolchain_for(language_named(language)).tools.values()))
    said = subprocess.check_output([tool, "--version"], text=True)
    version = next(word for word in said.split() if word[0].isdigit())
    return tuple(int(number) for number in version.split(".")[:2])


@pytest.mark.parametrize(
    ("name", "code", "standard"),
    [
        case("cpp", "a.cpp", GLOBAL.replace("NAME", "size"), "gnu++14"),
        case("cpp", "a.cpp", GLOBAL.replace("NAME", "next"), "gnu++98"),
        case("c", "a.c", 'int printf(); main() { int restrict = 7; exit(!printf("7")); }', "gnu89"),
        case("c", "a.c", 'int printf(const char *, ...);\n#if __STDC_VERSION__ > 201710\n'
             'int main() { printf("7"); }\n#endif', "gnu23"),
        case("rust", "a.rs", 'fn main() { let async = 7; print!("{}", async); }', "Rust 2015"),
    ],
)  # fmt: skip
def test_another_standard_is_tried_with_a_note(program, run_cold, name, code, standard):
    built = program(name, code)
    assert run_cold(built)[1].stdout == b"7"
    assert built.notes[0].startswith(f"it compiles as {standard} but not as ")


@pytest.mark.needs("java")
def test_java_may_use_a_name_that_became_a_keyword(program, run_cold):
    assert run_cold(program("a.java", JAVA % "int _ = 7; System.out.print(_);"))[1].stdout == b"7"


@pytest.mark.needs("java")
def test_javas_preview_features_are_on_when_it_runs_too(program, run_cold):
    code = (
        JAVA % "Object o = 7; switch (o) { case Integer n -> System.out.print(n); default -> {} }"
    )
    if (release := version_of("java")[0]) < 17:
        pytest.skip("a switch on types needs Java 17")
    built = program("a.java", code, flags=("--enable-preview", "--release", str(release)))
    assert run_cold(built)[1].stdout == b"7"


@pytest.mark.needs("cpp")
def test_cpp_may_start_a_thread(program, run_cold):
    code = '#include <cstdio>\n#include <thread>\nint main() { std::thread(puts, "7").join(); }'
    assert run_cold(program("a.cpp", code))[1].stdout == b"7\n"


@pytest.mark.needs("javascript")
def test_node_may_be_an_es_module(program, run_cold):
    built = program("a.mjs", "import fs from 'fs'; fs.writeSync(1, await '7')")
    assert run_cold(built)[1].stdout == b"7"


@pytest.mark.needs("c")
@pytest.mark.parametrize("flags", [(), ("-pedantic-errors",)], ids=["usual", "strict"])
def test_c_may_have_implicit_int(program, run_cold, flags):
    """With the flag, an older GCC is as strict as one from version 14 is by itself."""
    code = '#include <stdio.h>\nmain() { printf("7"); return 0; }'
    assert run_cold(program("a.c", code, flags=flags))[1].stdout == b"7"


@pytest.mark.needs("c")
def test_c_may_mix_implicit_int_with_later_features(program, run_cold):
    code = 'n; main() { for (int i = 0; i < 7; i++) n++; printf("%d", n); }'
    assert run_cold(program("a.c", code))[1].stdout == b"7"


@pytest.mark.needs("rust")
def test_rust_2024_builds_and_the_users_flags_win(program, run_cold):
    if version_of("rust") < (1, 88):
        pytest.skip("chains of `let` need Rust 1.88")
    assert "as Rust 2024" in program("a.rs", LET_CHAIN).notes[0]
    built = program("a.rs", LET_CHAIN, flags=("--edition", "2024", "-O"))
    assert (run_cold(built)[1].stdout, built.notes) == (b"7", ())
    with pytest.raises(BuildFailed, match="2024"):
        program("a.rs", LET_CHAIN, flags=("--edition=2021",))


@pytest.mark.needs("cpp")
def test_no_other_standard_is_tried_than_the_one_that_the_user_chose(program):
    with pytest.raises(BuildFailed, match="ambiguous"):
        program("a.cpp", GLOBAL.replace("NAME", "size"), flags=("-std=c++17",))


@pytest.fixture
def builds(monkeypatch):
    """The commands of each real build from here on, as text."""
    made, make = [], Builder.make

    def noting(builder, files, steps, *rest):
        made.append(str(steps))
        return make(builder, files, steps, *rest)

    monkeypatch.setattr(Builder, "make", noting)
    return made


@pytest.mark.needs("cpp")
def test_the_failed_builds_are_not_made_again(program, builds):
    code = GLOBAL.replace("NAME", "next")
    first = program("a.cpp", code)
    builds.clear()
    assert (program("a.cpp", code).notes, len(builds)) == (first.notes, 1)


@pytest.mark.needs("cpp")
def test_a_typing_error_is_not_tried_in_every_standard(program, builds):
    with pytest.raises(BuildFailed):
        program("a.cpp", "int main() { return absent; }")
    assert builds
    assert not any("gnu++14" in commands for commands in builds)


@pytest.mark.needs("cpp")
def test_a_reference_gets_another_standard_too(ojstress, write):
    write("ref.cpp", GLOBAL.replace("NAME", "size")), write("a.py", "print(7)"), write("1.in", "1")
    said = ojstress("judge", "a.py", "--ref", "ref.cpp", "--case", "1.in").stderr
    assert "ref.cpp compiles as gnu++14 but not as" in said


def test_python_2_is_named_as_the_likely_cause(program):
    with pytest.raises(BuildFailed, match="--lang python2"):
        program("a.py", "print 7")


@pytest.mark.needs("cpp")
def test_atcoder_allows_a_long_constexpr_loop(program, run_cold):
    code = """constexpr int count() { int n = 0; while (n < 300000) n++; return n; }
        static_assert(count() == 300000); int main() {}"""
    assert program("a.cpp", code, judge="atcoder").notes == ()


@pytest.mark.needs("cpp")
def test_atcoder_builds_for_this_processor(program):
    if platform.system() != "Linux" or " avx2" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this processor has no AVX2")
    code = "#ifdef __AVX2__\nint main() {}\n#endif"
    assert program("a.cpp", code, judge="atcoder").notes == ()


@pytest.mark.needs("cpp")
def test_a_judges_flag_that_the_compiler_lacks_is_left_out():
    compiler = toolchain_for(language_named("cpp"))
    assert compiler.taken(["-fno-such-flag", "-O1"]) == ["-O1"]


@pytest.mark.parametrize(
    "language", ["python", pytest.param("pypy", marks=pytest.mark.needs("pypy"))]
)
def test_atcoder_prints_long_integers(ojstress, write, language):
    write("a.py", "print(len(str(10 ** 5000)))"), write("1.in", "1"), write("1.out", "5001")
    result = ojstress.result("test", "a.py", "--judge", "atcoder", "--lang", language)
    assert result["verdict"] == "AC"
