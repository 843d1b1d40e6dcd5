"""Generates boards for Baekjoon 16928 (snakes and ladders).

Start with families.py, which lists every family of boards. Most are put together from
building_blocks.py and surrounded by noise.py. mutation.py edits boards for the search by cost, and
strategies.py offers them to Hypothesis.

A *jump* is a ladder, from its *foot* to its *top*, or a snake, from its *head* to its *tail*.
"""
