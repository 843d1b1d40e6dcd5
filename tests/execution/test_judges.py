"""Each judge's profile reaches the compiler, the limits and the notes."""

import pytest

from harness.errors import UsageError
from harness.execution.languages import judge_named, judge_of_url, judges, languages
from harness.settings.limits import MB, Limits

MACROS = """#include <stdio.h>
#include <sys/resource.h>
#define TEXT(x) #x
#define IS_SET(name) (TEXT(name)[0] == '1')
int main(void) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    printf("%d%d%d %d", IS_SET(ONLINE_JUDGE), IS_SET(BOJ), IS_SET(ATCODER),
           (int)(stack.rlim_cur >> 20));
}"""


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    ("judge", "expected"),
    [
        ("baekjoon", "110 512"),
        ("codeforces", "100 256"),
        ("atcoder", "101 512"),
        ("kattis", "000 512"),
        ("luogu", "100 512"),
        ("none", "100 512"),
    ],
)
def test_macros_and_stack(program, run_cold, judge, expected):
    run = run_cold(program("a.c", MACROS, judge=judge), megabytes=512)[1]
    assert run.stdout.decode() == expected


def test_only_baekjoon_grants_python_more(program):
    limits = Limits(1, 128 * MB)
    allowed = {name: program("a.py", "", judge=name).allowed(limits) for name in judges()}
    assert allowed.pop("baekjoon") == Limits(5, 288 * MB)
    assert set(allowed.values()) == {limits}


@pytest.mark.needs("java")
def test_baekjoons_notes_are_for_baekjoon(program):
    code = "class Solver { public static void main(String[] a) {} }"
    assert program("a.java", code, judge="codeforces").notes == ()


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://www.acmicpc.net/problem/16928", "baekjoon"),
        ("https://Open.Kattis.com:443/problems/hello", "kattis"),
        ("codeforces.com/contest/1", "codeforces"),
        ("https://notatcoder.jp/atcoder.jp", None),
        ("", None),
    ],
)
def test_a_url_names_its_judge(url, name):
    assert judge_of_url(url) is judges().get(name)


def test_a_mistyped_judge_gets_a_suggestion():
    with pytest.raises(UsageError, match="did you mean 'codeforces'"):
        judge_named("codeforce")


def test_profiles_name_real_languages():
    for judge in judges().values():
        assert {judge.python_language, *judge.languages} <= set(languages())
