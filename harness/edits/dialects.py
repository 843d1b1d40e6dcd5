"""The spelling, in each editable language, of the code that edits insert."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, eq=False)
class Dialect:
    """One language's operators and snippets. In a snippet, `{}` stands for an expression."""

    name: str
    grammar: str
    """The module of its tree-sitter grammar."""
    both: str = "&&"
    """Logical and."""
    either: str = "||"
    """Logical or."""
    negation: str = "!"
    quotient: str = "/"
    """Integer division."""
    statement_end: str = ";"
    extremes: tuple[str, ...] = ()
    """The names of the functions for the greater and the lesser of two numbers."""
    number_wrappers: tuple[str, ...] = ()
    """Calls that an edit may wrap around a number."""
    infinities: tuple[str, ...] = ()
    """Values to try as "infinity".

    The first is the largest that is still fast, since one that is too small would pass every small
    case. In C, C++ and Java, it is the only one that is too large for an `int`.
    """
    long_type: str = "long long"
    print_and_exit: tuple[str, ...] = ()
    """Statements that print the word `{}` and end the program."""
    exit: str = "exit(0);"


PYTHON = Dialect(
    "python",
    "tree_sitter_python",
    both="and",
    either="or",
    negation="not ",
    quotient="//",
    statement_end="",
    extremes=("max", "min"),
    number_wrappers=("abs({})", "max(0, {})", "max(1, {})", "int({})", "round({})"),
    infinities=("4 * 10**18", "10**30"),
    print_and_exit=('print("{}")', "exit()"),
    exit="exit()",
)
C = Dialect(
    "c",
    "tree_sitter_c",
    number_wrappers=("llabs({})",),
    infinities=("2000000000000000000", "2000000000", "1000000001"),
    print_and_exit=('puts("{}");', "exit(0);"),
)
CPP = replace(
    C,
    name="cpp",
    grammar="tree_sitter_cpp",
    extremes=("max", "min"),
    number_wrappers=("abs({})", "max(0, {})", "max(0LL, {})"),
)
JAVA = Dialect(
    "java",
    "tree_sitter_java",
    extremes=("Math.max", "Math.min"),
    number_wrappers=("Math.abs({})", "Math.max(0, {})", "Math.max(1, {})"),
    infinities=("Long.MAX_VALUE / 2", "Integer.MAX_VALUE", "Integer.MAX_VALUE / 2"),
    long_type="long",
    print_and_exit=('System.out.println("{}");', "System.exit(0);"),
    exit="System.exit(0);",
)

DIALECTS = {"python": PYTHON, "pypy": PYTHON, "c": C, "cpp": CPP, "java": JAVA}
"""Keyed by the language names of execution/languages.yaml."""
