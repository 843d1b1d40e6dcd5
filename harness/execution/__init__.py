"""Builds and runs programs, and reports what they used. Judging is left to harness.judging.

Start with source.py (reading a program), build.py (compiling it) and runner.py (running it).

A *cold* run starts a new process, as a judge does (cold.py). A *warm* run gets fresh program state
from a long-lived server, which is much faster (warm/). server.py is the client of both kinds, and
conversation.py runs a solution against an interactor.

- companions/ finds the headers, modules and data files that a program uses.
- counting/ measures a program's work in steps.
- servers/ holds the processes that start programs and enforce their limits.
- warm/ prepares each language's warm server.
"""
