"""The problem's side of a test: it validates inputs, answers them and checks outputs."""
