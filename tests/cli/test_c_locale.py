"""Korean in every place that holds text, where the locale knows only ASCII."""

import os
import subprocess
import sys

import pytest

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0"}
SPEC = "# 한 자리 수\nn\n1 ≤ n ≤ 9\n"
RIGHT = "# 정답\nprint('짝수' if int(input()) % 2 == 0 else '홀수')\n"


@pytest.fixture
def problem(write):
    write("문제/problem.yaml", "format: 1\nname: 홀짝\nreferences: 정답.py\nspec: 입력.spec\n")
    write("문제/정답.py", RIGHT)
    write("문제/입력.spec", SPEC)
    write("반/김철수/풀이.py", "print('홀수')")


def test_names_and_outputs_reach_the_terminal_and_the_files(ojstress, problem, tmp_path):
    words = ("stress", "반", "--problem", "문제", "--cases", 20, "--csv", "성적.csv")
    shown = ojstress(*words, env=C_LOCALE, code=1).stdout
    assert "✗ 반/김철수/풀이.py: wrong answer" in shown
    assert "expected 짝수, got 홀수" in shown
    assert "반/김철수/풀이.py" in (tmp_path / "성적.csv").read_text(encoding="utf-8")


def test_the_library_takes_a_spec_with_a_korean_comment(write, tmp_path):
    write("a.py", RIGHT), write("brute.py", RIGHT), write("input.spec", SPEC)
    code = (
        "from harness import assert_survives\n"
        "assert_survives('a.py', ref='brute.py', spec='input.spec', cases=9)"
    )
    subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | C_LOCALE, check=True
    )
