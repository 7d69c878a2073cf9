"""Checks the replacements whose last bit is left open against Python's functions."""

import math
import struct

from harness import NEAREST, Case, report, run

NUMBERS = [k / 8 for k in range(-20, 21)] + [0.3, -7.7, 100.01]


def bits(number):
    return struct.unpack("<Q", struct.pack("<d", number))[0]


def case(call, i):
    body = f"%r = call double @llvm.{call}(double %a)" if i is None else (
        f"%s = call {{double, double}} @llvm.{call}(double %a)\n"
        f"%r = extractvalue {{double, double}} %s, {i}")
    return Case("double", ["double"], body, inputs=[(NEAREST, [bits(x)]) for x in NUMBERS])


def sinpi(x):
    return math.copysign(0, x) if x % 1 == 0 else math.sin(math.pi * x)


def cospi(x):
    return 0.0 if x % 1 == 0.5 else math.cos(math.pi * x)


def is_close(result, expected):
    return abs(result - bits(expected)) <= (4096 if expected else 0)


PAIRS = [(case("exp10", None), lambda x: 10 ** x), (case("sincos", 0), math.sin),
         (case("sincos", 1), math.cos), (case("sincospi", 0), sinpi), (case("sincospi", 1), cospi)]
EXPECTED = [function(x) for _, function in PAIRS for x in NUMBERS]
results = run([case for case, _ in PAIRS], "spirv")
report((case, given, f"{result:#x} for {expected}")
       for (case, given, result, _, _), expected in zip(results, EXPECTED, strict=True)
       if not is_close(result, expected))
