"""Code that runs inside a measured program.

counter.c counts steps for C and C++, and prelude.py for Python. sampler.py profiles Python.
"""
