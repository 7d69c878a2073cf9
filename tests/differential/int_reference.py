"""The integer operations of LLVM, in Python's integers."""

import operator
from functools import cache, reduce
from typing import Callable, Iterator

from ir_types import I1, I8, Type, integer, ones, require, signed, struct
from operation import Operation, binary, cast, intrinsic

Binary = Callable[[int, int], int]
ARITHMETIC: dict[str, Binary] = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
BITWISE: dict[str, Binary] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
ORDERS: dict[str, Binary] = {"lt": operator.lt, "le": operator.le,
                             "gt": operator.gt, "ge": operator.ge}


class View:
    """The signed ("s") or unsigned ("u") reading of a width."""

    def __init__(self, sign: str, bits: int) -> None:
        self.sign, self.bits, self.mask = sign, bits, ones(bits)
        self.low = -(1 << (bits - 1)) if sign == "s" else 0
        self.high = self.low + self.mask

    def read(self, value: int) -> int:
        return signed(value, self.bits) if self.low else value

    def fits(self, number: int) -> bool:
        return self.low <= number <= self.high

    def exact(self, number: int) -> int:
        require(self.fits(number))
        return number & self.mask

    def clamp(self, number: int) -> int:
        return max(self.low, min(self.high, number)) & self.mask


def require_defined(condition: object, value: int) -> int:
    require(condition)
    return value


def wrapping(type: Type, name: str, function: Binary) -> Operation:
    mask = ones(type.bits)
    return binary(name, type, lambda a, b: function(a, b) & mask)


def overflowing(type: Type, view: View, name: str, function: Binary) -> Iterator[Operation]:
    def full(a: int, b: int) -> int:
        return function(view.read(a), view.read(b))

    pair = (type, type)
    yield binary(f"{name} n{view.sign}w", type, lambda a, b: view.exact(full(a, b)))
    yield intrinsic(f"{view.sign}{name}.with.overflow", struct(type, I1), pair,
                    lambda a, b: (full(a, b) & view.mask, int(not view.fits(full(a, b)))))
    if name != "mul":
        yield intrinsic(f"{view.sign}{name}.sat", type, pair, lambda a, b: view.clamp(full(a, b)))


def comparisons(type: Type, view: View, name: str, order: Binary) -> Iterator[Operation]:
    def compare(a: int, b: int) -> int:
        return int(order(view.read(a), view.read(b)))

    yield binary(f"icmp {view.sign}{name}", type, compare, I1)
    if name == "lt":
        yield binary(f"icmp samesign {view.sign}{name}", type,
                     lambda a, b: require_defined(not (a ^ b) >>
                                                  (type.bits - 1), compare(a, b)), I1)


def signed_or_unsigned(type: Type, view: View) -> Iterator[Operation]:
    sign, read, pair = view.sign, view.read, (type, type)

    def amount(b: int) -> int:
        return require_defined(b < type.bits, b)

    def quotient(a: int, b: int) -> int:
        magnitude = abs(read(a)) // abs(read(require_defined(b, b)))
        return view.exact(-magnitude if (read(a) < 0) != (read(b) < 0) else magnitude)

    def remainder(a: int, b: int) -> int:
        return (a - quotient(a, b) * b) & view.mask

    def right(a: int, b: int) -> int:
        return read(a) >> amount(b) & view.mask

    def three_way(a: int, b: int) -> int:
        return (read(a) > read(b)) - (read(a) < read(b))

    for name, function in ARITHMETIC.items():
        yield from overflowing(type, view, name, function)
    for name, function in ORDERS.items():
        yield from comparisons(type, view, name, function)
    yield binary(f"{sign}div", type, quotient)
    yield binary(f"{sign}div exact", type,
                 lambda a, b: require_defined(not remainder(a, b), quotient(a, b)))
    yield binary(f"{sign}rem", type, remainder)
    shift = "ashr" if sign == "s" else "lshr"
    yield binary(shift, type, right)
    yield binary(f"{shift} exact", type,
                 lambda a, b: require_defined(not a & ones(amount(b)), right(a, b)))
    yield binary(f"shl n{sign}w", type, lambda a, b: view.exact(read(a) << amount(b)))
    yield intrinsic(f"{sign}shl.sat", type, pair, lambda a, b: view.clamp(read(a) << amount(b)))
    yield intrinsic(f"{sign}min", type, pair, lambda a, b: min(a, b, key=read))
    yield intrinsic(f"{sign}max", type, pair, lambda a, b: max(a, b, key=read))
    yield intrinsic(f"{sign}cmp", I8, pair, lambda a, b: three_way(a, b) & 255)
    wide = integer(max(type.bits, 2))
    yield intrinsic(f"{sign}cmp", wide, pair, lambda a, b: three_way(a, b) & ones(wide.bits))


