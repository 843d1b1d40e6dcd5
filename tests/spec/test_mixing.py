"""The family that combines shapes, and the mutation of its recipes."""

from collections import Counter
from itertools import combinations
from math import dist

from harness.errors import UsageError
from harness.inputs.dice import Dice
from harness.inputs.spec import parse_spec
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.sampling.mixed_recipes import mixed_recipe, mutated
from harness.inputs.spec.sampling.named_recipes import named_recipes
from harness.inputs.spec.sampling.notation import Notation
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.rng import Rng

TWO_COLUMNS = "n; repeat n: x y; 1 <= n <= 500; 1 <= x, y <= 1e9"


def rows(data):
    return [tuple(map(int, line.split())) for line in data.splitlines()]


def test_recipes_and_their_mutants_give_valid_inputs(written_specs, random_spec, family):
    for seed, text in enumerate([*written_specs, *map(random_spec, range(30))]):
        try:
            spec = parse_spec(text, "spec")
        except UsageError:
            continue
        mixed, changes, rng = family(spec, "mixed"), "", Rng(seed)
        spec.validate(mixed.generate(seed, 12))
        for _ in range(3):
            changes = mixed.mutate(seed, changes, rng)
            spec.validate(mixed.generate(seed, 12, changes))


def test_a_mutant_differs_in_one_entry_which_reads_back_from_its_text(written_specs):
    kinds = Counter()
    for seed, text in enumerate(written_specs):
        plan, dice = AnnotatedPlan(parse(text, Parsing()).model), Dice(seed)
        named, notation = [each.recipe for each in named_recipes(plan)], Notation(plan)
        parent = mixed_recipe(plan, named, dice)
        for _ in range(10):
            child = mutated(plan, named, parent, dice)
            changes = {key: entry for key, entry in child.items() if entry != parent[key]}
            assert len(changes) == 1, text
            assert notation.read(notation.write(changes)) == changes, text
            kinds.update(type(entry).__name__ for entry in changes.values())
            parent = child
    assert kinds.keys() == {"Size", "Numbers", "Copy", "Letters", "Ranges", "Edges"}


def test_each_column_gets_a_range_of_its_own(family):
    mixed, apart = family(parse_spec(TWO_COLUMNS, "spec"), "mixed"), 0
    for seed in range(300):
        xs, ys = zip(*rows(mixed.generate(seed, 30))[1:], strict=True)
        apart += min(xs) > 0.99e9 and max(ys) < 1e7 and len(set(xs)) > 9 and len(set(ys)) > 9
    assert apart > 0


def test_a_mutant_keeps_the_values_of_its_other_columns(family):
    mixed = family(parse_spec(TWO_COLUMNS, "spec"), "mixed")

    def columns(changes):
        return list(zip(*rows(mixed.generate(5, None, f"y=uniform {changes}"))[1:], strict=True))

    (xs, ys), (other_xs, other_ys) = columns("x=uniform"), columns("x=few:1..9")
    assert xs != other_xs
    assert ys == other_ys


def test_mutation_climbs_to_a_recipe_that_is_rarely_drawn(family):
    """The score wants x rising, near its bound, and y falling, near 0."""
    mixed, rng = family(parse_spec(TWO_COLUMNS, "spec"), "mixed"), Rng(1)

    def score(changes):
        xs, ys = zip(*rows(mixed.generate(5, 20, changes))[1:], strict=True)
        in_order = [list(xs) == sorted(set(xs)), list(ys) == sorted(set(ys), reverse=True)]
        return (len(xs) == 20) * (sum(in_order) + (min(xs) > 0.99e9) + (max(ys) < 1e7))

    best = ""
    for _ in range(400):
        best = max(mixed.mutate(5, best, rng), best, key=score)
    assert score("") < score(best) == 4


def test_many_points_may_lie_in_many_circles_that_do_not_meet(family):
    text = (
        "n m; repeat n: x y r; repeat m: a b; 1 <= n, m <= 60; |x|, |y|, |a|, |b| <= 1e6; "
        "100 <= r <= 1e6"
    )
    mixed, found = family(parse_spec(text, "spec"), "mixed"), 0
    for seed in range(300):
        (n, m), *rest = rows(mixed.generate(seed))
        circles, points = [(row[:2], row[2]) for row in rest[:n]], rest[n:]
        apart = all(dist(a, b) > r + s for (a, r), (b, s) in combinations(circles, 2))
        inside = apart and all(any(dist(p, c) < r for c, r in circles) for p in points)
        found += inside and n == m == 60
    assert found > 0
