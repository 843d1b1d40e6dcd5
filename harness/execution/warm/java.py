"""Warm Java: one JVM, in which the program's classes are initialised anew for each case."""

from pathlib import Path

from harness.execution.build import Program
from harness.execution.languages import fill
from harness.execution.server import SERVERS, Refused
from harness.execution.warm.jvm.classfile import ClassFile
from harness.execution.warm.jvm.hierarchy import Hierarchy
from harness.execution.warm.jvm.rewriting import rewritten
from harness.execution.warm.jvm.screening import screen, uses_threads
from harness.execution.warm.plan import Plan
from harness.execution.warm.supervised import supervised
from harness.limits import Limits

# Rewritten methods have no stack maps. javac made the originals, so there is nothing to find.
_UNVERIFIED = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
# Slows the JVM's start, so only for programs with an enum, whose constants the JDK caches.
_OPEN_ENUM_CACHES = "--add-opens=java.base/java.lang=ALL-UNNAMED"


def plan(program: Program, limits: Limits, argument_count: int) -> Plan:
    paths = sorted(program.folder.rglob("*.class"))
    hierarchy = Hierarchy(ClassFile(path.read_bytes()) for path in paths)
    main = program.source.entry.replace(".", "/")
    if main not in hierarchy.classes:
        raise Refused(f"it has no class {program.source.entry}")
    library = hierarchy.library_references()
    screen(library)
    has_enums = any(file.superclass == "java/lang/Enum" for file in hierarchy.classes.values())

    classes = rewritten(hierarchy, main)
    files = {f"{name}.class": content for name, content in classes.items()}
    folders = (_server(program), program.workshop.make(files, (), program.toolchain).folder)
    cold = program.command(limits)
    guest = (
        *cold[: cold.index("-cp")],
        *_UNVERIFIED,
        *([_OPEN_ENUM_CACHES] if has_enums else []),
        *("-cp", ":".join(map(str, folders)), "ojstress.Guest"),
        "threads" if uses_threads(library) else "single",
        *(name.replace("/", ".") for name in (main, *classes)),
    )
    return supervised(program, guest, folders)


def _server(program: Program) -> Path:
    """The class path of servers/java. It is the same for every program, and so built once."""
    sources = {path.name: path.read_bytes() for path in sorted(SERVERS.glob("java/*.java"))}
    # Linking the default kind of string concatenation would take a third of the server's start.
    values = {**program.values, "source": list(sources), "flags": ["-XDstringConcat=inline"]}
    steps = [fill(step, values) for step in program.language.build]
    return program.workshop.make(sources, steps, program.toolchain).folder / "classes"
