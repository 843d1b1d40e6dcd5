"""Validators in the Checktestdata language, which the package of that name turns into Python."""

from pathlib import Path

from harness.errors import MissingToolchain, ProblemFault
from harness.execution.languages import language_named
from harness.execution.source import Source
from harness.inputs.normalize import as_meant
from harness.settings.limits import SOURCE_LIMIT_BYTES
from harness.system.files import read_limited
from harness.text import visible

EXTENSION = ".ctd"


def translated(path: Path) -> Source:
    """Translates a .ctd file into a Python validator that follows ICPC's convention."""
    try:
        from checktestdata.parser import parse  # type: ignore[import-untyped]
        from checktestdata.tokenizer import tokenize  # type: ignore[import-untyped]
    except ImportError:
        raise MissingToolchain(f"{path}: to run it, `pip install checktestdata`") from None
    grammar = as_meant(read_limited(path, SOURCE_LIMIT_BYTES, "a source file"))
    try:
        code: str = parse(tokenize(grammar)).python_code(standalone=True)
    except Exception as error:  # Its tokenizer, parser and regex compiler share no base class.
        token = getattr(error, "token", None)
        line = f":{token.line}" if token else ""
        raise ProblemFault(f"{path}{line}: not Checktestdata: {visible(str(error))}") from None
    python = language_named("python")
    return Source(path, python, python.file, code.encode())
