import pytest

ADDER = "a, b = map(int, input().split())\n{}\nprint(a + b)\n"
GENERATOR = """import random, sys
random.seed(sys.argv[-1])
print(random.randint(0, 99), random.randint(0, 99))
"""


@pytest.fixture
def adder(write):
    """adder(name, code) is a solution of A+B that runs `code` first."""
    return lambda name, code="pass": write(name, ADDER.format(code))


@pytest.fixture
def sample(write):
    def sample(stem="test/sample-1", input="1 2\n", answer="3\n"):
        write(f"{stem}.out", answer)
        return write(f"{stem}.in", input)

    return sample


@pytest.fixture
def generator(write):
    return lambda name="gen.py": write(name, GENERATOR)
