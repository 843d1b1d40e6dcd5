"""Runs that start from fresh program state, but not in a new process.

Each language's module here has `plan(program, limits, argument_count)`, which builds its server.
"""
