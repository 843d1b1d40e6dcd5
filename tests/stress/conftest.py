import os
import pty
from contextlib import suppress

import pytest

ARRAY = "n; a[n]; 1 <= n <= 3000; -1e6 <= a <= 1e6"


@pytest.fixture
def words_for(write):
    """words_for(solution, reference) are the words of `stress` on those texts, and on a spec.

    They ask for one worker, which costs least. A later `-j` overrides that.
    """

    def file(role, text):
        return write(role + (".c" if "#include" in text else ".py"), text).name

    def words_for(solution, reference, spec=ARRAY):
        answers = ("--ref", file("ref", reference)) if reference is not None else ("--no-ref",)
        cases = ("--spec", spec) if spec else ("--gen", "gen.py")
        return ("stress", file("sol", solution), *answers, *cases, "--fresh", "-j", 1)

    return words_for


@pytest.fixture
def stress(ojstress, words_for):
    """The JSON result. A count in place of the clock makes it the same on any machine."""

    def stress(solution, reference, *words, spec=ARRAY, cases=300, code=0):
        budget = ("--cases", cases) if cases else ()
        words = (*words_for(solution, reference, spec), "--seed", 1, *budget, *words)
        return ojstress.result(*words, code=code)

    return stress


@pytest.fixture
def on_terminal(ojstress):
    """on_terminal(words) is all that the command writes to a terminal."""

    def on_terminal(*words):
        ours, theirs = pty.openpty()
        with ojstress.start(*words, stdout=theirs, stderr=theirs, env={"NO_COLOR": "1"}):
            os.close(theirs)
            shown = b""
            with suppress(OSError):
                while chunk := os.read(ours, 4096):
                    shown += chunk
        os.close(ours)
        return shown.decode()

    return on_terminal
