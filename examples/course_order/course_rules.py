"""The validator, as a Python hook."""

import re

from harness import InvalidInput


def validate(text: str) -> None:
    *lines, rest = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not re.fullmatch(r"[1-9][0-9]{0,3} (0|[1-9][0-9]{0,3})", line):
            raise InvalidInput("expected two numbers with one space between them", number)
    if rest or not lines:
        raise InvalidInput("the input must end with a line break", len(lines) + 1)
    (count, rule_count), *rules = (tuple(map(int, line.split())) for line in lines)
    if count > 1000 or rule_count > 5000 or rule_count != len(rules):
        raise InvalidInput("n is at most 1,000 and m at most 5,000, and m rules must follow", 1)
    for number, (first, second) in enumerate(rules, 2):
        if first == second or not (1 <= first <= count and 1 <= second <= count):
            raise InvalidInput(f"a rule needs two different courses from 1 to {count}", number)
