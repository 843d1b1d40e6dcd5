"""Reads, screens and rewrites a Java program's class files for its warm server.

Start with rewriting.py, which says why. screening.py refuses programs that cannot run warm.
classfile.py, bytecode.py and hierarchy.py model the classes.
"""
