import random
import time
from pathlib import Path

import pytest

from harness.inputs.shrinking.reduction import Reduction
from harness.inputs.shrinking.shrinker import shrink


def random_spec(seed):
    """Its rules may contradict each other."""
    rng = random.Random(seed)
    rules, names = [], iter("abcdefghlopqrsuvwxyz")

    def size(limits):
        name = next(names)
        low = rng.choice((0, 1, 1, 2))
        rules.append(f"{low} <= {name} <= {rng.choice((low + 1, 6, 12, *limits))}")
        return name

    def value(known):
        name = next(names)
        low, high = rng.choice((-(10**18), -5, 0, 1)), rng.choice((1, 9, 10**9, *known))
        rules.append(f"{low} <= {name} {rng.choice(('<=', '<=', '<'))} {high}")
        if rng.random() < 0.15:
            rules.append(f"{name} has 2 decimals")
        return name

    def some(*options):
        rules.extend(rule for rule in options if rng.random() < 1 / len(options))

    def array(n):
        a = value([n])
        some(
            *(f"distinct({a})", f"{a}[i] <= {a}[i+1]", f"{a}[i] != {a}[i+1]", f"sum({a}) <= 50"),
            *(f"{a} != 0", f"{a}[1] = 1", f"count({a}, 1) <= 2", f"{a} <= i", f"{a} % 2 = 1"),
            *(f"count({a}, {a}) <= 2", f"max({a}) - min({a}) <= 5", f"{a}^2 <= 9 * {n}"),
        )
        return [f"{a}[{rng.choice((n, n, f'{n} + 1', f'2 * {n}'))}]"]

    def rows(n):
        x = value([n])
        y = value([n, x])
        some(f"{x} != {y}", f"distinct(({x}, {y}))", f"distinct({x}, {y})", f"{x} + {y} <= 12")
        return [f"repeat {n}: {x} {y}"]

    def graph(n):
        m, u, v = size([20]), next(names), next(names)
        rules.append(f"1 <= {u}, {v} <= {n}")
        kinds = ("tree", "connected", "simple", "acyclic", "forest")
        some(*(f"{kind}({n}, {u}, {v})" for kind in kinds), f"{u} < {v}")
        return [m, f"repeat {m}: {u} {v} {value([])}"]

    def strings(n):
        s = next(names)
        pattern = rng.choice((f"[ab#]{{{n}}}", "[a-z]{1,5}", "add|del|x", f"a[bc]{{0,{n}}}d"))
        rules.append(f"{s} matches {pattern}")
        some(f"distinct({s})", f"sum(len({s})) <= 30", f"{s}[i] <= {s}[i+1]", f'{s} != "a"')
        return [f"repeat {n}: {s}"]

    def queries(n):
        x = value([n])
        return [f"repeat {n}:", "  one of:", f"    1 {x}", f'    "ask" {x} {value([x])}', "    3"]

    def ragged(n):
        k = size([n])
        some(f"sum({k}) <= 20", f"distinct({k})")
        return [f"repeat {n}: {k} {array(k)[0]}"]

    n = size([])
    lines = [f"{n} {value([n])}"]
    for _ in range(rng.randint(1, 2)):
        lines += rng.choice((array, array, rows, graph, strings, queries, ragged))(n)
    if rng.random() < 0.3:
        lines = ["t", "repeat t:", *(f"  {line}" for line in lines)]
        rules += ["1 <= t <= 5", f"sum({n}) <= 15"]
    rng.shuffle(rules)
    return "\n".join(lines + rules)


@pytest.fixture(name="random_spec", scope="session")
def random_spec_fixture():
    return random_spec


@pytest.fixture(scope="session")
def written_specs():
    """One line each: every construct of the language, as statements use it."""
    return (Path(__file__).parent / "specs.txt").read_text().splitlines()


@pytest.fixture
def shrunk():
    def shrunk(spec, data, fails):
        def test(candidate):
            spec.validate(candidate)
            return fails(candidate)

        assert fails(data)
        reduction = Reduction(data, test, time.monotonic() + 3600)
        shrink(spec.view(reduction))
        return reduction.best

    return shrunk


@pytest.fixture
def family():
    return lambda spec, name: next(each for each in spec.families() if each.name == name)
