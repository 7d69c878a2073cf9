"""The floating-point operations of LLVM, correctly rounded to nearest, ties to even.

A Python float holds every value of the four formats. A sum, product, quotient or square root that
is rounded to double and then to 24 bits or fewer equals one that is rounded once, because
53 >= 2 * 24 + 2. That does not hold for fma or for integers, which are rounded from exact ratios.
"""

import math
import operator
import struct as packing
from fractions import Fraction
from functools import cache
from typing import Callable, Iterator

from int_reference import View, require_defined
from ir_types import (ANY_NAN, BFLOAT, DOUBLE, FLOAT, HALF, I1, I32, I64, Type, infinity, is_nan,
                      may_signal, ones, require, signed, struct)
from operation import Operation, binary, cast, intrinsic


class Format:
    def __init__(self, type: Type) -> None:
        self.type, self.precision, self.infinity = type, type.precision, infinity(type)
        self.sign = 1 << (type.bits - 1)
        # The exponent of the smallest normal number, counted as math.frexp does.
        self.min_exponent = 3 - (1 << (type.bits - type.precision - 1))
        self.read: Callable[[int], float] = self.unpack
        if type.bits == 16:
            # The extra entry is the one that ANY_NAN indexes.
            self.read = [*map(self.unpack, range(1 << 16)), math.nan].__getitem__

    def unpack(self, bits: int) -> float:
        if bits == ANY_NAN:
            return math.nan
        code, size = {HALF: ("e", 2), DOUBLE: ("d", 8)}.get(self.type, ("f", 4))
        bits <<= 8 * size - self.type.bits
        return float(packing.unpack("<" + code, bits.to_bytes(size, "little"))[0])

    def assemble(self, negative: bool, exponent: int, significand: int) -> int:
        magnitude = ((exponent - self.min_exponent) << (self.precision - 1)) + significand
        return min(magnitude, self.infinity) | (self.sign if negative else 0)

    def round(self, number: float) -> int:
        if number != number:
            return ANY_NAN
        if not number or math.isinf(number):
            return (self.infinity if number else 0) | (self.sign * (math.copysign(1, number) < 0))
        exponent = max(math.frexp(number)[1], self.min_exponent)
        significand = round(math.ldexp(abs(number), self.precision - exponent))
        return self.assemble(number < 0, exponent, significand)

    def round_exact(self, number: Fraction | int) -> int:
        """The denominator must be a power of two."""
        if not number:
            return 0
        top, scale = abs(number.numerator), number.denominator.bit_length() - 1
        exponent = max(top.bit_length() - scale, self.min_exponent)
        dropped = exponent + scale - self.precision
        if dropped <= 0:
            return self.assemble(number < 0, exponent, top << -dropped)
        bias = ones(dropped - 1) + (top >> dropped & 1)
        return self.assemble(number < 0, exponent, (top + bias) >> dropped)

    def fma(self, a: int, b: int, c: int) -> int:
        x, y, z = self.read(a), self.read(b), self.read(c)
        if not (math.isfinite(x) and math.isfinite(y) and x and y):
            return self.round(x * y + z)
        if not math.isfinite(z):
            return self.round(z)
        return self.round_exact(Fraction(x) * Fraction(y) + Fraction(z))

    def ldexp(self, a: int, power: int) -> int:
        x = self.read(a)
        if not x or not math.isfinite(x):
            return self.round(x)
        return self.round_exact(Fraction(x) * Fraction(2) ** max(-4000, min(4000, power)))

    def class_bit(self, a: int) -> int:
        """The position of the value's class in the mask of llvm.is.fpclass."""
        require(a != ANY_NAN)
        if is_nan(self.type, a):
            return 0 if may_signal(self.type, a) else 1
        magnitude = a & ~self.sign
        rank = sum(magnitude >= edge for edge in (1, 1 << (self.precision - 1), self.infinity))
        return 5 - rank if a & self.sign else 6 + rank


format_of = cache(Format)


