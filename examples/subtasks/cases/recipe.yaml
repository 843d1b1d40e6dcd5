format: 1
cases:
  - name: small-mixed
    why: stretches that overlap, with a zero and a negative value in them
    input: |
      5 3
      3 0 -2 2 1
  - name: positive-whole
    why: the only stretch is the whole list
    input: |
      3 6
      1 2 3
  - name: full-negative
    why: a negative sum, which a sliding window cannot reach
    input: |
      4 -3
      -1 -2 5 -8
  - name: positive-largest
    why: the most values, all 1
    file: positive-largest.in
  - name: full-zeros
    why: 'the greatest answer: every stretch counts'
    file: full-zeros.in
  - name: small-largest
    why: the most values of its group, at both of their bounds
    input: |
      100 0
      9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9 9 -9
