"""Warm Java: one JVM, in which the program's classes are initialised anew for each case."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.execution.build import Program
from harness.execution.languages import fill
from harness.execution.server import SERVERS, Refused
from harness.execution.warm.jvm.classfile import ClassFile
from harness.execution.warm.jvm.hierarchy import Hierarchy
from harness.execution.warm.jvm.rewriting import rewrite_classes
from harness.execution.warm.jvm.screening import screen, uses_threads
from harness.execution.warm.plan import Plan
from harness.execution.warm.supervised import supervised_plan
from harness.settings.limits import MB, Limits

# Rewritten methods have no stack maps. javac made the originals, so there is nothing to find.
_UNVERIFIED = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
# Slows the JVM's start, so only for programs with an enum, whose constants the JDK caches.
_OPEN_ENUM_CACHES = "--add-opens=java.base/java.lang=ALL-UNNAMED"
_STACK_OPTION = re.compile(r"-Xss(\d+)([kmg]?)", re.IGNORECASE)
_UNIT_BYTES = {"": 1, "k": 1 << 10, "m": MB, "g": 1 << 30}
# The stack size that is assumed if there is no -Xss option.
_JVM_STACK_BYTES = MB
# A warm stack gets this much, a 16th of a cold one's first _SMALL_STACK_BYTES, and a quarter of the
# rest. See _stack_option.
_RESERVED_STACK_BYTES = 96 << 10
_SMALL_STACK_BYTES = 16 * MB


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    """Rewrites the program's classes, and returns the plan of a JVM that runs them."""
    paths = sorted(program.folder.rglob("*.class"))
    hierarchy = Hierarchy(ClassFile(path.read_bytes()) for path in paths)
    main = program.source.entry.replace(".", "/")
    if main not in hierarchy.classes:
        raise Refused(f"it has no class {program.source.entry}")
    library = hierarchy.library_references()
    screen(library)
    has_enums = any(file.superclass == "java/lang/Enum" for file in hierarchy.classes.values())

    classes = rewrite_classes(hierarchy, main)
    files = {f"{name}.class": content for name, content in classes.items()}
    folders = (_build_server(program), program.builder.make(files, (), program.toolchain).folder)
    cold = program.command(limits)
    java = cold[: cold.index("-cp")]
    enum_options = [_OPEN_ENUM_CACHES] if has_enums else []
    thread_mode = "threads" if uses_threads(library) else "single"
    guest = (
        *java,
        _stack_option(java),
        *_UNVERIFIED,
        f"-Dojstress.outputFile={program.options.files.output or ''}",
        *enum_options,
        *("-cp", ":".join(map(str, folders)), "ojstress.Guest"),
        thread_mode,
        *(name.replace("/", ".") for name in (main, *classes)),
    )
    return supervised_plan(program, guest, folders)


def _stack_option(java: Sequence[str]) -> str:
    """Returns an -Xss so small that a recursion which overflows in a cold run does here too.

    A warm JVM runs optimised code, whose frames may take a tenth of the room that the interpreter's
    do. On a large stack the gap is smaller, as a cold JVM compiles the method on the way down.
    """
    cold_bytes = _JVM_STACK_BYTES
    for option in filter(None, map(_STACK_OPTION.fullmatch, java)):
        cold_bytes = int(option[1]) * _UNIT_BYTES[option[2].lower()]
    small = min(cold_bytes, _SMALL_STACK_BYTES)
    return f"-Xss{_RESERVED_STACK_BYTES + small // 16 + (cold_bytes - small) // 4}"


def _build_server(program: Program) -> Path:
    """Compiles servers/java, and returns its class path. All programs share it in the cache."""
    sources = {path.name: path.read_bytes() for path in sorted(SERVERS.glob("java/*.java"))}
    # Linking the default kind of string concatenation would take a third of the server's start.
    flags = ["-XDstringConcat=inline"]
    values = {**program.values, "source": list(sources), "standard": [], "flags": flags}
    steps = [fill(step, values) for step in program.language.build]
    return program.builder.make(sources, steps, program.toolchain).folder / "classes"
