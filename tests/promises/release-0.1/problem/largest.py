from harness.hooks import (
    Explainer,
    Family,
    InvalidInput,
    Mistake,
    Mutator,
    Renderer,
    Shrinker,
    Sizer,
)
from harness.rng import Rng


def numbers(text):
    return [int(word) for word in text.split()]


def line(values):
    return " ".join(map(str, values)) + "\n"


def mixed(rng: Rng):
    values = [rng.randint(-50, 50) for _ in range(rng.choice([3, 5, 8]))]
    values += rng.sample(range(100), 2) if rng.chance(0.5) else [rng.randint(0, 10**18)]
    rng.shuffle(values)
    return line(values)


def negative(rng):
    return line(-1 - int(rng.random() * 50) for _ in range(4))


def validate(text):
    if not text.split() or not all(word.removeprefix("-").isdigit() for word in text.split()):
        raise InvalidInput("expected some integers", 1)


def answer(text):
    return line([max(numbers(text))])


def _shorter(text):
    values = numbers(text)
    return (line(values[:n] + values[n + 1 :]) for n in range(len(values)))


FAMILIES = [Family("mixed", "any sign", mixed, 2), Family("negative", "all below 0", negative)]
MISTAKES = [
    Mistake(
        "starts-at-0",
        "Start from the first number.",
        lambda text: line([max(0, *numbers(text))]),
        lambda: ["-1\n", "-7 -2\n", "3 -9\n"],
    )
]
simpler: Shrinker = _shorter
mutate: Mutator = lambda text, rng: line([*numbers(text), rng.randint(0, 9)])  # noqa: E731
explain: Explainer = lambda text, verdict, output: [f"the verdict is {verdict}"]  # noqa: E731
draw: Renderer = lambda text: "#" * len(numbers(text))  # noqa: E731
svg: Renderer = lambda text: "<svg/>"  # noqa: E731
size: Sizer = lambda text: f"{len(numbers(text))} numbers"  # noqa: E731
