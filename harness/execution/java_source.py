"""What a Java source must be called, and which class starts it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_NOT_CODE = re.compile(
    r"""
    //[^\n]* | /\*.*?(?:\*/|\Z)
    | "{3}(?:\\.|[^\\])*?(?:"{3}|\\?\Z)
    | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?
    """,
    re.DOTALL | re.VERBOSE,
)
_TOKEN = re.compile(r"[\w$]+|\S")
# These two match a declaration's tokens, joined by spaces.
_TYPE = re.compile(r"(?<![\w$])(?<!\. )(?:class|interface|enum|record(?= \S+ [(<])) ([\w$]+)")
_MAIN = re.compile(
    r"(?<![\w$])void main \( (?:\)|(?:final )?(?:java \. lang \. )?(String) [^,)]*\))"
)
_LONGEST_STEM_BYTES = 255 - len(".class")


@dataclass(frozen=True)
class JavaLayout:
    """The file name that a Java source needs, and the class that starts it."""

    file_stem: str
    package: str
    main_class: str

    @property
    def entry(self) -> str:
        if self.package:
            return f"{self.package}.{self.main_class}"
        return self.main_class


@dataclass
class _Outline:
    package: str = ""
    public_class: str = ""
    superclasses: dict[str, str] = field(default_factory=dict)
    classic_mains: list[str] = field(default_factory=list)
    """The classes with a static main that takes the arguments."""
    other_mains: list[str] = field(default_factory=list)
    """Those that only Java 25 starts. An empty name means a main outside any class."""


def java_layout(text: str) -> JavaLayout:
    """Any text gets a layout: what is wrong with it is for the compiler to say."""
    outline = _outline(text)
    mains = outline.classic_mains or outline.other_mains
    if "" in mains:  # The file is itself a class, named after the file.
        return JavaLayout("Main", outline.package, "Main")
    public = (
        outline.public_class if len(outline.public_class.encode()) <= _LONGEST_STEM_BYTES else ""
    )
    preferred = [
        name
        for name in ("Main", public)
        if name in mains or outline.superclasses.get(name) in mains
    ]
    main = next(iter(preferred + mains), public or "Main")
    return JavaLayout(public or "Main", outline.package, main)


def _outline(text: str) -> _Outline:
    outline = _Outline()
    enclosing: list[str] = []  # The name of each class that is open, or "" for any other block.
    for tokens, end in _clauses(text):
        declaration = " ".join(tokens)
        if end == "}":
            del enclosing[-1:]
        elif end == ";":
            if tokens[:1] == ["package"] and not enclosing:
                outline.package = "".join(tokens[1:])
        elif enclosing and not enclosing[-1]:  # Nothing inside a method can be started.
            enclosing.append("")
        elif declared := _TYPE.search(declaration):
            if not enclosing and "public" in tokens:
                outline.public_class = outline.public_class or declared[1]
            if not enclosing and "extends" in tokens[:-1]:
                outline.superclasses[declared[1]] = tokens[tokens.index("extends") + 1]
            enclosing.append(declared[1])
        else:
            if main := _MAIN.search(declaration):
                classic = main[1] and "static" in tokens
                if classic:
                    mains = outline.classic_mains
                else:
                    mains = outline.other_mains
                mains.append("$".join(enclosing))
            enclosing.append("")
    return outline


def _clauses(text: str) -> Iterator[tuple[list[str], str]]:
    """The tokens up to each `{`, `}` or `;` outside parentheses, and which of them it is."""
    unescaped = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], text)
    tokens: list[str] = []
    depth = 0
    for token in _TOKEN.findall(_NOT_CODE.sub(" ", unescaped)):
        depth = max(0, depth + (token == "(") - (token == ")"))
        if depth == 0 and token in "{};":
            yield tokens, token
            tokens = []
        else:
            tokens.append(token)
