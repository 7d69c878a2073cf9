"""The machines that tests run on, and how each lays values out in memory."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from ir_types import ANY_NAN, Type, ones


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


@dataclass(frozen=True, eq=False)
class Machine:
    triple: str
    layout: str
    cpu: str
    pointer_bits: int
    byte_order: Literal["little", "big"]
    align64: int = 8  # of i64 and double
    align128: int = 16  # of every wider integer
    emulator: str = ""  # an emulated machine has no C library and no compiler run time

    @property
    def header(self) -> str:
        return f'target datalayout = "{self.layout}"\ntarget triple = "{self.triple}"'

    @cache
    def alignment(self, type: Type) -> int:
        if type.element:
            return self.alignment(type.element)
        if type.kind == "struct":
            return 1 if type.packed else max(map(self.alignment, type.members), default=1)
        natural = 1 << (self.store_size(type) - 1).bit_length()
        if type.lanes or natural < 8:
            return natural
        return self.align64 if natural == 8 else self.align128

    @cache
    def offsets(self, type: Type) -> tuple[int, ...]:
        """Where each member of an aggregate starts, then where the last one ends."""
        starts, end = [], 0
        for member in type.members:
            starts.append(round_up(end, 1 if type.packed else self.alignment(member)))
            end = starts[-1] + self.size(member)
        return (*starts, end)

    def store_size(self, type: Type) -> int:
        if type.is_aggregate:
            return round_up(self.offsets(type)[-1], self.alignment(type))
        return (type.bits + 7) // 8

    def size(self, type: Type) -> int:
        return round_up(self.store_size(type), self.alignment(type))

    def to_bits(self, type: Type, value: Any) -> int:
        """A scalar or vector as the integer that a bitcast gives."""
        if not type.lanes:
            return int(value)
        width, bits = type.scalar.bits, 0
        for lane in value if self.byte_order == "big" else reversed(value):
            bits = bits << width | lane
        return bits

    def from_bits(self, type: Type, bits: int) -> Any:
        if not type.lanes:
            return bits & ones(type.bits)
        width = type.scalar.bits
        lanes = tuple(bits >> shift & ones(width) for shift in range(0, type.bits, width))
        return lanes[::-1] if self.byte_order == "big" else lanes

    def decode(self, type: Type, data: bytes, offset: int = 0) -> Any:
        if type.is_aggregate:
            return tuple(self.decode(member, data, offset + start)
                         for member, start in zip(type.members, self.offsets(type)))
        stored = data[offset:offset + self.store_size(type)]
        return self.from_bits(type, int.from_bytes(stored, self.byte_order))

    def encode(self, type: Type, value: Any) -> tuple[bytes, bytes]:
        """The bytes that a store writes, and a mask of the bits among them that are defined."""
        size = self.store_size(type)
        if type.is_aggregate:
            data, mask = bytearray(size), bytearray(size)
            for member, start, part in zip(type.members, self.offsets(type), value):
                end = start + self.store_size(member)
                data[start:end], mask[start:end] = self.encode(member, part)
            return bytes(data), bytes(mask)
        lanes = value if type.lanes else (value,)
        columns = ([max(lane, 0) for lane in lanes],
                   [0 if lane == ANY_NAN else ones(type.scalar.bits) for lane in lanes])
        bits, defined = (self.to_bits(type, c if type.lanes else c[0]) for c in columns)
        return bits.to_bytes(size, self.byte_order), defined.to_bytes(size, self.byte_order)


X86_SPACES = "p270:32:32-p271:32:32-p272:64:64"
X86_64 = Machine("x86_64-unknown-linux-gnu",
                 f"e-m:e-{X86_SPACES}-i64:64-i128:128-f80:128-n8:16:32:64-S128",
                 "x86-64-v2", 64, "little")
I686 = Machine("i686-unknown-linux-gnu",
               f"e-m:e-p:32:32-{X86_SPACES}-i128:128-f64:32:64-f80:32-n8:16:32-S128",
               "nehalem", 32, "little", align64=4)
PPC64 = Machine("powerpc64-unknown-linux-musl",
                "E-m:e-Fn32-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512",
                "a2", 64, "big", emulator="qemu-ppc64")
PPC32 = Machine("powerpc-unknown-linux-musl", "E-m:e-p:32:32-Fn32-i64:64-n32",
                "ppc", 32, "big", align128=8, emulator="qemu-ppc")