def bit_operations(type: Type) -> Iterator[Operation]:
    bits, mask, one = type.bits, ones(type.bits), (type,)

    def leading(a: int) -> int:
        return bits - a.bit_length()

    def trailing(a: int) -> int:
        return (a & -a).bit_length() - 1 if a else bits

    yield intrinsic("ctpop", type, one, int.bit_count)
    yield intrinsic("ctlz", type, one, leading, "i1 false")
    yield intrinsic("ctlz", type, one, lambda a: require_defined(a, leading(a)), "i1 true")
    yield intrinsic("cttz", type, one, trailing, "i1 false")
    yield intrinsic("cttz", type, one, lambda a: require_defined(a, trailing(a)), "i1 true")
    yield intrinsic("bitreverse", type, one, lambda a: int(f"{a:0{bits}b}"[::-1], 2))
    if bits % 16 == 0:
        yield intrinsic("bswap", type, one,
                        lambda a: int.from_bytes(a.to_bytes(bits // 8, "big"), "little"))
    yield intrinsic("fshl", type, one * 3,
                    lambda a, b, c: (a << bits | b) << c % bits >> bits & mask)
    yield intrinsic("fshr", type, one * 3, lambda a, b, c: (a << bits | b) >> c % bits & mask)


@cache
def int_operations(type: Type) -> list[Operation]:
    bits, mask, as_signed = type.bits, ones(type.bits), View("s", type.bits)
    return [
        *(wrapping(type, name, function) for name, function in (ARITHMETIC | BITWISE).items()),
        binary("or disjoint", type, lambda a, b: require_defined(not a & b, a | b)),
        binary("shl", type, lambda a, b: a << require_defined(b < bits, b) & mask),
        binary("icmp eq", type, lambda a, b: int(a == b), I1),
        binary("icmp ne", type, lambda a, b: int(a != b), I1),
        intrinsic("abs", type, (type,), lambda a: abs(signed(a, bits)), "i1 false"),
        intrinsic("abs", type, (type,), lambda a: as_signed.exact(abs(signed(a, bits))), "i1 true"),
        *signed_or_unsigned(type, View("u", bits)),
        *signed_or_unsigned(type, as_signed),
        *bit_operations(type),
    ]


def fixed_point(type: Type, sign: str, scale: int) -> list[Operation]:
    """Only exact products are defined: LLVM leaves the direction of rounding open."""
    view, pair = View(sign, type.bits), (type, type)

    def product(a: int, b: int) -> int:
        return require_defined(not a * b & ones(scale), view.read(a) * view.read(b) >> scale)

    return [intrinsic(f"{sign}mul.fix", type, pair,
                      lambda a, b: view.exact(product(a, b)), f"i32 {scale}"),
            intrinsic(f"{sign}mul.fix.sat", type, pair,
                      lambda a, b: view.clamp(product(a, b)), f"i32 {scale}")]


def carryless_product(type: Type) -> Operation:
    return intrinsic("clmul", type, (type, type), lambda a, b: ones(type.bits) & reduce(
        operator.xor, (a << i for i in range(type.bits) if b >> i & 1), 0))


def int_casts(source: Type, result: Type) -> list[Operation]:
    mask, bits = ones(result.bits), source.bits
    if result.bits < bits:
        return [cast("trunc", source, result, lambda a: a & mask),
                cast("trunc nuw", source, result, View("u", result.bits).exact),
                cast("trunc nsw", source, result,
                     lambda a: View("s", result.bits).exact(signed(a, bits)))]
    if result.bits > bits:
        return [
            cast("zext", source, result, lambda a: a),
            cast("zext nneg", source, result, lambda a: require_defined(signed(a, bits) >= 0, a)),
            cast("sext", source, result, lambda a: signed(a, bits) & mask)]
    return [cast("bitcast", source, result, lambda a: a)]


def pointer_casts(type: Type, pointer: Type) -> list[Operation]:
    return [cast("inttoptr", type, pointer, lambda a: a & ones(pointer.bits)),
            cast("ptrtoint", pointer, type, lambda a: a & ones(type.bits))]


def list_move_operations(type: Type) -> list[Operation]:
    """What any type can go through unchanged."""
    return [Operation("freeze {0}", type, (type,), lambda a: a),
            Operation("select {0}, {1}, {2}", type, (I1, type, type),
                      lambda c, a, b: a if c else b)]


def list_hint_operations(type: Type) -> list[Operation]:
    """For scalars only."""
    return [intrinsic("expect", type, (type, type), lambda a, b: a),
            intrinsic("expect.with.probability", type, (type, type), lambda a, b: a, "double 0.5")]
