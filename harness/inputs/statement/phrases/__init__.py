"""The tables of stock phrases, and the scanner that cuts a sentence into them (table.py).

english.txt and korean.txt cover descriptions of the input, and notes.txt covers judging. In a
table, a heading gives a meaning, and each row under it is a regular expression for words with that
meaning:

    == rule @ <= {a}
    # e.g. does not exceed $10^5$ | at most $n$
    (at most|up to) {a}

`rule` is a member of `table.Meaning`, and the rest of the heading is the phrase's value. `@` stands
for the subject, and `{a}` for the number that the row matched. So "n is at most 100" becomes the
rule `n <= 100`. The top of english.txt describes the format in full.

To add a phrase:

1. Find the words in a draft's `# not read:` comment. To see how a sentence is cut, call
   `table_of("english").scan("$n$ is at most $100$")`.
2. Add a row under the heading with their meaning, or under a new heading. A new `rule` needs no
   code, if its value is a formula in the spec's language.
3. Add an example to the `# e.g.` line directly under the heading.
   tests/statement/test_phrases.py checks each example.
"""
