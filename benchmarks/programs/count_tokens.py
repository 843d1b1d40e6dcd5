"""A right program for any spec, if the task is to count the tokens."""

import sys

print(len(sys.stdin.buffer.read().split()))
