format: 1
cases:
  - name: sample
    why: two orders are right
    input: |
      3 2
      1 3
      2 3
  - name: no-rules
    why: the smallest input
    input: |
      1 0
  - name: cycle
    why: no order exists, although course 3 is free
    input: |
      3 2
      1 2
      2 1
    answer: |
      -1
  - name: falling-chain
    why: the only order of the chain is against the numbering, and course 4 is in no rule
    input: |
      4 2
      3 2
      2 1
  - name: solvable
    why: an ordinary large case
    family: solvable
    seed: 2
