"""What works by hand in a program's folder works here, and a stranger's program gets none of it."""

import os

import pytest

from harness.errors import UsageError
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder, BuildFailed
from harness.execution.languages import language_named
from harness.execution.source import files_used, read_source
from harness.results.error_output import compiler_excerpt

PRINT_N = '\nint printf(const char *, ...);\nint main(void) { printf("%d\\n", N); }\n'
SEVEN = "#define N 7\n"
JAVA = "class Main { public static void main(String[] a) { System.out.println(%s); } }"


@pytest.fixture
def built(write, tmp_path, tmp_path_factory, sandbox, monkeypatch):
    """built(files, ...) builds the first of `files` in the sandbox, from the test's folder."""
    monkeypatch.chdir(tmp_path)

    def built(files, own=True, search=(), flags=(), path=None, box=sandbox):
        paths = [write(name, text.replace("ROOT", str(tmp_path))) for name, text in files.items()]
        path = tmp_path / path if path else paths[0]
        source = read_source(path, None, [tmp_path / name for name in search], own)
        return build(source, BuildOptions(flags), Builder(tmp_path_factory.mktemp("s"), box))

    return built


@pytest.fixture
def printed(built, run_cold):
    def printed(*arguments, **options):
        run = run_cold(built(*arguments, **options), seconds=30)[1]
        return (run.stdout or run.stderr).decode().strip()

    return printed


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    ("top", "files", "options"),
    [
        ('#include "내 debug.h"', {"a/내 debug.h": SEVEN}, {}),
        ('#include "../lib/x.h"', {"lib/x.h": '#include "../a/y.h"', "a/y.h": SEVEN}, {}),
        ('#include "ROOT/lib/x.h"', {"lib/x.h": '#include "y.h"', "lib/y.h": SEVEN}, {}),
        ('#define H "x.h"\n#include H', {"a/x.h": SEVEN}, {}),
        ('#if __has_include("x.h")\n#define N 7\n#endif', {"a/x.h": ""}, {}),
        ('#include "Main.c"', {"a/Main.c": SEVEN}, {}),
        ("#include <p/x>", {"l/p/x": '#include "y"', "l/p/y": SEVEN}, {"search": ["l"]}),
        ("#include <x.h>", {"l/x.h": SEVEN}, {"flags": ("-I", "l"), "own": False}),
        ("", {"l/x.h": SEVEN}, {"flags": ("-isystem", "l", "-include", "x.h")}),
        ("", {"x.h": SEVEN}, {"flags": ("-include", "x.h")}),
        ("extern int N;", {"n.c": "int N = 7;"}, {"flags": ("n.c",)}),
    ],
)
def test_c_finds_its_headers(printed, top, files, options):
    assert printed({"a/sol.c": top + PRINT_N, **files}, **options) == "7"


@pytest.mark.needs("cpp")
def test_the_compilers_variables_count_and_a_compiled_program_is_no_header(printed, monkeypatch):
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", "lib")
    code = '#include <cstdio>\n#include <x.h>\nint main() { printf("%d", N); }'
    assert printed({"sol.cpp": code, "lib/x.h": SEVEN, "cstdio": "\x7fELF"}) == "7"


@pytest.mark.needs("c")
def test_an_edited_header_is_never_served_from_the_cache(printed, write, tmp_path):
    """The second name is pieced together by macros, so only the compiler knows it."""
    pieced = "#define S(x) #x\n#define H(x) S(x.h)\n#include H(ROOT/lib/deep)"
    for top, name in (("#include <n.h>", "lib/n.h"), (pieced, "lib/deep.h")):
        for value in "12":
            os.utime(write(name, f"#define N {value}"), (0, 0))
            flags = (f"-I{tmp_path}/lib",)
            assert printed({"sol.c": top + PRINT_N}, flags=flags, box=None) == value


@pytest.mark.needs("c")
def test_an_error_in_a_header_is_shown_by_the_users_path(built):
    with pytest.raises(BuildFailed) as failure:
        built({"a/sol.c": '#include "../lib/x.h"', "lib/x.h": "\n) broken"})
    assert compiler_excerpt(str(failure.value))[0].startswith("../lib/x.h:2:")


@pytest.mark.needs("c")
@pytest.mark.parametrize("name", ["bob.c", "../key.h", "../lib/../key.h", "ROOT/key.h"])
def test_a_strangers_program_reads_nothing_around_it(built, name):
    files = {"class/al.c": f'#include "{name}"', "class/bob.c": "SECRET", "key.h": "SECRET"}
    with pytest.raises(BuildFailed, match="--include DIR") as failure:
        built({**files, "lib/x.h": ""}, own=False, search=["lib"])
    assert "SECRET" not in str(failure.value)


