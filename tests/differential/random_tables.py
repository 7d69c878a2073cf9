#!/usr/bin/env python3
"""Prints the random legality table of a seed. The other scripts call it `--target table:SEED`."""

import argparse
from dataclasses import dataclass
from functools import cache
from random import Random

from known_llvm_bugs import HALVES, ODD_INTEGERS, ODD_VECTORS, WIDE_INTEGERS

# What the built-in rules can do without.
FORBIDDABLE = (
    "sdiv", "srem", "shufflevector", "@ctpop", "@ctlz", "@cttz", "@bswap", "@bitreverse", "@abs",
    "@fshl", "@fshr", "@umin", "@umax", "@smin", "@smax", "@ucmp", "@scmp", "@uadd.sat",
    "@sadd.sat", "@usub.sat", "@ssub.sat", "@ushl.sat", "@sshl.sat", "@uadd.with.overflow",
    "@sadd.with.overflow", "@usub.with.overflow", "@ssub.with.overflow", "@umul.with.overflow",
    "@smul.with.overflow", "@umul.fix", "@smul.fix", "@clmul", "@vector.reverse", "reduction",
    "masked",
)
# Every rule must be correct in any import order.
FAMILIES = ("aggregates", "arrays", "classify", "constrained", "conversions", "expand", "floats",
            "fold", "lower", "masked", "operands", "permutations", "predicated", "promote",
            "reductions", "soften", "vectors")


@dataclass(frozen=True)
class RandomTable:
    text: str
    is_whole: bool
    pointer_bits: int
    leftovers: frozenset[str]


def pick_subset(rng: Random, choices: list[str] | tuple[str, ...], chance: float) -> list[str]:
    return [choice for choice in choices if rng.random() < chance]


def integer_rows(rng: Random, widths: list[int]) -> list[str]:
    part = rng.choice([width for width in widths if width in (8, 16, 32, 64)] + [max(widths)])
    promoted_below = rng.choice([part, max(widths)])
    rows = [f"iW if W < {promoted_below} => promote", f"iW => expand i{part}"]
    if rng.random() < 0.2:
        rows.insert(0, f"iW if W < {rng.choice(widths)} => promote i{max(widths)}")
    return rows


def vector_rows(rng: Random, scalars: list[str]) -> list[str]:
    """Legal vectors, then a mix of ways to reach them. Whatever is left becomes scalar."""
    rows, counts = [], set()
    for _ in range(rng.randint(1, 3)):
        lanes = rng.sample([1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 8, 16], rng.randint(1, 3))
        elements = pick_subset(rng, scalars + ["ptr"], 0.6) or scalars[-1:]
        rows.append(f"legal <{'|'.join(map(str, sorted(set(lanes))))} x {'|'.join(elements)}>")
        counts |= set(lanes)
    ways = [f"<N x _> if N < {max(counts)} => widen", "<_ x iW> if W < 64 => promote"]
    for count in sorted(counts):
        longer = rng.choice(["", f"N > {count} && ", f"N % {count} == 0 && "])
        ways.append(f"<N x T> if {longer}legal(<{count} x T>) => split {count}")
    return rows + rng.sample(ways, rng.randint(1, len(ways)))


@cache
def random_table(seed: int) -> RandomTable:
    rng = Random(f"table {seed}")
    pointer_bits = rng.choice([32, 64, 64])
    chances = {8: 0.75, 16: 0.6, 24: 0.08, 32: 0.8, 48: 0.08, 64: 0.3,
               128: 0.1 if pointer_bits == 64 else 0}
    widths = [width for width, chance in chances.items()
              if rng.random() < chance or width == pointer_bits]
    scalars = ["i1", *(f"i{width}" for width in widths), *pick_subset(rng, ["half"], 0.2),
               "float", "double"]
    has_vectors = rng.random() < 0.65
    rows = [
        *pick_subset(rng, ["results = pointers"], 0.5),
        *pick_subset(rng, [f"arguments = {rng.randint(2, 8)}"], 0.3), f"legal {', '.join(scalars)}",
        *integer_rows(rng, widths), "half|bfloat => soften",
        *(vector_rows(rng, scalars) if has_vectors else []), "<_ x _> => split 1",
        *pick_subset(rng, ["aggregate => unpack"], 0.3),
        *(f"forbid {name}" for name in pick_subset(rng, FORBIDDABLE, rng.choice([0, 0.1, 0.5])))]
    leftovers = {HALVES: "half" in scalars, ODD_VECTORS: has_vectors,
                 WIDE_INTEGERS: max(widths) > pointer_bits,
                 ODD_INTEGERS: any(width & (width - 1) for width in widths)}
    # Only a pass can do without i8, which touches single bytes, and i32, which LLVM dictates.
    is_whole = 8 in widths and 32 in widths and rng.random() < 0.9
    if not is_whole:
        rows = [row for row in rows if not row.startswith(("results", "arguments"))]
    imports = [*rng.sample(FAMILIES, rng.choice([0, 3, len(FAMILIES)])), "standard"]
    text = "".join([*(f'import "{name}.rules"\n' for name in imports),
                    f'\n{"target" if is_whole else "pass"} table {{\n',
                    *(f"  {row}\n" for row in rows), "}\n"])
    return RandomTable(text, is_whole, pointer_bits,
                       frozenset(kind for kind, is_left in leftovers.items() if is_left))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(random_table(parser.parse_args().seed).text, end="")
