"""Computes a program's score from its verdict on each case.

Start with marks.py. grading.py applies the scoring rules of the problem's groups.
"""
