"""Inserts instructions into a method's bytecode, and adjusts its jumps to match."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness.execution.warm.jvm.classfile import Reader

NOP, SIPUSH, GETSTATIC, PUTSTATIC, INVOKESPECIAL, INVOKESTATIC, NEW = 0, 17, 178, 179, 183, 184, 187

_IINC, _TABLESWITCH, _LOOKUPSWITCH, _WIDE = 132, 170, 171, 196
# The conditional jumps, `goto` and `jsr`, whose offsets have 16 bits.
_SHORT_JUMPS = (*range(153, 169), 198, 199)
# `goto_w` and `jsr_w`, whose offsets have 32 bits.
_LONG_JUMPS = (200, 201)
# By opcode (JVM specification, chapter 6). The rest have none, but for switches and `wide`.
_OPERAND_BYTES = {
    **dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1),
    **dict.fromkeys((17, 19, 20, _IINC, *_SHORT_JUMPS, *range(178, 185), 187, 189, 192, 193), 2),
    197: 3,
    **dict.fromkeys((185, 186, *_LONG_JUMPS), 4),
}
# The JVM's limit on the length of one method.
_MAX_CODE_BYTES = 0xFFFF


class Instruction(NamedTuple):
    """The place of one instruction in a method's code."""

    start: int
    end: int
    jumps: tuple[tuple[int, str], ...]
    """Where each of its relative targets is stored, and in which struct format."""


def with_insertions(attribute: bytes, prologue: bytes, before: Callable[[bytes], bytes]) -> bytes:
    """Returns a Code attribute with `prologue` first, and `before(i)` before each instruction i.

    An insertion may use one stack slot, and its length must be a multiple of 4, which keeps the
    switches aligned. Stack maps and line numbers are dropped, so the JVM must not verify the
    result. Raises OverflowError or struct.error if the method grows too long.
    """
    reader = Reader(attribute)
    max_stack = reader.u2()
    max_locals = reader.u2()
    code = reader.read(reader.u4())
    instructions = list(_instructions(code))
    new = bytearray(prologue)
    labels: dict[int, int] = {}  # A jump to an instruction goes to what was inserted before it.
    shifts: list[int] = []
    for start, end, _ in instructions:
        labels[start] = len(new)
        new += before(code[start:end])
        shifts.append(len(new) - start)
        new += code[start:end]
    if len(new) == len(code):
        return attribute
    if len(new) > _MAX_CODE_BYTES:
        raise OverflowError

    labels[len(code)] = len(new)
    for (start, _, jumps), shift in zip(instructions, shifts, strict=True):
        for place, form in jumps:
            target = start + struct.unpack_from(form, code, place)[0]
            struct.pack_into(form, new, place + shift, labels[target] - (start + shift))

    handlers = [
        struct.pack(">4H", labels[start], labels[end], labels[handler], caught)
        for start, end, handler, caught in struct.iter_unpack(">4H", reader.read(8 * reader.u2()))
    ]
    head = struct.pack(">HHI", max_stack + 1, max_locals, len(new))
    no_attributes = bytes(2)
    return b"".join([head, new, struct.pack(">H", len(handlers)), *handlers, no_attributes])


def _instructions(code: bytes) -> Iterator[Instruction]:
    """Yields the place of each instruction in `code`."""
    start = 0
    while start < len(code):
        opcode = code[start]
        if opcode in (_TABLESWITCH, _LOOKUPSWITCH):
            instruction = _switch(code, start)
        elif opcode == _WIDE:
            size = 6 if code[start + 1] == _IINC else 4
            instruction = Instruction(start, start + size, ())
        else:
            jumps: tuple[tuple[int, str], ...] = ()
            if opcode in _SHORT_JUMPS:
                jumps = ((start + 1, ">h"),)
            elif opcode in _LONG_JUMPS:
                jumps = ((start + 1, ">i"),)
            instruction = Instruction(start, start + 1 + _OPERAND_BYTES.get(opcode, 0), jumps)
        yield instruction
        start = instruction.end


def _switch(code: bytes, start: int) -> Instruction:
    """Decodes a `tableswitch` or `lookupswitch`, whose operands start at a multiple of 4."""
    default = start + 4 - start % 4
    if code[start] == _TABLESWITCH:
        low, high = struct.unpack_from(">ii", code, default + 4)
        end, stride = default + 12 + 4 * (high - low + 1), 4
    else:
        (pairs,) = struct.unpack_from(">i", code, default + 4)
        end, stride = default + 8 + 8 * pairs, 8
    places = (default, *range(default + 12, end, stride))
    return Instruction(start, end, tuple((place, ">i") for place in places))
