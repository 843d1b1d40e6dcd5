"""The letters under each digit make three runs of one length, each of its own letter."""

import sys
from itertools import groupby
from pathlib import Path

letters = Path(sys.argv[1]).read_text().split()[1]
digits = Path(sys.argv[2]).read_text().strip()
if len(digits) != len(letters) or not set(digits) <= set("123456"):
    sys.exit("expected a digit from 1 to 6 for each letter")
for digit in sorted(set(digits)):
    chosen = [letter for letter, mark in zip(letters, digits, strict=True) if mark == digit]
    runs = [len(list(run)) for _, run in groupby(chosen)]
    if len(set(chosen)) != 3 or runs != [runs[0]] * 3:
        sys.exit(f"the letters under {digit} are not a good string")
