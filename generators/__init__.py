"""Boards for Baekjoon 16928: the families of the case stream, and steps for the search by cost."""
