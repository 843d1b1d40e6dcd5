"""Finds what a statement claims about its input, and writes that as the rules of a spec.

model.py has the three stages: a sentence's `Reading` holds its `Claim`s, and each claim becomes
`Rule`s. Start reading there, and then at claims.py and stated.py.

From sentences to claims:

    claims.py          reads one sentence, with cursor.py, clauses.py and options.py
    subjects.py        resolves "it", "the string" and "all heights" to variables
    legend.py          takes the few claims that only the legend makes
    partial_lists.py   drops claims about only part of a list

From claims to rules:

    stated.py          converts all claims
    wording.py         turns a claim into formulas
    relations.py       turns a formula into rules, with chains.py and ranges.py
    graphs.py          writes rules such as `tree(n, u, v)`
    value_types.py     finds the strings and the decimals
    patterns.py        writes the strings' patterns
    tidying.py         merges rules into fewer lines
"""
