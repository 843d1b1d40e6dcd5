"""What a Java source must be called, and which class starts it."""

import re
from dataclasses import dataclass

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:(?<!\\)"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
_TOKEN = re.compile(r"[\w$]+|[{}();.]")
_TYPE_WORDS = ("class", "interface", "enum", "record")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class JavaLayout:
    file_stem: str
    package: str
    main_class: str

    @property
    def entry(self) -> str:
        return f"{self.package}.{self.main_class}" if self.package else self.main_class


def java_layout(text: str) -> JavaLayout:
    tokens = _TOKEN.findall(_NOT_CODE.sub(" ", text))
    package, public, declared = "", "", ""
    enclosing: list[str] = []
    statement: list[str] = []
    mains: list[str] = []
    for token in tokens:
        if token == "{":
            if declared and not enclosing and "public" in statement:
                public = public or declared
            enclosing.append(declared)
        elif token == "}":
            del enclosing[-1:]
        elif token == ";":
            if statement[:1] == ["package"]:
                package = "".join(statement[1:])
        else:
            if token == "(" and statement[-2:] == ["void", "main"] and all(enclosing):
                mains.append("$".join(enclosing))
            elif statement and statement[-1] in _TYPE_WORDS and token[0] not in "().":
                declared = declared or token
            statement.append(token)
            continue
        statement, declared = [], ""
    preferred = [name for name in ("Main", public) if name in mains]
    main = next(iter(preferred + mains), "") or public or "Main"
    return JavaLayout(public[:_LONGEST_NAME] or "Main", package, main)
