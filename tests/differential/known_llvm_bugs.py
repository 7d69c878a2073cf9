"""Instructions that LLVM 22's code generator crashes on or gets wrong.

A test leaves one out only for a target that hands the types in question to the code generator.
The targets that legalize those types still run it.
"""

import re
from dataclasses import dataclass

from machines import X86_64, Machine

# What a target may leave in its output, beyond what every code generator handles.
ODD_VECTORS, WIDE_INTEGERS, HALVES, BFLOATS = "odd vectors", "wide integers", "half", "bfloat"
ODD_INTEGERS = "odd integers"  # llc does not extend such a length for memcpy

OVER_128 = r"i(129|1[3-9]\d|[2-9]\d\d|\d{4})\b"
OVER_64 = r"i(6[5-9]|[7-9]\d|\d{3,})\b"
FROM_25_TO_64 = r"i(2[5-9]|[3-5]\d|6[0-4])\b"
CONVERTS = r"(?=.*(itofp|fpto[su]i))"

FAULTS = [(frozenset(needs), re.compile(pattern)) for needs, pattern in [
    # Crashes.
    ([], r"interleave[48]\(<(2|4|8|16) x i1>"),  # legal even where vectors have 128 bits
    ([ODD_VECTORS], r"interleave[3-8]|deinterleave2\(<2 x|interleave2\(<1 x"),
    ([ODD_VECTORS], r"vector\.compress\((?!<(2|4|8|16) x (i8|i16|i32|i64|float|double)>)"),
    ([WIDE_INTEGERS], rf"{OVER_128}>? @llvm\.(fpto[su]i\.sat|fsh[lr])"),
    ([WIDE_INTEGERS], rf"constrained{CONVERTS}.*{OVER_128}"),
    ([HALVES], r"half>?\} @llvm\.modf"),
    ([HALVES], r"constrained(?=.*half)"),
    ([BFLOATS], r"constrained(?=.*bfloat)"),
    # Calls of routines that compiler-rt lacks.
    ([WIDE_INTEGERS, HALVES], rf"^{CONVERTS}(?=.*half).*{OVER_64}"),
    # No overflow to infinity.
    ([WIDE_INTEGERS], rf"itofp.*{OVER_128}.*float"),
    # Rounded twice.
    ([BFLOATS], rf"itofp.*{FROM_25_TO_64}.*bfloat"),
    ([WIDE_INTEGERS, BFLOATS], rf"itofp.*{OVER_64}.*bfloat"),
    ([BFLOATS], r"bfloat>? @llvm\.fma\("),
    # Wrong lanes.
    ([ODD_VECTORS], r">\} @llvm\.frexp"),
    ([ODD_VECTORS], r"deinterleave2\(<\d+ x i[2-7]>"),
    ([ODD_VECTORS], r"x i(?!(8|16|32|64)>)\d+> @llvm\.vector\.insert"),
    ([ODD_VECTORS], r"^bitcast .* to <(16 x i1|8 x i2|4 x i4)>"),
    # Saturates products that fit.
    ([WIDE_INTEGERS], rf"{OVER_64}>? @llvm\.[su]mul\.fix\.sat"),
]]
INT_VECTOR = re.compile(r"<(\d+) x i(\d+)>")


def is_misloaded(lanes: int, bits: int) -> bool:
    """Such a vector is loaded in pieces that are taken to start at whole bytes."""
    return bits % 8 != 0 and lanes > 4 and lanes & (lanes - 1) != 0 and lanes * bits % 8 == 0


@dataclass(frozen=True)
class Platform:
    """A machine, and which troublesome types reach its code generator."""

    machine: Machine
    leftovers: frozenset[str]

    def can_compile(self, instruction: str) -> bool:
        # Only on x86-64 is there a working run time for narrow floats.
        if self.machine is not X86_64 and any(
                name in instruction for name in self.leftovers & {HALVES, BFLOATS}):
            return False
        if ODD_VECTORS in self.leftovers:
            # On a big-endian machine, a bitcast that is not of whole bytes shifts the lanes.
            shifts = self.machine.byte_order == "big" and instruction.startswith("bitcast")
            for lanes, bits in (map(int, match) for match in INT_VECTOR.findall(instruction)):
                if is_misloaded(lanes, bits) or shifts and lanes * bits % 8:
                    return False
        return not any(needs <= self.leftovers and pattern.search(instruction)
                       for needs, pattern in FAULTS)
