# `ojstress corpus regen` makes the .in and .out files in this folder from this list.
format: 1
cases:
  - name: sample
    why: the statement's example
    input: |
      5
      2 -3 4 -1 2
    answer: |
      5
  - name: one-negative
    why: the smallest input whose answer is negative
    input: |
      1
      -1
  - name: all-negative
    why: the best run is a single integer in the middle
    input: |
      3
      -5 -2 -7
