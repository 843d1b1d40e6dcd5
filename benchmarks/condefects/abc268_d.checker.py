"""The name joins all the words with underscores and is free, or the reference found none."""

import sys
from pathlib import Path

case, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
n = int(case[0])
words, taken = case[2 : 2 + n], case[2 + n :]
if output == ["-1"] and answer == ["-1"]:
    sys.exit(0)
if len(output) != 1:
    sys.exit("expected one name")
name = output[0]
if name != name.strip("_") or sorted(name.replace("_", " ").split()) != sorted(words):
    sys.exit("the name does not join the words")
if not 3 <= len(name) <= 16 or name in taken:
    sys.exit("the name is too short, too long or taken")
