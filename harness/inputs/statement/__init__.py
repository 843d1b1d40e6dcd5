"""Drafts a spec from a problem's statement. Start reading at drafting.py.

The steps, in order:

    page/                    converts HTML, Markdown, LaTeX or a browser's copy into a `Page`
    sentences.py             splits its paragraphs into sentences
    normalizing.py, tex.py   give each sentence and formula one plain spelling
    phrases/                 cuts each sentence into stock phrases, by a table
    layouts/                 finds the lines of the input, and fits them to the samples
    rules/                   finds what the sentences claim, and writes that as rules
    checking.py, guesses.py  test the rules on the samples, and guess the missing bounds
    writing.py               writes the spec, with its guesses and unread sentences marked

Formulas are plain strings throughout. formulas.py takes them apart, names.py resolves their names
to variables, and expressions.py translates them into the spec's language. Separately, notes.py
finds what the statement says about judging, such as its time limit.
"""
