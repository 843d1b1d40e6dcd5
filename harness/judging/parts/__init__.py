"""A problem's generators, validators, references and checkers, as Python callables."""
