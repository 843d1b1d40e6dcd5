"""Finds a problem in the files that lie beside a solution, for `ojstress test`.

Start with `discover` in `beside.py`. A folder may hold a whole contest, so `names.py` decides from
a file's name what it is, and which solution it belongs to. `folder.py` applies that to programs,
`samples.py` to cases, and `statement_files.py` to statements. `solution.py` picks the solution.
"""