def test_a_strangers_import_needs_its_folder_named(printed):
    files = {"class/al.py": "import util", "class/util.py": "print(7)"}
    assert "ModuleNotFoundError" in printed(files, own=False)
    assert printed(files, own=False, search=["class"]) == "7"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from p.q import N", "p/__init__.py": "", "p/q.py": "from .r import N"}
        | {"p/r.py": "N = 7"},
        {"a.py": "import sys, p.q as q; N = q.N", "p/q.py": "from r import N", "r.py": "N = 7"},
        {"x/a.py": "import sys\nsys.path.append('../lib')\nfrom n import N", "lib/n.py": "N = 7"},
        {"a.py": "N = open('words.txt').read()", "words.txt": "7"},
        {"x/a.py": "N = open('../words.txt').read()", "words.txt": "7"},
        {"a.py": "from pathlib import *\nN = (Path(__file__).parent / 'd' / 'n.json').read_text()"}
        | {"d/n.json": "7"},
    ],
)
def test_python_finds_its_modules_and_data(printed, files):
    main = next(iter(files))
    assert printed({**files, main: files[main] + "\nprint(N)"}) == "7"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("input.txt", "open('input.txt')"),
        ("sum.txt", "import sys; sys.stdin = open('sum.txt')"),
        ("sum.txt", "import sys\ntry:\n  f = open('sum.txt')\nexcept OSError:\n  f = sys.stdin"),
        ("sum.txt", "open('sum.txt', 'w')"),
    ],
)
def test_a_file_that_stands_in_for_a_stream_is_not_provided(built, name, code):
    assert built({"a.py": code, name: "1"}).source.companions == {}


@pytest.mark.needs("c")
def test_c_reads_a_table_that_a_macro_names(printed):
    code = '#include <stdio.h>\n#define TABLE "table.dat"\n#define N getc(fopen(TABLE, "r"))'
    assert printed({"a.c": code + PRINT_N, "table.dat": "\7"}) == "7"


@pytest.mark.needs("java")
def test_java_finds_the_classes_that_it_uses_and_no_others(printed):
    files = {
        "Main.java": "import lib.*;" + JAVA % "Util.n() + new Object() { int B = 0; }.B",
        "lib/Util.java": "package lib; public class Util { public static int n() { return N.N; } }",
        "lib/N.java": "package lib; class N { static int N = 7; }",
        "B.java": "another problem, half written",
    }
    assert printed(files) == "7"


@pytest.mark.needs("rust")
def test_rust_finds_its_modules(printed):
    files = {"s/a.rs": 'mod m; fn main() { println!("{}", m::n::N) }', "s/m.rs": "pub mod n;"}
    files |= {"s/m/n.rs": 'pub const N: &str = include_str!("../../input.txt");', "input.txt": "7"}
    assert printed(files) == "7"


@pytest.mark.needs("javascript")
def test_node_finds_what_it_requires(printed):
    files = {"s/a.js": "console.log(require('../lib'))", "node_modules/n/index.js": "exports.n = 7"}
    assert printed({**files, "lib/index.js": "module.exports = require('n').n"}) == "7"


def test_the_files_used_are_known_by_their_real_paths(write, tmp_path):
    paths = (write("a/sol.c", '#include "../x.h"'), write("x.h", "#include <y>"), write("l/y", ""))
    assert files_used(read_source(paths[0], own=True), [f"-I{tmp_path}/l"]) == paths


@pytest.mark.parametrize(
    "files",
    [
        {"__main__.py": "import z", "z.py": "print(open('in.txt').read())", "in.txt": "7"},
        {"solve.py": "import helper", "helper.py": "print(7)"},
        pytest.param(
            {"z.c": '#include "h/n.h"' + PRINT_N, "h/n.h": "extern int N;", "n.c": "int N = 7;"},
            marks=pytest.mark.needs("c"),
        ),
        pytest.param(
            {"Sol.java": JAVA % "N.n", "Others.java": "class N { static int n = 7; }"},
            marks=pytest.mark.needs("java"),
        ),
        {"run": '#!/bin/sh\ncat "$(dirname "$0")/n"', "n": "7"},
        {"build": "#!/bin/sh\necho 'echo 7' > run"},
    ],
)
def test_a_folder_is_one_program(printed, files):
    assert printed({f"p/{name}": text for name, text in files.items()}, False, path="p") == "7"


def test_a_folder_with_no_clear_start_says_so(built):
    with pytest.raises(UsageError, match=r"call that one main\.py"):
        built({"p/a.py": "", "p/b.py": ""}, path="p")


def test_a_link_out_of_a_strangers_folder_is_not_followed(built, write, tmp_path):
    write("p/main.py", "").with_name("key.txt").symlink_to(write("key.txt", "SECRET"))
    assert "key.txt" not in built({}, own=False, path="p").files
    assert "key.txt" in built({}, own=True, path="p").files


def test_python_2_is_not_run_as_python_3(write, ojstress, tmp_path):
    path = write("a.py", "#!/usr/bin/env python2\nprint 7\n")
    assert read_source(path).language is language_named("python2")
    write("t/1.in", ""), write("t/1.out", "7")
    said = ojstress("judge", path, "--case", "t", env={"PATH": str(tmp_path)}, code=2)
    assert "Python 2 needs `python2`" in said.stdout + said.stderr
