import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.execution.java_source import java_layout

MAIN = "public static void main(String[] args) {}"


@pytest.mark.parametrize(
    ("text", "stem", "entry"),
    [
        (f"public class Main {{ {MAIN} }}", "Main", "Main"),
        (f"class Solution {{ {MAIN} }}", "Main", "Solution"),
        (f"package 백준 . bfs;\npublic final class 뱀_1 {{ {MAIN} }}", "뱀_1", "백준.bfs.뱀_1"),
        (f"public class \\ubc40 {{ {MAIN} }}", "뱀", "뱀"),
        (f"public class {'A' * 100} {{ {MAIN} }}", "A" * 100, "A" * 100),
        (f"public class Node {{}} class Solver {{ {MAIN} }}", "Node", "Solver"),
        (f"class Test {{ {MAIN} }} public class Real {{ {MAIN} }}", "Real", "Real"),
        (f"public class Test {{ {MAIN} }} class Main {{ {MAIN} }}", "Test", "Main"),
        (f"class Outer {{ public static class Inner {{ {MAIN} }} }}", "Main", "Outer$Inner"),
        (f"class Base {{ {MAIN} }} public class Main extends Base {{}}", "Main", "Main"),
        (f"public enum E {{ A {{ }}, B; {MAIN} }}", "E", "E"),
        ("public interface I { static void main(final String... a) {} }", "I", "I"),
        ("class A { static public void main(java.lang.String a[]) throws E {} }", "Main", "A"),
        (f"public record R<T>(T t) {{ {MAIN} }}", "R", "R"),
        (f'public @SuppressWarnings({{"all"}}) class A {{ {MAIN} }}', "A", "A"),
        (f"@Uses(B.class) public class A {{ {MAIN} }}", "A", "A"),
        ("class Solver { void main() {} }", "Main", "Solver"),
        ("public record Pair(int a) {} void main() {}", "Main", "Main"),
        ("public class Empty {}", "Empty", "Empty"),
        ("", "Main", "Main"),
    ],
)
def test_the_file_is_named_for_the_public_class_and_started_at_main(text, stem, entry):
    layout = java_layout(text)
    assert (layout.file_stem, layout.entry) == (stem, entry)


@pytest.mark.parametrize(
    "decoy",
    [
        f"// package x; public class Main {{ {MAIN} }}\n",
        f"/* public class Main {{ {MAIN} }} */",
        f'class B {{ String s = "\\"}} public class Main {{ {MAIN}"; }}',
        f'class B {{ String s = """\n \\""" }} class Main {{ {MAIN} \\\\"""; }}',
        "class B { char[] c = {'\"', '{', '\\''}; }",
        "// C:\\\\u000a public class Main {\n",
        "class Main { void main() {} }",
        "class Main { static void main(int n) {} static void main(String[] a, int n) {} }",
        f"class B {{ void f() {{ class Main {{ {MAIN} }} }} }}",
        f"class B {{ void f(int record, int b) {{ class Main {{ {MAIN} }} }} }}",
        "class B { Runnable r = wrap(() -> { for (;;) {} }); }",
    ],
)
def test_what_only_looks_like_a_main_class_is_passed_over(decoy):
    layout = java_layout(f"{decoy} class Real {{ {MAIN} }}")
    assert (layout.file_stem, layout.entry) == ("Main", "Real")


_PIECES = [
    *("public", "class", "record", "extends", "package", "static void main", "String", "A", "../"),
    *('"', '"""', "'", "/*", "\\", "\\u0000", "\\ud800", "가" * 90, *"{}();.\n"),
]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map(" ".join), st.booleans())
def test_any_text_gets_a_usable_file_name(text, declares):
    stem = java_layout(f"public class {text} {{}}" if declares else text).file_stem
    assert re.fullmatch(r"[\w$]+", stem)
    assert len(f"{stem}.java".encode()) <= 255
