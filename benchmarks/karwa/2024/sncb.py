"""A track leaves every station."""

import sys

n = int(sys.stdin.readline().split()[0])
sys.stdin.readline()
sources = {line.split()[0] for line in sys.stdin}
sys.exit(0 if len(sources) == n else "a station has no way out")
