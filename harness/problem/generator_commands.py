"""Parses generators as users name them: a program, perhaps followed by arguments."""

import os
import shlex
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.model import Generator, ProgramPart


def split_command(text: str, base: Path = Path()) -> tuple[str, tuple[str, ...]]:
    """Splits `gen.py 10 5` into the program and its arguments.

    A text that names an existing file is not split, as a file's name may hold spaces.
    """
    if os.path.lexists(base / text.replace("\\", "/")) or len(text.split()) < 2:
        return text, ()
    try:
        program, *arguments = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"the generator {text!r}: {error}; mend its quotes") from None
    if os.path.lexists(base / program):
        return program, tuple(arguments)

    # A later word that is a file means a command such as `python3 gen.py`.
    for position, word in enumerate(arguments):
        if os.path.isfile(base / word):
            own = shlex.join(arguments[position:])
            raise UsageError(
                f"the generator {text!r}: ojstress starts it itself; give just {own!r}"
            )
    if Path(program).suffix:
        return (program, tuple(arguments))
    return (text, ())


def program_generator(part: ProgramPart) -> Generator:
    """Returns a program's family, named after it and its arguments, as `gen-10-5`."""
    name = "-".join([part.path.stem, *(word.lstrip("-") for word in part.arguments)])
    return Generator(name, f"what {shlex.join([part.name, *part.arguments])} prints", part)


def generators_for(commands: Iterable[str]) -> tuple[Generator, ...]:
    """Returns the generators of the `--gen` flags. Any whose names clash are named as typed."""
    parts = {}
    for command in commands:
        program, arguments = split_command(command)
        parts[ProgramPart(Path(program), arguments=arguments)] = command
    generators = {command: program_generator(part) for part, command in parts.items()}
    names = Counter(generator.name for generator in generators.values())

    named = []
    for command, generator in generators.items():
        if names[generator.name] > 1:
            generator = replace(generator, name=command)
        named.append(generator)
    return tuple(named)
