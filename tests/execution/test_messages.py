"""A tool's reason is shown, and text that it merely quotes is never taken for a symptom."""

import pytest

from harness.execution.builder import BuildFailed
from harness.results.error_output import compiler_excerpt, error_excerpt, missing_file

PHRASES = "std::bad_alloc java.lang.OutOfMemoryError: x JavaScript heap out of memory"
MAIN = "\nint main(int n, char **v) { return 0; }"
JAVA = "class Main { public static void main(String[] a) { %s } }"


@pytest.fixture
def excerpt(program):
    def excerpt(name, code, **options):
        with pytest.raises(BuildFailed) as failure:
            program(name, code, **options)
        return compiler_excerpt(str(failure.value))

    return excerpt


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    "above",
    [
        f'int unused() {{ char *s = "a.c:1: error: {PHRASES}"; }}',
        "void f(void) {" + "".join(f"int unused{n};\n" for n in range(200)) + "}",
    ],
    ids=["quoted", "after pages of warnings"],
)
def test_the_first_error_comes_first(excerpt, above):
    below = "".join(f"int f{n}(void) {{ return later{n}; }}\n" for n in range(200))
    assert "absent" in excerpt("a.c", f"{above}\nint g(void) {{ return absent; }}\n{below}")[0]


@pytest.mark.needs("cpp")
def test_a_pasted_url_is_a_compile_error(excerpt):
    lines = excerpt("a.cpp", "https://example.com/1\n#include <new>" + MAIN, flags=("-std=c++17",))
    assert lines[0].startswith("a.cpp:1:1: error")


@pytest.mark.needs("c")
def test_the_linker_gives_its_reason(excerpt):
    huge = "char a[40L << 30], b[40L << 30];\nint main(int n, char **v) { return a[n] + b[n]; }"
    lines = excerpt("a.c", huge)
    assert "relocation" in "".join(lines[:-1])
    assert "global arrays take more than 2 GB" in lines[-1]
    assert "undefined reference to `f'" in excerpt("a.c", "int f(); int main() { f(); }")[0]


@pytest.mark.needs("c")
def test_a_compiler_without_the_bits_header_gets_a_hint(excerpt):
    assert "CXX" in excerpt("a.c", "#include <bits/stdc++.h>")[-1]


@pytest.mark.parametrize(
    ("name", "real", "quoted"),
    [
        ("a.py", "bytearray(1 << 60)", f"int('''\nMemoryError {PHRASES}''')"),
        ("a.py", "[0] * (1 << 60)", "try: bytearray(1 << 60)\nexcept MemoryError: 1 / 0"),
        pytest.param(
            "a.cpp",
            "char *volatile p; int main() { p = new char[1L << 60]; }",
            f'#include <cassert>\nint main() {{ assert(!"{PHRASES}"); }}',
            marks=pytest.mark.needs("cpp"),
        ),
        pytest.param(
            "a.js",
            "new ArrayBuffer(2 ** 50)",
            f"null.x // {PHRASES}",
            marks=pytest.mark.needs("javascript"),
        ),
        pytest.param(
            "Main.java",
            JAVA % "long[] b = new long[1 << 30];",
            JAVA % f'Integer.parseInt("{PHRASES}");',
            marks=pytest.mark.needs("java"),
        ),
    ],
)
def test_only_a_real_lack_of_memory_is_mle(program, run_cold, name, real, quoted):
    assert [run_cold(program(name, code))[0] for code in (real, quoted)] == ["MLE", "RE"]


def test_only_a_file_that_was_really_missing_gets_the_hint(program, run_cold):
    def hint(code):
        return missing_file(run_cold(program("a.py", code))[1].stderr.decode())

    assert hint("open('in.txt')") == "in.txt"
    assert hint("import absent  # open('in.txt')") is None
    assert hint("""1 / 0, "No such file or directory: 'in.txt'" """) is None


def test_a_quoted_sanitizer_report_hides_nothing(program, run_cold):
    run = run_cold(program("a.py", "1 / 0, 'a.c:1:1: runtime error: x'"))[1]
    assert error_excerpt(run.stderr.decode())[-1].startswith("ZeroDivisionError")


@pytest.mark.needs("java")
def test_a_stack_trace_too_long_to_keep_still_shows_its_exception(program, run_cold):
    code = """class Main {
        static int f() { return f() + 1; }
        public static void main(String[] a) { new Thread(null, Main::f, "t", 1 << 20).start(); }
    }"""
    run = run_cold(program("a.java", code), seconds=20)[1]
    first, *frames = error_excerpt(run.stderr.decode())
    assert "StackOverflowError" in first
    assert frames == ["    at Main.f(Main.java:2)"] * 4
