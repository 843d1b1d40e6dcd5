"""Refuses a warm run to a Java program that uses an unsafe part of the JDK.

The server resets the program's own classes and the standard streams. Whatever else the JDK would
remember from one case to the next is ruled out here.
"""

import re
from collections.abc import Collection

from harness.execution.server import Refused
from harness.execution.warm.jvm.classfile import Reference

# The JDK members that a warm program may use, unless they are forbidden below.
_ALLOWED = re.compile(
    r"""
    java\.(lang|io|math|text|util|util\.(function|regex|stream|random))\.[\w$]+\.[^.]+
    | java\.(util\.concurrent|nio|time|awt\.geom)\..+
    | java\.awt\.(Point|Dimension|Rectangle|Polygon)\..+
    | java\.security\.(MessageDigest|SecureRandom)\..+
    | java\.lang\.reflect\.Array\..+
    # What javac itself calls for lambdas, concatenation, records and switches on types.
    | java\.lang\.invoke\.(LambdaMetafactory|StringConcatFactory|SerializedLambda)\..+
    | java\.lang\.runtime\.(ObjectMethods\..+|SwitchBootstraps\.typeSwitch)
    """,
    re.VERBOSE,
)
# Members whose effect may outlast a case, or that reach past the server.
_FORBIDDEN = re.compile(
    r"""
    .+\.setDefault\w*
    | java\.lang\.System\.((set|clear)Property|[gs]etProperties|setSecurityManager|load\w*|console)
    | java\.lang\.Runtime\.(?!(getRuntime|\w+Memory|availableProcessors|gc|version)$).+
    | java\.lang\.Class\.(?!(get\w*Name|getComponentType|getEnumConstants|is\w+|cast|toString
        |desiredAssertionStatus)$).+
    | java\.lang\.(\w*ClassLoader|ClassValue|Process\w*|ThreadGroup|StackWalker)\..+
    | java\.lang\.IO\.readln
    | java\.lang\.Thread\.(ofVirtual|ofPlatform|startVirtualThread)
    | java\.io\.(ObjectInputStream\..+|File\.deleteOnExit)
    | java\.util\.ServiceLoader\..+
    | java\.util\.concurrent\.(CompletableFuture|ForkJoin\w+|Recursive\w+|.+\.newVirtual\w+)(\..+)?
    """,
    re.VERBOSE,
)
_THREADING = re.compile(
    r"""
    java\.(lang\.Thread|util\.Timer|util\.concurrent\.\w*Executor\w*)\..+
    | .+\.parallel\w*
    """,
    re.VERBOSE,
)


def screen(references: Collection[Reference]) -> None:
    """Raises Refused if one of `references` may leave a trace that the server cannot remove."""
    if any(it.owner == "java/lang/Thread" and it.descriptor.endswith("JZ)V") for it in references):
        raise Refused("it uses the constructor of java.lang.Thread that has five parameters")
    for name in sorted(map(_dotted, references)):
        if _FORBIDDEN.fullmatch(name) or not _ALLOWED.fullmatch(name):
            raise Refused(f"it uses {name.removesuffix('.<init>')}")


def uses_threads(references: Collection[Reference]) -> bool:
    """Whether any of `references` may start a thread."""
    return any(_THREADING.fullmatch(_dotted(reference)) for reference in references)


def _dotted(reference: Reference) -> str:
    return f"{reference.owner.replace('/', '.')}.{reference.name}"
