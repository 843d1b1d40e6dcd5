"""Measures a program's work in counted steps, in a build apart from the one that gives verdicts.

Start with meter.py, which measures runs. native.py and python.py make the counting builds, guests/
holds the code that they add, and records.py reads its reports. hot_lines.py finds where the work is
spent. buckets.py stands apart: it probes the C++ library's hash tables.
"""
