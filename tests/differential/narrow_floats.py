#!/usr/bin/env python3
"""Runs half and bfloat: every value through conversions and unary operations, and edge and random
values through the rest."""

import itertools
import sys
from random import Random
from typing import Iterator, Sequence

from float_reference import (NARROW, WIDE, class_test, conversions, float_cast, float_operations,
                             format_of, library_operations)
from harness import Batch, list_targets, make_parser, run_batches
from int_reference import list_move_operations
from ir_types import I16, Type, integer, ones
from known_llvm_bugs import Platform
from operation import Operation
from samples import edge_values, generate_near_tie, random_value
from tables import Table

Rows = Sequence[Sequence[int]]
Plan = Iterator[tuple[Operation, Rows]]
EVERY_VALUE: Rows = [(bits,) for bits in range(1 << 16)]
RANDOM_ROWS = 1500


def sample_operands(rng: Random, types: tuple[Type, ...]) -> Rows:
    edges = [edge_values(type)[::3 if len(types) == 3 else 1] for type in types]
    return [*itertools.product(*edges),
            *([random_value(rng, type) for type in types] for _ in range(RANDOM_ROWS))]


def unary(rng: Random, type: Type) -> Plan:
    for operation in float_operations(type) + list_move_operations(type):
        if len(operation.operands) == 1:
            yield operation, EVERY_VALUE
    yield class_test(type, 0b0101010101), EVERY_VALUE
    for mask in [1 << bit for bit in range(10)] + [rng.getrandbits(10) for _ in range(6)]:
        yield class_test(type, mask), [(value,) for value in edge_values(type)]
    for operation in library_operations(type):
        yield operation, operation.samples


def generate_fma_ties(rng: Random, type: Type) -> Rows:
    """Products that are exact ties, with an addend too small for a wider format to keep."""
    f = format_of(type)
    rows: list[Sequence[int]] = []
    while len(rows) < 400:
        a, b = (rng.getrandbits(type.precision // 2 + 1) | 1 for _ in range(2))
        if (a * b).bit_length() == type.precision + 1:
            rows.append((f.round(a * 2.0 ** rng.randint(-2, 3)), f.round(b),
                         rng.randint(1, 3) | rng.choice((0, f.sign))))
    return rows


def several_operands(rng: Random, type: Type) -> Plan:
    shared: dict[tuple[Type, ...], Rows] = {}
    for operation in float_operations(type) + list_move_operations(type):
        types = operation.operands
        if len(types) == 1:
            continue
        if types not in shared:
            shared[types] = sample_operands(rng, types)
            if types == (type,) * 3:
                shared[types] = [*shared[types], *generate_fma_ties(rng, type)]
        yield operation, shared[types]


def float_conversions(rng: Random, type: Type) -> Plan:
    f = format_of(type)
    for wide in WIDE:
        yield float_cast(type, wide), EVERY_VALUE
        # Every tie between neighbours and the wide values next to it, which are the ones that a
        # detour through float rounds onto the tie.
        g, rows = format_of(wide), list(sample_operands(rng, (wide,)))
        for low in range(f.infinity):
            step = f.read(low + 1) - f.read(low) if low + 1 < f.infinity else \
                f.read(low) - f.read(low - 1)
            tie = g.round(f.read(low) + step / 2) | g.sign * rng.getrandbits(1)
            rows += [(tie - 1,), (tie,), (tie + 1,), (g.round(f.read(low)),)]
        yield float_cast(wide, type), rows


def integer_conversions(rng: Random, type: Type) -> Plan:
    for sign, bits in itertools.product("su", (1, 8, 16, 17, 32, 33, 64, 65, 128, 129)):
        source = integer(bits)
        to_float, *to_integer = conversions(source, type, sign)
        ties = [(generate_near_tie(rng, rng.randint(1, bits), type.precision) * rng.choice((1, -1))
                 & ones(bits),) for _ in range(RANDOM_ROWS)]
        integers: Rows = [*sample_operands(rng, (source,)), *ties]
        yield to_float, EVERY_VALUE if source is I16 else integers
        some: Rows = [*EVERY_VALUE[::31], *sample_operands(rng, (type,))]
        for operation in to_integer:
            yield operation, EVERY_VALUE if bits in (16, 64) else some


GROUPS = {"unary": unary, "int": integer_conversions, "float": float_conversions,
          "binary": several_operands}


def make_tables(platform: Platform, seed: int, name: str, group: str) -> list[Table]:
    type = next(type for type in NARROW if type.text == name)
    selector = f"--seed {seed} --format {name} --group {group}"
    tables = (Table(platform, f"{name}_{group}_{number}", selector, operation, rows)
              for number, (operation, rows) in enumerate(GROUPS[group](Random(seed), type)))
    return [table for table in tables if table.is_runnable]


def main() -> int:
    formats = [type.text for type in NARROW]
    parser = make_parser(__doc__)
    parser.add_argument("--format", action="append", choices=formats)
    parser.add_argument("--group", action="append", choices=GROUPS)
    options = parser.parse_args()
    return run_batches(options, [
        Batch(list_targets(options), make_tables, (options.seed, name, group))
        for group in options.group or GROUPS for name in options.format or formats])


if __name__ == "__main__":
    sys.exit(main())
