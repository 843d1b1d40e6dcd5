"""Proposes small edits to a program's source, and builds many of them into one program.

`--fix` tries the edits on a wrong program, and `corpus fill` uses some of them as mutants of a
right one. Nothing here starts a process. Start reading at table.py.

    syntax.py, macros.py, dialects.py   parse Python, C, C++ and Java into one kind of tree
    variables.py, expressions.py        answer questions about the tree
    code.py                             `Code`, the parsed program that each row is given
    table.py, rows/                     the kinds of edit ("rows"), in the order of trial
    edit.py, diff.py                    apply an edit, and show it as a unified diff
    sites.py, schema.py, switch.py      write many edits into one program (a mutant schema)
    schema_loads.py                     divides the edits among schemas
    mutants.py                          samples the edits that serve as mutants

To add an edit:

1. Write a generator in rows/. It is called for each node of the tree, and yields replacements:

       def doubled(node: Node, code: Code) -> Texts:
           if code.is_number(node):
               yield code.extended(node, "*", "2")

2. Add `Row(wrappers.doubled)` to `TABLE` in table.py. Earlier rows are tried first.
3. Add an example to `EXAMPLES` in tests/fixing/test_edits.py, which requires one for each row.
"""
