"""Each flavour is sold at some stand."""

import sys

rows = sys.stdin.read().split()[2:]
if not all("o" in column for column in zip(*rows, strict=True)):
    sys.exit("a flavour is sold nowhere")
