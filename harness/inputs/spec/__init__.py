"""The input spec: one description, from which come a validator, generators and a shrinker."""

from harness.inputs.spec.editing.one_number import OneNumber
from harness.inputs.spec.families import SpecFamily, Tier
from harness.inputs.spec.narrowing import FurtherRule, narrowed
from harness.inputs.spec.parsing.source import VERSION
from harness.inputs.spec.spec import Spec, parse_spec
from harness.inputs.spec.validating.measuring import Ranges

__all__ = [
    "VERSION",
    "FurtherRule",
    "OneNumber",
    "Ranges",
    "Spec",
    "SpecFamily",
    "Tier",
    "narrowed",
    "parse_spec",
]
