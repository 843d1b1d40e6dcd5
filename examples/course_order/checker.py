"""A checker by testlib's convention: exit 0 accepts, and 1 rejects with a reason on stderr."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_bytes().split() for name in sys.argv[1:4])
count, _, *rules = map(int, given)

if answer == [b"-1"]:
    sys.exit(0 if output == answer else "the rules form a cycle, so the answer is -1")
if sorted(output) != sorted(b"%d" % course for course in range(1, count + 1)):
    sys.exit("there is an order, and it must list each course once")
place = {int(course): position for position, course in enumerate(output)}
for first, second in zip(rules[::2], rules[1::2], strict=True):
    if place[first] > place[second]:
        sys.exit(f"course {first} must come before course {second}")
