"""A program's classes, and what they inherit from each other and from the JDK."""

from collections.abc import Iterable, Iterator

from harness.execution.warm.jvm.classfile import ClassFile, Reference


class Hierarchy:
    """The classes of one program, by name."""

    def __init__(self, classes: Iterable[ClassFile]) -> None:
        self.classes = {file.name: file for file in classes}

    def lineage(self, name: str) -> Iterator[ClassFile]:
        """Yields a class and its ancestors in the program, in the JVM's order of search."""
        if file := self.classes.get(name):
            yield file
            for parent in (*file.interfaces, file.superclass):
                yield from self.lineage(parent)

    def declarer(self, reference: Reference) -> str | None:
        """Returns the program's class that declares a member, or None if the JDK does."""
        for file in self.lineage(reference.owner):
            for member in (*file.fields, *file.methods):
                if (member.name, member.descriptor) == (reference.name, reference.descriptor):
                    return file.name
        return None

    def library_references(self) -> set[Reference]:
        """Returns the JDK members that the program uses, even through its own subclasses."""
        used = {found for file in self.classes.values() for _, found in file.pool.references()}
        return {
            reference._replace(owner=self._library_ancestor(reference.owner))
            for reference in used
            if self.declarer(reference) is None
        }

    def _library_ancestor(self, name: str) -> str:
        """Returns the first JDK class in a chain of superclasses. An array's is Object."""
        while name in self.classes:
            name = self.classes[name].superclass
        if name.startswith("["):
            return "java/lang/Object"
        return name
