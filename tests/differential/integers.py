#!/usr/bin/env python3
"""Runs every integer operation, cast and intrinsic at widths around every part boundary."""

import itertools
import sys
from random import Random
from typing import Iterator, Sequence

from float_reference import WIDE, conversions, format_of
from harness import Batch, list_targets, make_parser, parse_positive, run_batches
from int_reference import (int_casts, int_operations, list_hint_operations, list_move_operations,
                           pointer_casts)
from ir_types import Type, integer, ones, pointer
from known_llvm_bugs import Platform
from operation import Operation
from samples import edge_values, generate_near_tie, random_value
from tables import Table

WIDTHS = (*range(1, 10), 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 96, 127, 128, 129,
          191, 192, 193, 255, 256, 257, 1024)
CAST_WIDTHS = (1, 8, 24, 32, 33, 64, 65, 128, 257)
RANDOM_ROWS = 60


def generate_rows(rng: Random, types: tuple[Type, ...]) -> list[Sequence[int]]:
    if sum(type.bits for type in types) <= 8:
        return list(itertools.product(*(range(1 << type.bits) for type in types)))
    # Two operands take every pair of edge values; a third is random.
    rows: list[Sequence[int]] = [
        (*edges, *(random_value(rng, type) for type in types[2:]))
        for edges in itertools.product(*map(edge_values, types[:2]))]
    rows += [[random_value(rng, type) for type in types] for _ in range(RANDOM_ROWS)]
    if len(types) == 2 and types[0] is types[1]:
        # Operands that differ in one bit, so that every part of a comparison gets to decide.
        rows += [(a, a ^ 1 << rng.randrange(types[0].bits)) for a, _ in rows[-RANDOM_ROWS // 3:]]
    return rows


def conversion_rows(rng: Random, type: Type, float_type: Type, source: Type) -> list[Sequence[int]]:
    """Ties on the way to a float; the ends of the integer's range on the way back."""
    f, lengths = format_of(float_type), [type.bits, max(type.bits - 1, 1)]
    lengths += [rng.randint(1, type.bits) for _ in range(RANDOM_ROWS)]
    if source is type:
        ties = [generate_near_tie(rng, length, f.precision) for length in lengths[:2] * 8 + lengths]
        return [(tie * sign & ones(type.bits),) for tie in ties for sign in (1, -1)]
    magnitudes = [f.round_exact(1 << n) + step for n in lengths[:8] for step in (-1, 0, 1)]
    magnitudes += [f.round_exact(rng.getrandbits(length)) for length in lengths]
    return [(magnitude | sign,) for magnitude in magnitudes for sign in (0, f.sign)]


def generate_constants(rng: Random, operation: Operation, bits: int) -> list[int]:
    """Constant last operands, for the operations whose rules treat them specially."""
    words = operation.template.replace("(", " ").split()
    name = words[2] if words[0] == "call" else words[0] if words[1] == "{0}," else ""
    if name in ("shl", "lshr", "ashr", "@llvm.fshl", "@llvm.fshr"):
        values = [0, 1, 32, 64, bits - 1, rng.randrange(bits), rng.randrange(bits)]
        values = [value for value in values if value < bits] + [bits + 3] * name.startswith("@")
    elif name in ("udiv", "sdiv", "urem", "srem", "mul"):
        values = [10, -1, 1 << rng.randrange(bits), rng.getrandbits(bits)]
    else:
        values = []
    return sorted({value & ones(bits) for value in values})


def width_tables(platform: Platform, seed: int, bits: int) -> Iterator[Table]:
    rng, type, numbers = Random(f"{seed} {bits}"), integer(bits), itertools.count()
    shared: dict[tuple[Type, ...], list[Sequence[int]]] = {}

    def table(operation: Operation, extra: Sequence[Sequence[int]] = (),
              last: int | None = None) -> Table:
        if operation.operands not in shared:
            shared[operation.operands] = generate_rows(rng, operation.operands)
        rows = shared[operation.operands]
        if last is not None:
            rows = rows[::5]
        return Table(platform, f"i{bits}_{next(numbers)}", f"--seed {seed} --width {bits}",
                     operation, [*rows, *extra], last)

    shifts = [(random_value(rng, type), amount)
              for amount in range(bits) if bits <= 65 or (amount + 1) % 32 < 3]
    for operation in int_operations(type) + list_move_operations(type) + list_hint_operations(type):
        is_shift = any(name in operation.template for name in ("shl", "shr"))
        yield table(operation, shifts if is_shift and len(operation.operands) == 2 else ())
        for value in generate_constants(rng, operation, bits):
            yield table(operation, last=value)
    for other in sorted({*CAST_WIDTHS, bits + 1, max(bits - 1, 1)} - {bits}):
        yield from map(table, int_casts(type, integer(other)))
    yield from map(table, pointer_casts(type, pointer(platform.machine.pointer_bits)))
    for float_type, sign in itertools.product(WIDE, "su"):
        for operation in conversions(type, float_type, sign):
            yield table(operation, conversion_rows(rng, type, float_type, operation.operands[0]))


def make_tables(platform: Platform, seed: int, widths: Sequence[int]) -> list[Table]:
    return [table for bits in widths for table in width_tables(platform, seed, bits)
            if table.is_runnable]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--width", action="append", type=parse_positive, help="repeatable")
    options = parser.parse_args()
    # The widest come first, since they take longest.
    widths = sorted(options.width or WIDTHS, reverse=True)
    groups = [widths[:1]] + [widths[start::5] for start in range(1, 6)]
    return run_batches(options, [Batch(list_targets(options), make_tables, (options.seed, group))
                                 for group in groups if group])


if __name__ == "__main__":
    sys.exit(main())
