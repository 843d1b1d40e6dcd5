"""Many tiny tests in one input, so that what a program keeps from one test shows in the next."""

from collections.abc import Sequence

from harness.inputs.dice import Dice
from harness.inputs.spec.model import Scope
from harness.inputs.spec.sampling.generator import Generator, ValidInput
from harness.inputs.spec.sampling.small_recipes import Scale
from harness.inputs.spec.solving.steps import Step
from harness.inputs.spec.table import Table

_RECIPES = 3
"""A recipe costs about as much as ten tiny tests, so several tests follow each."""
_TESTS_PER_RECIPE = (2, 4, 6, 8)
_LARGER_SIZES = (12, 16, 30)
"""The sizes from which one larger test is drawn, in some cases."""
_CHANCE_OF_A_LARGER_TEST = 0.15

_Test = tuple[Table, int]
"""An input, and the number of one of its tests."""


def packed(generator: Generator, dice: Dice, scales: Sequence[Scale]) -> ValidInput:
    """Returns one input with the tests of a few small cases, shuffled together."""
    count = generator.plan.tests
    assert count
    scope = next(scope for scope in generator.plan.model.scopes if scope.is_tests)

    wanted = [
        dice.choice(scales)._replace(tests=dice.choice(_TESTS_PER_RECIPE)) for _ in range(_RECIPES)
    ]
    if dice.random() < _CHANCE_OF_A_LARGER_TEST:
        wanted.append(dice.choice(scales)._replace(size=dice.choice(_LARGER_SIZES), tests=1))
    # One try in four has one test, as a rule that is met by luck is seldom met by several at once.
    cases = [
        generator.small_case(dice, [scale, scale, scale, scale._replace(tests=1)])
        for scale in wanted
    ]

    tests = [(table, test) for table, _ in cases for test in range(table.totals[scope])]
    dice.shuffle(tests)
    del tests[count.most :]
    # A rule over all the tests, such as a tight sum, may allow only some of them.
    while len(tests) > 1:
        if valid_input := generator.input_if_valid(_joined(generator, count, scope, tests)):
            return valid_input
        del tests[len(tests) // 2 :]
    return cases[0]


def _joined(generator: Generator, count: Step, outer: Scope, tests: Sequence[_Test]) -> Table:
    """Returns a table that has these tests. `count` counts them, and `outer` is their scope."""
    model = generator.plan.model
    joined = Table(model.root)
    joined.columns = {field: [] for field in model.fields}
    joined.columns[count.field] = [len(tests)]
    joined.open(outer, [len(tests)])

    sources = {table for table, _ in tests}
    for scope in model.scopes:
        if outer not in scope.chain:
            continue
        starts = {table: table.starts(scope, outer) for table in sources}
        spans = [(table, slice(*starts[table][test : test + 2])) for table, test in tests]
        for field in model.fields:
            if field.scope is scope:
                for table, rows in spans:
                    joined.columns[field] += table.columns[field][rows]
        for inner in model.scopes:
            if inner.parent is scope:
                counts = []
                for table, rows in spans:
                    counts += table.counts[inner][rows]
                joined.open(inner, counts)
    return joined
