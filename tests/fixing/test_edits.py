"""The table of edits: each row has an example, and no source makes a row fail."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.edits.code import Clues, Code
from harness.edits.dialects import DIALECTS
from harness.edits.sites import Sites
from harness.edits.table import TABLE, edits_of

CLUES = Clues("1 5000", "Yes", "RecursionError", largest_number=5000)
SLOW = Clues(is_too_slow=True)
AROUND = {
    "python": "n, m = 1, 1\na = [1]\n{}\n",
    "c": "int n, m, a[9];\nint main() {{ {} }}",
    "cpp": "#include <vector>\nint n, m, a[9];\nint main() {{ {} }}",
    "java": "class Main {{ static int n, m; static int[] a; void f() {{ {} }} }}",
}
EXAMPLES = [
    ("larger_size", "c", "int b[100], c[100];", "int b[200], c[200];"),
    ("larger_size", "java", "int k = 500; a = new int[k];", "int k = 5000; a = new int[k];"),
    ("larger_size", "python", "a = [0] * 10**3", "a = [0] * (10**3) * 2"),
    ("deleted_output", "python", "if n:\n    print(n)", "if n:\n    pass"),
    ("larger_infinity", "python", "best = -10**9", "best = -(4 * 10**18)"),
    ("larger_infinity", "java", "long x = (long) 1e9;", "long x = Long.MAX_VALUE / 2;"),
    ("wider_infinity", "java", "int x = 1 << 30;", "long x = Long.MAX_VALUE / 2;"),
    ("wider_type", "java", "var sum = 0; sum += n;", "long sum = 0; sum += n;"),
    (
        "wider_type",
        "c",
        'int s = n * m; printf("%d", s);',
        'long long s = n * m; printf("%lld", s);',
    ),
    ("widened", "cpp", "m = n * n;", "m = (long long) n * n;"),
    ("converted", "java", "m += Math.pow(2, n);", "m += (long) Math.pow(2, n);"),
    ("near_operator", "python", "x = 0 < n < m", "x = 0 < n <= m"),
    ("deleted", "c", "if (n) m++; else m--;", "if (n) {} else m--;"),
    ("off_by_one", "python", "x = a[n-1]", "x = a[n]"),
    ("off_by_one", "cpp", "if (n < m) n = 0;", "if (n < m + 1) n = 0;"),
    ("other_word", "c", 'printf("YES\\n");', 'printf("Yes\\n");'),
    ("sibling_function", "java", "n = Math.min(n, m);", "n = Math.max(n, m);"),
    ("remainder", "python", "mod = 7\nprint(n - m)", "mod = 7\nprint((n - m) % mod)"),
    ("remainder", "c", "a[0] %= m; n -= 2;", "a[0] %= m; n = ((n - 2) % m + m) % m;"),
    ("running_extreme", "python", "n = a[0]", "n = max(n, a[0])"),
    ("equal_contents", "java", 'if (g() != "x") n++;', 'if (!g().equals("x")) n++;'),
    ("other_jump", "cpp", "while (n) break;", "while (n) continue;"),
    ("result_used", "python", "a[:-1]", "a = a[:-1]"),
    ("other_operator", "python", "x = n < m", "x = n != m"),
    ("one_part_kept", "python", "x = 2 * abs(n - m)", "x = 2 * (n - m)"),
    ("other_variable", "java", "a[n] = 1;", "a[m] = 1;"),
    ("other_member", "cpp", "n = p.first;", "n = p.second;"),
    ("other_arguments", "python", "for i in range(n): pass", "for i in range(1, n + 1): pass"),
    ("rearranged_sequence", "python", "print(a)", "print(*a)"),
    ("other_number", "c", "n %= 1000000009;", "n %= 1000000007;"),
    ("operand_off_by_one", "python", "x = n * m", "x = n * (m - 1)"),
    ("parts_swapped", "java", "g(n, m);", "g(m, n);"),
    ("negated", "c", "if (a[0]) n++;", "if (!a[0]) n++;"),
    ("added_jump", "cpp", "for (;;) if (n) m++;", "for (;;) if (n) { m++; break; }"),
    ("neighbours_swapped", "python", "n += 1\nm += n", "m += n\nn += 1"),
    ("reindented", "python", "if n:\n  m = 2\n  print(m)", "if n:\n  m = 2\nprint(m)"),
    ("reindented", "python", "if n:\n  m = 2\nprint(m)", "if n:\n  m = 2\n  print(m)"),
    ("other_keyword", "python", "if n: m = 2\nif m: n = 2", "if n: m = 2\nelif m: n = 2"),
    ("other_keyword", "c", "if (n) m++; else if (m) n++;", "if (n) m++; if (m) n++;"),
    ("wrapped_number", "java", "m = n - m;", "m = Math.abs(n - m);"),
    ("regrouped", "c", "n = n + m % 5;", "n = (n + m) % 5;"),
    ("rounded_up", "python", "x = n // m", "x = (n + m - 1) // m"),
    ("same_edit_everywhere", "python", "x = 'NO'\ny = 'NO'", "x = 'No'\ny = 'No'"),
    ("never_or_always", "python", "if n: m = 2", "if False: m = 2"),
    ("variable_for_number", "python", "x = m <= 3", "x = m <= n"),
    ("number_for_variable", "c", "n = m;", "n = 0;"),
    ("off_by_two", "python", "x = n + 1", "x = n - 1"),
    ("scaled", "python", "x = n + m", "x = (n + m) // 2"),
    ("variables_swapped", "python", "print(n * (n - 1))", "print(m * (m - 1))"),
    ("other_expression", "python", "x = len(a)\ny = a[n]", "x = len(a)\ny = a[len(a)]"),
    (
        "copied_statement",
        "python",
        "if n:\n  m += n\nprint(m)",
        "if n:\n  m += n\nm += n\nprint(m)",
    ),
    ("added_statement", "python", "print(a)", "a.sort()\nprint(a)"),
    ("clamped", "cpp", "m = n + 2;", "m = min(n + 2, n);"),
    ("special_case", "python", "f(n)", 'if n == 1:\n    print("Yes")\n    exit()\nf(n)'),
    ("richer_condition", "c", "if (n || m) n++;", "if (m > 0 && (n || m)) n++;"),
    ("further_term", "java", "m = 2 * m;", "m = 2 * m - n;"),
    ("guarded_statement", "cpp", "g(n);", "if (n > 1) g(n);"),
]
WHOLE_EXAMPLES = [
    ("python_setting", "python", CLUES, "f()", "import sys\nsys.setrecursionlimit(10**6)\nf()"),
    (
        "memoized",
        "python",
        SLOW,
        "def f(n): f(n)",
        "from functools import lru_cache\n@lru_cache(maxsize=None)\ndef f(n): f(n)",
    ),
    (
        "all_wider",
        "c",
        CLUES,
        '#include <stdio.h>\nint main() { printf("%d", x); }',
        '#include <stdio.h>\n#define int long long\nsigned main() { printf("%lld", x); }',
    ),
    ("small_literal_for_answer", "python", Clues(answer="-7\n"), "print(3)", "print(-7)"),
    (
        "off_by_one",
        "cpp",
        CLUES,
        "#define rep(i, n) for (int i = 0; i < n; i++)\nint n; void f() { rep(i, n) g(i); }",
        "#define rep(i, n) for (int i = 0; i < n; i++)\nint n; void f() { rep(i, n+1) g(i); }",
    ),
    (
        "larger_size",
        "c",
        CLUES,
        "#define MAX (100+5) // size\nint a[MAX];",
        "#define MAX (200+5) // size\nint a[MAX];",
    ),
    ("near_operator", "python", CLUES, "# 한글 😀\nx = é < 1", "# 한글 😀\nx = é <= 1"),
    ("deleted", "python", CLUES, "a = 1\nb = 2\nc = 3\n", "a = 1\nc = 3\n"),
]
ALL_EXAMPLES = [
    *((row, lang, CLUES, *map(AROUND[lang].format, texts)) for row, lang, *texts in EXAMPLES),
    *WHOLE_EXAMPLES,
]


def edited(source, language, clues=CLUES, row=None):
    code = Code(source, DIALECTS[language], clues)
    rows = [each for each in TABLE if row in (None, each.name)]
    return [edit.applied_to(source) for edit in edits_of(code, rows, code.nodes)]


def without_spaces(text, language):
    """But for Python's line ends and indents."""
    return re.sub(r"(?<=\S) +", "", text) if language == "python" else "".join(text.split())


