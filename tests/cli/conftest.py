import pytest

from harness.problem.loading import BUNDLED

SUM_HOOKS = """
from harness import InvalidInput

def pairs(rng):
    "two numbers"
    return f"{rng.randint(0, 99)} {rng.randint(0, 99)}\\n"

def add(text):
    return f"{sum(map(int, text.split()))}\\n"

def validate(text):
    words = text[:-1].split(" ")
    if len(words) != 2 or not all(word.isdigit() for word in words):
        raise InvalidInput("expected two numbers", 1)

def simpler(text):
    a, b = map(int, text.split())
    for x, y in (a // 2, b), (a, b // 2), (a - 1, b), (a, b - 1):
        if x + y < a + b:
            yield f"{x} {y}\\n"
"""
SUM_MANIFEST = """format: 1
name: A+B
references: [sum_hooks:add]
generators: [sum_hooks:pairs]
validator: sum_hooks:validate
shrinker: sum_hooks:simpler
"""


@pytest.fixture
def one_worker(ojstress):
    """Makes `-j 1` the default of `ojstress`, as each worker starts servers of its own."""
    ojstress.default_jobs = 1


@pytest.fixture
def adder(write):
    """Makes the test's folder the problem A+B. adder(name, code) is a solution that runs `code`."""
    write("sum_hooks.py", SUM_HOOKS)
    write("problem.yaml", SUM_MANIFEST)

    def adder(name="sol.py", code="pass"):
        write(name, f"import os, sys\na, b = map(int, input().split())\n{code}\nprint(a + b)\n")
        return name

    return adder


@pytest.fixture
def right():
    return BUNDLED / "solutions/naive_bfs.py"


@pytest.fixture
def wrong():
    """The mistake of the published relaxation."""
    return BUNDLED / "solutions/wrong/optional_ladders.py"
