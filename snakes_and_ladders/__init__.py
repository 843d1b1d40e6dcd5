"""The hooks of the bundled problem, Baekjoon 16928 (snakes and ladders). problem.yaml names them.

Start with board.py, validator.py and oracle.py, which state the rules. shrinking.py simplifies a
failing board, mistakes.py lists the known mistakes, and explanation.py describes a failure.
drawing.py and picture.py show a board as text and as SVG.
"""