def divide(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def remainder(x: float, y: float) -> float:
    return math.fmod(x, y) if y and not math.isinf(x) else math.nan


def round_away(x: float) -> int:
    whole = math.trunc(x)
    return whole + (abs(x - whole) >= 0.5) * (1 if x > 0 else -1)


ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "fadd": operator.add, "fsub": operator.sub, "fmul": operator.mul,
    "fdiv": divide, "frem": remainder,
}
ROUNDINGS: dict[str, Callable[[float], int]] = {
    "floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "round": round_away,
    "roundeven": round, "rint": round, "nearbyint": round,
}
# A predicate's position is its mask: 1 equal, 2 greater, 4 less, 8 unordered.
PREDICATES = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split()
EXTREMES = ("minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum")
# LLVM promises no accuracy for these, so they run only where the result is exact:
# each point is the operands, then the result.
EXACT_POINTS: dict[str, list[tuple[float, ...]]] = {
    **{name: [(0.0, 0.0), (-0.0, -0.0)] for name in ("sin", "tan", "asin", "atan", "sinh")},
    "tanh": [(0.0, 0.0), (math.inf, 1)], "cos": [(0, 1)], "cosh": [(0, 1)], "acos": [(1, 0)],
    "exp": [(0, 1), (-math.inf, 0)], "exp2": [(3, 8), (-2, 0.25), (0, 1)],
    "exp10": [(0, 1), (-math.inf, 0)], "log": [(1, 0), (0, -math.inf)],
    "log2": [(8, 3), (0.25, -2), (1, 0)], "log10": [(1, 0), (0, -math.inf)],
    "pow": [(2, 3, 8), (3, 2, 9), (4, 0.5, 2)], "atan2": [(0.0, 1, 0.0), (-0.0, 1, -0.0)],
}


def arithmetic(f: Format, name: str) -> Iterator[Operation]:
    def evaluate(a: int, b: int) -> int:
        return f.round(ARITHMETIC[name](f.read(a), f.read(b)))

    def finite(a: int, b: int) -> int:
        result = evaluate(a, b)
        return require_defined(all(math.isfinite(f.read(v)) for v in (a, b, result)), result)

    yield binary(name, f.type, evaluate)
    yield binary(name + " nnan ninf", f.type, finite)


def rounding(f: Format, name: str) -> Operation:
    def evaluate(a: int) -> int:
        x = f.read(a)
        if abs(x) < 2.0 ** f.precision:
            return f.round(ROUNDINGS[name](x)) | a & f.sign
        return a if x == x else ANY_NAN

    return intrinsic(name, f.type, (f.type,), evaluate)


def comparison(f: Format, mask: int) -> Operation:
    def evaluate(a: int, b: int) -> int:
        x, y = f.read(a), f.read(b)
        return mask >> (0 if x == y else 1 if x > y else 2 if x < y else 3) & 1

    return binary(f"fcmp {PREDICATES[mask]}", f.type, evaluate, I1)


def create_min_max(f: Format, name: str) -> Operation:
    def evaluate(a: int, b: int) -> int:
        if name in ("minnum", "maxnum"):
            require(not may_signal(f.type, a) and not may_signal(f.type, b))
            require({a, b} != {0, f.sign})
        numbers = [v for v in (a, b) if not is_nan(f.type, v)]
        if len(numbers) < (1 if name.endswith("num") else 2):
            return ANY_NAN
        numbers.sort(key=lambda v: (f.read(v), not v & f.sign))
        return numbers[0 if name.startswith("min") else -1]

    return intrinsic(name, f.type, (f.type, f.type), evaluate)


def create_exact_operation(f: Format, name: str) -> Operation:
    table = {tuple(map(f.round, point[:-1])): f.round(point[-1]) for point in EXACT_POINTS[name]}
    return intrinsic(name, f.type, (f.type,) * (len(EXACT_POINTS[name][0]) - 1),
                     lambda *a: require_defined(a in table, table.get(a, 0)), samples=tuple(table))


def to_integer(f: Format, name: str, result: Type, function: Callable[[float], int]) -> Operation:
    view = View("s", result.bits)

    def evaluate(a: int) -> int:
        require(math.isfinite(f.read(a)))
        return view.exact(function(f.read(a)))

    return intrinsic(name, result, (f.type,), evaluate)


