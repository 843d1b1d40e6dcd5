"""Exits with 0 if the input is legal, and otherwise says why it is not."""

import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"[0-9]+\n-?[0-9]+( -?[0-9]+)*\n", text):
    sys.exit("expected n on one line, and integers on the next")
count, *values = map(int, text.split())
if not 1 <= count <= 100_000 or len(values) != count:
    sys.exit("n must be from 1 to 100,000, with n integers after it")
if any(abs(value) > 1000 for value in values):
    sys.exit("each integer must be from -1,000 to 1,000")
