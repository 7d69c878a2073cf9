"""Edge and random values, drawn where legalizers go wrong: carries, part boundaries and ties."""

from functools import cache
from random import Random
from typing import Any

from float_reference import format_of
from ir_types import Type, Undefined, infinity, ones
from operation import Operation


@cache
def edge_values(type: Type) -> list[int]:
    bits, sign = type.bits, 1 << (type.bits - 1)
    if type.kind == "float":
        normal, top, one = 1 << (type.precision - 1), infinity(type), format_of(type).round(1.0)
        magnitudes = [0, 1, normal - 1, normal, one - normal, one - 1, one, one + 1,
                      one + normal // 2, top - 1, top, top + 1, top + normal // 2, sign - 1]
        return magnitudes + [sign | magnitude for magnitude in magnitudes]
    values = [0, 1, 2, -1, -2, sign, sign - 1, sign + 1, bits - 1, bits]
    for boundary in (32, 64):
        if boundary < bits:
            values += [boundary, ones(boundary), 1 << boundary]
    return sorted({value & ones(bits) for value in values})


def generate_near_tie(rng: Random, length: int, precision: int) -> int:
    """A number of `length` bits on or just beside a tie for rounding to `precision` bits."""
    if length <= precision:
        return rng.getrandbits(length)
    dropped = length - precision
    head = 1 << (precision - 1) | rng.choice((rng.getrandbits(precision), ones(precision)))
    nudge = rng.choice((0, 1, -1, 1 << rng.randrange(dropped) >> 1))
    return (head << dropped) + (1 << (dropped - 1)) + nudge


def random_integer(rng: Random, bits: int) -> int:
    style = rng.randrange(8)
    if style < 2:
        return rng.getrandbits(bits)
    if style < 4:
        return rng.randrange(bits + 1) & ones(bits)
    length = rng.randint(1, bits)
    if style == 4:
        value = (1 << length) + rng.randint(-1, 1)
    elif style == 5:
        value = generate_near_tie(rng, length, rng.choice((8, 11, 24, 53)))
    elif style == 6:
        value = rng.getrandbits(length)
    else:
        # Extreme digits make long carries and the rare corrections of long division.
        value = 0
        for _ in range(0, length, 32):
            value = value << 32 | rng.choice((0, 1, ones(31), 1 << 31, ones(32), ones(32) - 1))
    return (-value if rng.random() < 0.3 else value) & ones(bits)


def random_float(rng: Random, type: Type) -> int:
    f, style = format_of(type), rng.randrange(5)
    sign = f.sign * (rng.random() < 0.35)
    if style == 0:
        return rng.getrandbits(type.bits)
    if style == 1:
        return f.round(rng.randrange(64) / 4) | sign
    if style == 2:
        power = rng.choice((7, 8, 15, 16, 31, 32, 63, 64, 127, 128, rng.randrange(300)))
        return (f.round(2.0 ** power) + rng.randint(-1, 1)) | sign
    significand = generate_near_tie(rng, type.precision, rng.choice((8, 11, 24, 53)))
    scale = rng.randint(-26, 17) if style == 3 else rng.randint(-4, 70)
    return f.round(significand * 2.0 ** (scale - type.precision)) | sign


def random_value(rng: Random, type: Type) -> Any:
    if type.members or type.is_aggregate:
        return tuple([random_value(rng, member) for member in type.members])
    if rng.random() < 0.2:
        return rng.choice(edge_values(type))
    return random_float(rng, type) if type.kind == "float" else random_integer(rng, type.bits)


def defined_operands(rng: Random, operation: Operation, first: int | None = None) -> list[int]:
    """Random operands on which the operation is defined, starting with `first` if that can be."""
    if operation.samples:
        return list(rng.choice(operation.samples))
    for attempt in range(60):
        row = [random_value(rng, type) for type in operation.operands]
        if first is not None and attempt < 20:
            row[0] = first
        try:
            operation.evaluate(*row)
            return row
        except Undefined:
            continue
    raise Undefined
