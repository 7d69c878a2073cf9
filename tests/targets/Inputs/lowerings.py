"""Forbids each operation that has a lowering, in a table of one line, and runs the result."""

import re
import sys
import tempfile
from collections import defaultdict

from harness import call, compare, legalize, module
from operations import operations

TYPES = ["i1", "i16", "i64", "<4 x i32>", "double", "<4 x float>"]
# What nothing simpler can replace, and what approximations.py checks.
SKIPPED = """add sub mul and or xor shl lshr ashr udiv urem icmp select freeze zext sext trunc
    bitcast load store extractelement insertelement fadd fsub fmul fdiv frem fneg fcmp fpext fptrunc
    @sqrt @sin @cos @tan @asin @acos @atan @sinh @cosh @tanh @exp @exp2 @log @log2 @log10 @pow
    @atan2 @floor @ceil @trunc @rint @nearbyint @round @roundeven @fabs @copysign @fma @minnum
    @maxnum @powi @arithmetic.fence @exp10 @sincos @sincospi""".split()
# Zeros, subnormals, the largest number, infinity and a NaN, as doubles.
EDGES = [0, 1, 0xFFFFFFFFFFFFF, 1 << 52, 0x3FF8 << 48, 0x4008 << 48, (0x7FF << 52) - 1, 0x7FF << 52]
EDGES += [x | 1 << 63 for x in EDGES] + [0x7FF8 << 48]
SCALES = [n % 2 ** 32 for n in (0, 1, -1, -2, 52, -1023, -1074, -1075, 1023, 2097, -2098, 2 ** 31)]


def with_edges(name, case):
    if name in ("@minimum", "@maximum", "@minimumnum", "@maximumnum", "@ldexp", "@frexp", "@modf"):
        second = SCALES if name == "@ldexp" else EDGES if len(case.operands) == 2 else [0]
        first = EDGES[:-1] if name == "@frexp" else EDGES
        case.inputs += [(0, [a, b]) for a in first for b in second if case.operands[0] == "double"]
    return case


def table(directory, names):
    with open(f"{directory}/strict.rules", "w") as file:
        print('import "simd128.rules"\ntarget strict { forbid', ", ".join(names), "}", file=file)
    return [file.name]


by_name = defaultdict(list)
for type in TYPES:
    for name, case in operations(type):
        if name not in SKIPPED:
            by_name[name].append(with_edges(name, case))

with tempfile.TemporaryDirectory() as directory:
    # Each alone; then all at once, which also runs the lowerings of what a lowering emits.
    for name, cases in by_name.items():
        output = call("llvm-dis", data=legalize(module(cases).encode(), table(directory, [name])))
        used = rf"call .*@llvm\.{name[1:]}(\.v?\d*[ifp]\d+)*\(" if name[0] == "@" else f"= {name} "
        if re.search(used, output.decode()):
            sys.exit(f"{name} is still there")
    compare([case for cases in by_name.values() for case in cases], [table(directory, by_name)])
