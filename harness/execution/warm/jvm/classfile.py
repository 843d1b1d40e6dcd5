"""Parses and writes class files (JVM specification, chapter 4), as far as rewriting needs."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

PUBLIC, STATIC, FINAL, INTERFACE = 0x1, 0x8, 0x10, 0x200

_UTF8, _LONG, _DOUBLE, _CLASS = 1, 5, 6, 7
_FIELD, _METHOD, _INTERFACE_METHOD, _NAME_AND_TYPE = 9, 10, 11, 12
# The size of a constant after its tag, by tag. Only a text's size varies.
_CONSTANT_BYTES = {
    **dict.fromkeys((7, 8, 16, 19, 20), 2),
    15: 3,
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 4),
    **dict.fromkeys((5, 6), 8),
}


class Reader(BytesIO):
    """A stream of bytes that also reads a class file's big-endian numbers."""

    def u2(self) -> int:
        return int.from_bytes(self.read(2))

    def u4(self) -> int:
        return int.from_bytes(self.read(4))


class Reference(NamedTuple):
    """A field or method, as code names it. `owner` may have inherited it."""

    owner: str
    name: str
    descriptor: str


class Pool:
    """A class's constant pool. Each entry is kept as bytes, tag first; unusable ones are empty."""

    def __init__(self, reader: Reader) -> None:
        count = reader.u2()
        self._entries = [b""]
        while len(self._entries) < count:
            tag = reader.read(1)
            if tag[0] == _UTF8:
                size = reader.u2()
                self._entries.append(tag + size.to_bytes(2) + reader.read(size))
            else:
                self._entries.append(tag + reader.read(_CONSTANT_BYTES[tag[0]]))
                if tag[0] in (_LONG, _DOUBLE):
                    self._entries.append(b"")  # These take two indices.
        self._indices = {entry: index for index, entry in enumerate(self._entries)}

    def __bytes__(self) -> bytes:
        return struct.pack(">H", len(self._entries)) + b"".join(self._entries)

    def text(self, index: int) -> str:
        # The JVM's UTF-8 is a dialect. What Python cannot decode still survives the way back.
        return self._entries[index][3:].decode(errors="surrogateescape")

    def class_name(self, index: int) -> str:
        return self.text(int.from_bytes(self._entries[index][1:]))

    def reference(self, index: int) -> Reference:
        owner, signature = struct.unpack(">xHH", self._entries[index])
        name, descriptor = struct.unpack(">xHH", self._entries[signature])
        return Reference(self.class_name(owner), self.text(name), self.text(descriptor))

    def references(self) -> Iterator[tuple[int, Reference]]:
        """Yields the index and the meaning of each reference to a field or method."""
        for index, entry in enumerate(self._entries):
            if entry and entry[0] in (_FIELD, _METHOD, _INTERFACE_METHOD):
                yield index, self.reference(index)

    def add_text(self, text: str) -> int:
        """Returns the index of a text, which is added if it is new."""
        data = text.encode(errors="surrogateescape")
        return self._add(struct.pack(">BH", _UTF8, len(data)) + data)

    def add_method(self, method: Reference) -> int:
        """Returns the index of a reference to `method`, which is added if it is new."""
        name, descriptor = self.add_text(method.name), self.add_text(method.descriptor)
        signature = self._add(struct.pack(">BHH", _NAME_AND_TYPE, name, descriptor))
        return self._add(struct.pack(">BHH", _METHOD, self._add_class(method.owner), signature))

    def redirect(self, index: int, owner: str) -> None:
        """Makes a reference mean the member of the same name and type in another class."""
        entry = self._entries[index]
        self._entries[index] = entry[:1] + struct.pack(">H", self._add_class(owner)) + entry[3:]
        self._indices.pop(entry, None)

    def _add_class(self, name: str) -> int:
        return self._add(struct.pack(">BH", _CLASS, self.add_text(name)))

    def _add(self, entry: bytes) -> int:
        if entry not in self._indices:
            self._indices[entry] = len(self._entries)
            self._entries.append(entry)
        return self._indices[entry]


@dataclass
class Member:
    """A field or a method, as its class declares it."""

    access: int
    name: str
    descriptor: str
    attributes: dict[str, bytes]


class ClassFile:
    """One parsed class. Changes to the pool, fields and methods show in `bytes(self)`."""

    def __init__(self, data: bytes) -> None:
        reader = Reader(data)
        self._magic_and_version = reader.read(8)
        self.pool = Pool(reader)
        start = reader.tell()
        self.access = reader.u2()
        self.name = self.pool.class_name(reader.u2())
        self.superclass = self.pool.class_name(reader.u2())
        self.interfaces = [self.pool.class_name(reader.u2()) for _ in range(reader.u2())]
        self._declaration = data[start : reader.tell()]
        self.fields = self._read_members(reader)
        self.methods = self._read_members(reader)
        self._attributes = reader.read()

    def __bytes__(self) -> bytes:
        # Writing members may add names to the pool, so it comes first.
        members = self._write_members(self.fields) + self._write_members(self.methods)
        head = self._magic_and_version + bytes(self.pool) + self._declaration
        return head + members + self._attributes

    def _read_members(self, reader: Reader) -> list[Member]:
        text = self.pool.text
        members = []
        for _ in range(reader.u2()):
            access = reader.u2()
            name = text(reader.u2())
            descriptor = text(reader.u2())
            attributes = {}
            for _ in range(reader.u2()):
                title = text(reader.u2())
                attributes[title] = reader.read(reader.u4())
            members.append(Member(access, name, descriptor, attributes))
        return members

    def _write_members(self, members: list[Member]) -> bytes:
        add = self.pool.add_text
        parts = [struct.pack(">H", len(members))]
        for member in members:
            name, descriptor = add(member.name), add(member.descriptor)
            parts.append(
                struct.pack(">4H", member.access, name, descriptor, len(member.attributes))
            )
            for title, content in member.attributes.items():
                parts += (struct.pack(">HI", add(title), len(content)), content)
        return b"".join(parts)
