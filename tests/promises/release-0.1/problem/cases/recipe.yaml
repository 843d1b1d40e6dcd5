format: 1
cases:
  - name: sample
    why: from the statement
    input: |
      1 5 2
    answer: |
      5
  - {name: mixed-1, why: each method of Rng, family: mixed, seed: 1}
  - {name: mixed-2, why: each method of Rng, family: mixed, seed: 2}
  - {name: negative-1, why: all below 0, family: negative, seed: 1}
  - {name: negative-2, why: all below 0, family: negative, seed: 2}
  - {name: program, why: from a program, family: generator, seed: 3}
