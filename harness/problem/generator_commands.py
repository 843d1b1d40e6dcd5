"""Generators as users name them: a program, which may be followed by arguments."""

import os
import shlex
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.model import Generator, ProgramPart


def split_command(text: str, base: Path = Path()) -> tuple[str, tuple[str, ...]]:
    """The program and the arguments in `gen.py 10 5`. A file's own name may hold spaces."""
    if os.path.lexists(base / text.replace("\\", "/")) or len(text.split()) < 2:
        return text, ()
    try:
        program, *arguments = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"the generator {text!r}: {error}; mend its quotes") from None
    if os.path.lexists(base / program):
        return program, tuple(arguments)
    if files := [n for n, word in enumerate(arguments) if os.path.isfile(base / word)]:
        own = shlex.join(arguments[files[0] :])
        raise UsageError(f"the generator {text!r}: ojstress starts it itself; give just {own!r}")
    if Path(program).suffix:
        return (program, tuple(arguments))
    return (text, ())


def program_generator(part: ProgramPart) -> Generator:
    name = "-".join([part.path.stem, *(word.lstrip("-") for word in part.arguments)])
    return Generator(name, f"what {shlex.join([part.name, *part.arguments])} prints", part)


def generators_for(commands: Iterable[str]) -> tuple[Generator, ...]:
    """Those of the `--gen` flags. Where two would have one name, each is named as it was given."""
    parts = {}
    for command in commands:
        program, arguments = split_command(command)
        parts[ProgramPart(Path(program), arguments=arguments)] = command
    generators = {command: program_generator(part) for part, command in parts.items()}
    names = Counter(generator.name for generator in generators.values())
    return tuple(
        replace(generator, name=command) if names[generator.name] > 1 else generator
        for command, generator in generators.items()
    )
