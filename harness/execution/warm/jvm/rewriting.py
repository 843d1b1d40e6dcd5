"""Rewrites class files so that their static state can be initialised again for each case.

A new class loader for each case would also do, but the JVM would then link lambdas and compile hot
methods anew every time, which costs many times what a small case does. So the classes are loaded
once, and servers/java/Statics.java takes over from the JVM the job of initialising each class on
its first use. Every place that may be such a use gets a *guard*, which is a call to it.
"""

import struct
from functools import partial

from harness.execution.server import Refused
from harness.execution.warm.jvm import bytecode
from harness.execution.warm.jvm.classfile import (
    FINAL,
    INTERFACE,
    PUBLIC,
    STATIC,
    ClassFile,
    Reference,
)
from harness.execution.warm.jvm.hierarchy import Hierarchy

# The new name of each static initialiser, under which the server can call it again.
_INITIALISER = "ojstress$clinit"
_REQUIRE = Reference("ojstress/Statics", "require", "(I)V")
# Scales down the stack size that a program asks for when it makes a thread.
_STACK_SHARE = Reference("ojstress/Threads", "stackShare", "(J)J")
_THREAD_WITH_STACK = Reference(
    "java/lang/Thread",
    "<init>",
    "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;Ljava/lang/String;J)V",
)
_REPLACEMENT_CLASS = "ojstress/Case"
_REPLACED_MEMBERS = {
    ("java/lang/System", "exit"),
    ("java/io/FileDescriptor", "in"),
    ("java/io/FileDescriptor", "out"),
}


def rewrite_classes(hierarchy: Hierarchy, main: str) -> dict[str, bytes]:
    """Returns each rewritten class by name, in the order in which the guards number them.

    The classes in `hierarchy` are changed in place.
    """
    rewriter = _Rewriter(hierarchy, main)
    try:
        return {name: rewriter.rewrite(file) for name, file in hierarchy.classes.items()}
    except (OverflowError, struct.error):
        raise Refused("one of its classes is too large to rewrite") from None


class _Rewriter:
    def __init__(self, hierarchy: Hierarchy, main: str) -> None:
        self._hierarchy = hierarchy
        # The main class needs no guards, as the server initialises it before all else.
        self._guarded = {
            name: number
            for number, name in enumerate(hierarchy.classes)
            if name != main and any(map(_has_initialiser, hierarchy.lineage(name)))
        }

    def rewrite(self, file: ClassFile) -> bytes:
        for index, reference in list(file.pool.references()):
            if (reference.owner, reference.name) in _REPLACED_MEMBERS:
                file.pool.redirect(index, _REPLACEMENT_CLASS)

        # The server must be able to assign static fields again.
        for field in file.fields:
            if field.access & STATIC and "ConstantValue" not in field.attributes:
                field.access &= ~FINAL

        for method in file.methods:
            # A guard in the method, not in its callers, also catches method references.
            may_be_first_use = method.access & STATIC or method.name == "<init>"
            prologue = self._guard(file, file.name) if may_be_first_use else b""
            if code := method.attributes.get("Code"):
                guard_before = partial(self._guard_before, file)
                method.attributes["Code"] = bytecode.with_insertions(code, prologue, guard_before)
            if method.name == "<clinit>":
                method.name, method.access = _INITIALISER, PUBLIC | STATIC
        return bytes(file)

    def _guard_before(self, file: ClassFile, instruction: bytes) -> bytes:
        """Returns the code to insert before `instruction`, which is mostly none."""
        opcode, index = instruction[0], int.from_bytes(instruction[1:3])
        if opcode == bytecode.INVOKESPECIAL and file.pool.reference(index) == _THREAD_WITH_STACK:
            return _call(file, _STACK_SHARE) + bytes([bytecode.NOP])
        if opcode == bytecode.NEW:
            used: str | None = file.pool.class_name(index)
        elif opcode in (bytecode.GETSTATIC, bytecode.PUTSTATIC):
            used = self._hierarchy.declarer(file.pool.reference(index))
        else:
            return b""
        # A class's own code runs only once its initialisation has begun. An interface's default
        # method may run before that, on a lambda, whose class has no guards.
        has_begun = used == file.name and not file.access & INTERFACE
        if has_begun:
            return b""
        return self._guard(file, used)

    def _guard(self, file: ClassFile, used: str | None) -> bytes:
        """Returns code that initialises the class `used` if need be, padded to 8 bytes."""
        if used not in self._guarded:
            return b""
        push = struct.pack(">Bh", bytecode.SIPUSH, self._guarded[used])
        return push + _call(file, _REQUIRE) + bytes([bytecode.NOP] * 2)


def _call(file: ClassFile, method: Reference) -> bytes:
    return struct.pack(">BH", bytecode.INVOKESTATIC, file.pool.add_method(method))


def _has_initialiser(file: ClassFile) -> bool:
    return any(method.name == "<clinit>" for method in file.methods)