def class_test(type: Type, mask: int) -> Operation:
    f = format_of(type)
    return intrinsic("is.fpclass", I1, (type,), lambda a: mask >> f.class_bit(a) & 1, f"i32 {mask}")


@cache
def float_operations(type: Type) -> list[Operation]:
    f, one = format_of(type), (type,)

    def with_sign(a: int, sign: int) -> int:
        return a if a == ANY_NAN else a & ~f.sign | sign & f.sign

    def fmuladd(a: int, b: int, c: int) -> int:
        unfused = f.round(f.read(f.round(f.read(a) * f.read(b))) + f.read(c))
        return require_defined(unfused == f.fma(a, b, c), unfused)

    def frexp(a: int) -> tuple[int, int]:
        require(math.isfinite(f.read(a)))
        fraction, exponent = math.frexp(f.read(a))
        return f.round(fraction), exponent & ones(32)

    return [
        *(operation for name in ARITHMETIC for operation in arithmetic(f, name)),
        *(rounding(f, name) for name in ROUNDINGS),
        *(comparison(f, mask) for mask in range(16)),
        *(create_min_max(f, name) for name in EXTREMES),
        Operation("fneg {0}", type, one, lambda a: with_sign(a, ~a)),
        intrinsic("fabs", type, one, lambda a: with_sign(a, 0)),
        intrinsic("copysign", type, one * 2,
                  lambda a, b: with_sign(a, require_defined(b != ANY_NAN, b))),
        intrinsic("sqrt", type, one, lambda a: f.round(math.sqrt(f.read(a)))
                  if f.read(a) >= 0 else ANY_NAN),
        intrinsic("canonicalize", type, one, lambda a: ANY_NAN if is_nan(type, a) else a),
        intrinsic("fma", type, one * 3, f.fma),
        intrinsic("fmuladd", type, one * 3, fmuladd),
        intrinsic("ldexp", type, (type, I32), lambda a, n: f.ldexp(a, signed(n, 32))),
        intrinsic("frexp", struct(type, I32), one, frexp),
        intrinsic("modf", struct(type, type), one,
                  lambda a: tuple(map(f.round, math.modf(f.read(a))))),
        to_integer(f, "lround", I32, round_away),
        to_integer(f, "lrint", I32, round),
        to_integer(f, "llrint", I64, round)]


@cache
def library_operations(type: Type) -> list[Operation]:
    one = format_of(type).round(1.0)
    return [*(create_exact_operation(format_of(type), name) for name in EXACT_POINTS),
            intrinsic("sincos", struct(type, type), (type,),
                      lambda a: (require_defined(a == 0, 0), one), samples=((0,),))]


def float_cast(source: Type, result: Type) -> Operation:
    """Formats of one width convert by their bits only."""
    if source.bits == result.bits:
        return cast("bitcast", source, result, lambda a: require_defined(a != ANY_NAN, a))
    read, write = format_of(source).read, format_of(result).round
    opcode = "fpext" if source.bits < result.bits else "fptrunc"
    return cast(opcode, source, result, lambda a: write(read(a)))


def conversions(int_type: Type, float_type: Type, sign: str) -> list[Operation]:
    """To the float, to the integer, and to the integer with saturation."""
    f, view = format_of(float_type), View(sign, int_type.bits)

    def truncate(a: int) -> int:
        require(math.isfinite(f.read(a)))
        return view.exact(int(f.read(a)))

    def saturate(a: int) -> int:
        x = f.read(a)
        if math.isfinite(x):
            return view.clamp(int(x))
        return 0 if x != x else view.clamp(view.high if x > 0 else view.low)

    return [cast(f"{sign}itofp", int_type, float_type, lambda a: f.round_exact(view.read(a))),
            cast(f"fpto{sign}i", float_type, int_type, truncate),
            intrinsic(f"fpto{sign}i.sat", int_type, (float_type,), saturate)]


NARROW = (HALF, BFLOAT)
WIDE = (FLOAT, DOUBLE)
