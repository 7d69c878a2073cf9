"""LLVM types, the Python form of their values, and constants as text.

An integer, a pointer or a float is its unsigned bit pattern. A vector, an array or a struct is a
tuple of values. Types are interned, so they compare by identity.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

# A float that is a NaN whose sign and payload LLVM leaves open.
ANY_NAN = -1


class Undefined(Exception):
    """The operands give undefined behaviour, poison, or a result that LLVM leaves open."""


def require(condition: object) -> None:
    if not condition:
        raise Undefined


@dataclass(frozen=True, eq=False)
class Type:
    kind: str  # int, float, ptr, vector, array or struct
    text: str
    bits: int = 0  # of a scalar or a whole vector
    members: tuple["Type", ...] = ()  # one for each lane, element or field
    precision: int = 0  # of a float, with the implicit bit
    packed: bool = False
    element: "Type | None" = None  # of an array, which it aligns even when empty

    def __str__(self) -> str:
        return self.text

    @property
    def lanes(self) -> int:
        """0 for anything but a vector."""
        return len(self.members) if self.kind == "vector" else 0

    @property
    def scalar(self) -> "Type":
        return self.members[0] if self.kind == "vector" else self

    @property
    def is_aggregate(self) -> bool:
        return self.kind in ("array", "struct")


@cache
def integer(bits: int) -> Type:
    return Type("int", f"i{bits}", bits)


@cache
def pointer(bits: int) -> Type:
    return Type("ptr", "ptr", bits)


@cache
def vector(lanes: int, lane: Type) -> Type:
    """With no lanes, the scalar itself."""
    if not lanes:
        return lane
    return Type("vector", f"<{lanes} x {lane}>", lanes * lane.bits, (lane,) * lanes)


@cache
def array(count: int, element: Type) -> Type:
    return Type("array", f"[{count} x {element}]", 0, (element,) * count, element=element)


@cache
def struct(*fields: Type, packed: bool = False) -> Type:
    text = "{" + ", ".join(field.text for field in fields) + "}"
    return Type("struct", f"<{text}>" if packed else text, 0, fields, packed=packed)


I1, I8, I16, I32, I64 = (integer(bits) for bits in (1, 8, 16, 32, 64))
HALF = Type("float", "half", 16, precision=11)
BFLOAT = Type("float", "bfloat", 16, precision=8)
FLOAT = Type("float", "float", 32, precision=24)
DOUBLE = Type("float", "double", 64, precision=53)
FLOATS = (HALF, BFLOAT, FLOAT, DOUBLE)


def ones(bits: int) -> int:
    return (1 << bits) - 1


def signed(value: int, bits: int) -> int:
    return value - (value >> (bits - 1) << bits)


def infinity(type: Type) -> int:
    return ones(type.bits - type.precision) << (type.precision - 1)


def is_nan(type: Type, value: int) -> bool:
    return value == ANY_NAN or value & ones(type.bits - 1) > infinity(type)


def may_signal(type: Type, value: int) -> bool:
    return value == ANY_NAN or (is_nan(type, value) and not value >> (type.precision - 2) & 1)


def scalars(type: Type, value: Any) -> list[tuple[Type, int]]:
    """Every scalar within a value."""
    if isinstance(value, int):
        return [(type, value)]
    return [leaf for member in zip(type.members, value) for leaf in scalars(*member)]


def is_exact(type: Type, value: Any) -> bool:
    """Whether every bit of the value is determined."""
    return all(bits != ANY_NAN for _, bits in scalars(type, value))


def matches(type: Type, expected: Any, actual: Any) -> bool:
    if expected == actual:
        return True
    if isinstance(expected, int):
        return expected == ANY_NAN and is_nan(type, actual)
    return all(map(matches, type.members, expected, actual))


def format_value(value: Any) -> str:
    if isinstance(value, int):
        return "NaN" if value == ANY_NAN else hex(value)
    return "(" + ", ".join(map(format_value, value)) + ")"


def constant(type: Type, value: Any) -> str:
    """The value in LLVM's syntax, without its type."""
    if type.kind == "int":
        return str(signed(value, type.bits))
    if type.kind == "ptr":
        return f"inttoptr (i{type.bits} {value} to ptr)" if value else "null"
    if type is FLOAT:
        return f"bitcast (i32 {value} to float)"
    if type.kind == "float":
        prefix = {HALF: "H", BFLOAT: "R", DOUBLE: ""}[type]
        return f"0x{prefix}{value:0{type.bits // 4}X}"
    body = ", ".join(f"{member} {constant(member, v)}" for member, v in zip(type.members, value))
    if type.kind == "struct":
        return f"<{{{body}}}>" if type.packed else f"{{{body}}}"
    return f"<{body}>" if type.lanes else f"[{body}]"


def byte_string(data: bytes) -> str:
    """An array of bytes in LLVM's syntax, with its type."""
    return f'[{len(data)} x i8] c"' + ("\\" + data.hex("\\") if data else "") + '"'
