# Given n and then n integers, print the largest sum of a non-empty run of neighbours.
# Replace the parts with your own. Each may be in any language that ojstress runs.
format: 1
name: Maximum subarray
time_limit: 1       # seconds, before the language's allowance
memory_limit: 256   # MB, likewise
compare: tokens     # or lines, exact or first-line; `tolerance: 1e-6` is for floats

references:         # right, however slow; any other file in solutions/ is tested against them
  - solutions/brute_force.py
generators:         # each gets a seed as its last argument
  - generator.py
validator: validator.py
# checker: checker.py   # for several right answers: `ojstress init --checker checker.py`
