from pathlib import Path

import pytest

from harness.inputs.spec import Tier, parse_spec

SPECS = sorted(Path(__file__).parents[2].glob("benchmarks/kth/*/*.spec"))


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_each_spec_of_the_benchmark_generates_varied_valid_cases(path):
    spec = parse_spec(path.read_text(), path.name)
    cases = {
        family.generate(seed, size=12)
        for family in spec.families()
        if family.tier is not Tier.TINY
        for seed in range(5 if family.tier is Tier.SMALL else 1)
    }
    assert len(cases) > 5
    for case in cases:
        spec.validate(case)
