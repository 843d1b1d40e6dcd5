# Given n integers and a number k, count the stretches of consecutive integers whose sum is k.
format: 1
name: Stretches with a given sum
time_limit: 1
memory_limit: 256
judge: none  # No extra time for Python.

spec: input.spec
references: solutions/prefix_sums.py

groups:
  - name: small
    points: 20
    cases: small-*
    rules: n <= 100
  - name: positive
    points: 30
    cases: positive-*
    rules: a >= 1
  - name: full
    points: 50
    cases: full-*
