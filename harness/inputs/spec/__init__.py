"""The input spec: one description that yields a validator, generators and a shrinker.

Start with `spec.py`, the public face, and `model.py`, the data that every other module shares.

- `parsing/` turns the text into a model, and `lint/` warns of doubtful forms.
- `expressions/` defines and evaluates the expressions in rules.
- `validating/` reads an input into a `Table`, and `writer.py` writes one back.
- `solving/` turns the rules into a plan, and `sampling/` chooses values by that plan.
- `editing/` shrinks and mutates inputs through the same plan.
"""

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