@pytest.mark.parametrize(("row", "language", "clues", "before", "after"), ALL_EXAMPLES)
def test_a_row_makes_its_example(row, language, clues, before, after):
    made = [without_spaces(text, language) for text in edited(before, language, clues, row)]
    assert without_spaces(after, language) in made


def test_each_row_has_an_example():
    assert {row.name for row in TABLE} == {row for row, *_ in ALL_EXAMPLES}


def test_an_edit_keeps_the_authors_spacing_and_leaves_no_blank_line():
    assert "x=n*2+1\n" in edited("x=n*2\n", "python")
    assert "x = n * 2 + 1\n" in edited("x = n * 2\n", "python")
    assert "a = 1\nc = 3\n" in edited("a = 1\nb = 2\nc = 3\n", "python")


def test_an_int_gets_no_infinity_that_would_wrap():
    wide = "2000000000000000000"
    for declared, fits in (("int", False), ("long long", True)):
        texts = edited(f"{declared} best = 1e8;", "cpp", row="larger_infinity")
        assert texts
        assert any(wide in text for text in texts) == fits


def test_a_bound_is_edited_before_the_number_that_is_read_for_it():
    texts = edited("n = int(input())\nf(range(n))\n", "python")
    at_the_bound = texts.index("n = int(input())\nf(range(n + 1))\n")
    assert at_the_bound < texts.index("n = int(input()) + 1\nf(range(n))\n")


def test_no_two_edits_give_the_same_source():
    source = AROUND["python"].format("print(a[n - 1] + 1)")
    texts = edited(source, "python")
    assert len(set(texts)) == len(texts) > 100
    assert source not in texts


def test_a_variable_is_offered_only_where_it_exists_and_fits():
    source = "void f() { int hidden; } int main() { int n, m, a[3]; g(n); int later; }"
    calls = {
        text[text.index("g(") :].split(";")[0] for text in edited(source, "c", row="other_variable")
    }
    assert calls == {"g(m)"}


def test_the_text_of_a_case_cannot_leave_its_quotes():
    clues = Clues('"+evil()+" \\', 'a"b')
    for text in edited('print("x")', "python", clues):
        assert "evil" not in text
        assert 'a"b' not in text


@given(st.data())
def test_a_broken_source_has_sites_and_edits_like_any_other(data):
    _, language, clues, source, _ = data.draw(st.sampled_from(ALL_EXAMPLES))
    start = data.draw(st.integers(0, len(source)))
    source = source[:start] + source[start + data.draw(st.integers(0, 12)) :]
    assert source not in edited(source, language, clues)
    sites = Sites(Code(source, DIALECTS[language], clues)).all
    assert all(one.node.end <= other.node.start for one, other in itertools.pairwise(sites))
