"""Works out the file name that a Java source needs, and the class that starts it.

This is no full parser: it strips comments and literals, and follows the nesting of braces.
"""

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
# A file name has at most 255 bytes.
_MAX_STEM_BYTES = 255 - len(".class")


@dataclass(frozen=True)
class JavaLayout:
    """The file name that a Java source needs, and the class that starts it."""

    file_stem: str
    package: str
    main_class: str

    @property
    def entry(self) -> str:
        """The main class's qualified name, as `java` takes it."""
        if self.package:
            return f"{self.package}.{self.main_class}"
        return self.main_class


@dataclass
class _Outline:
    """The declarations in a source that decide its layout."""

    package: str = ""
    public_class: str = ""
    superclasses: dict[str, str] = field(default_factory=dict)
    classic_mains: list[str] = field(default_factory=list)
    """The classes with a static main that takes the arguments."""
    other_mains: list[str] = field(default_factory=list)
    """The classes with a main that only Java 25 starts. "" means a main outside any class."""


def java_layout(text: str) -> JavaLayout:
    """Returns the layout of a Java source. It never fails: errors are left to the compiler."""
    outline = _outline(text)
    mains = outline.classic_mains or outline.other_mains
    if "" in mains:  # The file is itself a class, named after the file.
        return JavaLayout("Main", outline.package, "Main")

    public = outline.public_class
    if len(public.encode()) > _MAX_STEM_BYTES:
        public = ""
    file_stem = public or "Main"

    # Main, and then the public class, are preferred if they have or inherit a main method.
    for name in ("Main", public):
        if name in mains or outline.superclasses.get(name) in mains:
            return JavaLayout(file_stem, outline.package, name)
    if mains:
        return JavaLayout(file_stem, outline.package, mains[0])
    return JavaLayout(file_stem, outline.package, file_stem)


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
                takes_arguments = bool(main[1])
                if takes_arguments and "static" in tokens:
                    mains = outline.classic_mains
                else:
                    mains = outline.other_mains
                mains.append("$".join(enclosing))
            enclosing.append("")
    return outline


def _clauses(text: str) -> Iterator[tuple[list[str], str]]:
    """Yields the tokens up to each `{`, `}` or `;` outside parentheses, and that delimiter."""
    unescaped = _ESCAPE.sub(_decode_escape, text)
    tokens: list[str] = []
    depth = 0
    for token in _TOKEN.findall(_NOT_CODE.sub(" ", unescaped)):
        if token == "(":
            depth += 1
        elif token == ")" and depth > 0:
            depth -= 1
        if depth == 0 and token in "{};":
            yield tokens, token
            tokens = []
        else:
            tokens.append(token)


def _decode_escape(escape: re.Match[str]) -> str:
    """Returns the character of a Unicode escape. An escaped backslash stays as it is."""
    if escape[1]:
        return chr(int(escape[1], 16))
    return escape[0]
