"""Warm runs, which start from fresh program state but not in a new process.

Start with runner.py, which runs jobs on a server, and plan.py, which describes one. Each language's
module has `plan(program, limits, argument_count)`, which builds its server or raises Refused. The
servers themselves are in ../servers/.
"""
