"""Finds the layout of the input: its lines, lists and repeats. Start reading at finding.py.

A statement is often ambiguous, so its layout (model.py) first has open choices (`Either`).
fitting.py then makes the choices with which the samples can be read.

    format_block.py, runs.py   a layout from a block such as AtCoder's `A_1 A_2 ... A_N`
    prose.py                   a layout from sentences, by way of:
      outline.py               which lines the sentences speak of
      line_contents.py         the groups of values on a line: "two integers n and m"
      group_values.py          the variables that a group could be
      line_options.py          the lines that those could form
    query_kinds.py             the kinds of query in a list such as `1 l r`, `2 x`
    from_samples.py            the fallback, if no described layout reads the samples
    text.py                    writes a layout as lines of a spec
"""
