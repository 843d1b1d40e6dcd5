"""The name is one of the first 10^16."""

import sys

index = 0
for letter in input().strip():
    index = 26 * index + ord(letter) - ord("A") + 1
if index > 10**16:
    sys.exit("there are only 10^16 problems")
