"""`ojstress spec` on a statement, and the commands that offer it."""

import os
import pty
import shlex
import unicodedata

import pytest

STATEMENT = """\
# A. Pears

time limit per test: 3 seconds

memory limit per test: 128 megabytes

## Legend

Mia weighs her pears.

## Input

The first line contains an integer $n$ ($1 \\le n \\le 50$).

The second line contains $n$ integers $w_1, w_2, \\ldots, w_n$ ($1 \\le w_i \\le 900$).

## Output

Print the total weight. An error of $10^{-6}$ is allowed.

```input1
2
5 7
```

```output1
12
```
"""
UNREAD = "It is guaranteed that the pears can be packed into a swan."
WITH_A_PROMISE = STATEMENT.replace("## Output", f"{UNREAD}\n\n## Output")
SUM = "input()\nprint(sum(map(int, input().split())))\n"
OFFER = "ojstress spec statement.md --out input.spec"


def test_a_statement_gives_its_names_bounds_and_notes_from_a_file_or_a_paste(ojstress, write):
    write("statement.md", STATEMENT)
    draft = ojstress("spec", "statement.md").stdout
    assert "\nn\nw[n]\n" in draft
    assert "\n1 <= w <= 900\n" in draft
    assert "\n# note: the time limit is 3 s; give --time-limit 3\n" in draft
    assert ojstress("spec", "-", input=STATEMENT).stdout == draft
    write("copy.txt", STATEMENT.replace("\n", "\r\n").encode("utf-16"))
    assert ojstress("spec", "copy.txt").stdout == draft


def test_korean_in_separate_letters_or_in_cp949_gives_the_same_draft(ojstress, write):
    text = "입력\n첫째 줄에 배의 개수 N(1 ≤ N ≤ 50)이 주어진다.\n\n출력\n무게를 출력한다.\n"
    write("mac.txt", unicodedata.normalize("NFD", text)), write("windows.txt", text.encode("cp949"))
    for name in ("mac.txt", "windows.txt"):
        assert "\nN\n\n1 <= N <= 50\n" in ojstress("spec", name).stdout


def test_further_samples_are_used_and_one_that_the_page_has_counts_once(ojstress, write):
    write("statement.md", STATEMENT)
    write("test/1.in", "2\n5 7\n"), write("test/2.in", "1\n9\n")
    assert "held to 3 samples" in ojstress("spec", "test", "statement.md", "-", input="1\n4").stdout


def test_out_counts_what_to_look_at_and_gives_a_command_that_works(ojstress, write):
    write("a/statement.md", WITH_A_PROMISE), write("a/sol.py", SUM), write("a/brute.py", SUM)
    said = ojstress("spec", "a/statement.md", "--out", "a/input.spec").stdout
    assert "1 sentence marked `not read`" in said
    _, *words = shlex.split(said.partition("then run:")[2])
    assert words[-2:] == ["--tolerance", "1e-6"]
    assert "(3 s, 128 MB)" in ojstress(*words, "--cases", 5, "-j", 1).stdout


def test_a_terminal_is_told_how_to_end_the_paste(ojstress):
    ours, theirs = pty.openpty()
    with ojstress.start("spec", "-", stdin=theirs) as process:
        os.write(ours, b"5 7\n\x04")
        out, err = process.communicate(timeout=60)
    os.close(ours), os.close(theirs)
    assert "Ctrl-D" in err
    assert "# guess" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["statement.md", "copy.txt"], "statement.md and copy.txt are both statements"),
        (["a.pdf"], "a.pdf: a .pdf file cannot be read; copy"),
        (["screenshot"], "screenshot: this is a PDF or an image"),
        (["https://judge.invalid/problem/1"], "uses no network; save the page"),
        (["empty.md"], "empty.md: this file is empty"),
        (["long.html"], "long.html: larger than 2 MB, the limit for a statement"),
        (["story.md"], "story.md: "),
        (["story.md"], "note: the problem is interactive"),
        ([STATEMENT], "paste the text into `ojstress spec -`"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_no_statement_gets_its_fix(ojstress, write, tmp_path, words, message):
    write("statement.md", STATEMENT), write("copy.txt", STATEMENT)
    write("a.pdf", "%PDF-1.4"), write("screenshot", b"\x89PNG\r\n"), write("empty.md", "\n")
    write("long.html", "<p>" * 700_000), write("story.md", "This is an interactive problem.")
    assert message in ojstress("spec", *words, "--out", "input.spec", code=2).stderr
    assert not (tmp_path / "input.spec").exists()


def test_a_sample_that_reads_like_a_statement_is_a_sample_by_its_name(ojstress, write):
    write("1.in", "The first line contains an integer n\n")
    assert "Drafted from 1 sample" in ojstress("spec", "1.in").stdout


def test_test_offers_the_command_and_uses_no_draft_unasked(ojstress, write, tmp_path):
    write("statement.md", STATEMENT), write("README.md", "My solutions."), write("sol.py", SUM)
    assert OFFER in ojstress("test", code=2).stderr
    write("1.in", "1\n4\n"), write("1.out", "4\n")
    said = ojstress("test").stdout
    assert "passed 1 case\n" in said
    assert not list(tmp_path.glob("*.spec"))
    assert "ojstress spec statement.md 1.in --out input.spec" in said
    ojstress("spec", "statement.md", "1.in", "--out", "input.spec")
    assert "ojstress spec" not in ojstress("test", "--cases", 5, "-j", 1).stdout


def test_each_solution_of_a_contest_is_offered_its_own_statement(ojstress, write):
    for name in ("a.py", "b.py", "c.py"):
        write(name, SUM)
    for name in ("problem_a.txt", "B - Pears.md", "README.md"):
        write(name, STATEMENT)
    assert "spec problem_a.txt --out a.spec" in ojstress("test", "a.py", code=2).stderr
    assert "spec 'B - Pears.md' --out b.spec" in ojstress("test", "b.py", code=2).stderr
    assert "ojstress spec" not in ojstress("test", "c.py", code=2).stderr


def test_stress_offers_it_too(ojstress, write):
    write("statement.md", STATEMENT), write("sol.py", "print(-7)"), write("other/right.py", SUM)
    assert OFFER in ojstress("stress", "sol.py", "--ref", "other/right.py", code=2).stderr
    assert OFFER in ojstress("stress", "sol.py", "--no-shrink", "-j", 1, code=1).stdout


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        (["gen", "--spec", "statement.md"], OFFER),
        (["spec", "--check", "statement.md"], OFFER),
        (["gen", "--spec", "pasted.spec"], "ojstress spec pasted.txt --out pasted.spec"),
        (
            ["gen", "--spec", "The first line contains an integer n (1 ≤ n ≤ 9)."],
            "ojstress spec - ",
        ),
    ],
)
def test_prose_in_place_of_a_spec_gets_the_command(ojstress, write, words, offer):
    write("statement.md", STATEMENT), write("pasted.spec", STATEMENT)
    said = ojstress(*words, code=2).stderr
    assert "this is a statement, not a spec" in said
    assert offer in said


def test_a_draft_with_a_typo_still_gets_its_syntax_error(ojstress):
    draft = ojstress("spec", "-", input=WITH_A_PROMISE).stdout.replace("<= w", "<= ww")
    assert "'ww' is not in the layout" in ojstress("gen", "--spec", draft, code=2).stderr
