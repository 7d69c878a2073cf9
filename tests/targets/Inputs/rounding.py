"""Checks constrained operations and fptrunc.round, in each rounding mode, against exact ratios."""

import operator
import random
import sys
from fractions import Fraction

from harness import (DOWNWARD, INEXACT, INVALID, NEAREST, OVERFLOW, UNDERFLOW, UPWARD, Case,
                     get_width, report, run)

MANTISSAS = {"half": 10, "bfloat": 7, "float": 23, "double": 52}
AWAY = 4
MODES = ["tonearest", "upward", "downward", "towardzero", "tonearestaway"]
STRICT = 'metadata !"fpexcept.strict"'
DYNAMIC = f'metadata !"round.dynamic", {STRICT}'
TWO = Fraction(2)


def format_of(type):
    m = MANTISSAS[type]
    bias = (1 << get_width(type) - m - 2) - 1
    return m, bias, (2 * bias + 1) << m, 1 << get_width(type) - 1


def value(type, bits):
    m, bias, _, sign = format_of(type)
    exponent, digits = divmod(bits % sign, 1 << m)
    size = (digits + (exponent > 0) * (1 << m)) * TWO ** (max(exponent, 1) - bias - m)
    return -size if bits & sign else size


def round_exact(type, number, mode):
    """The bits of a number other than zero, and the exceptions."""
    m, bias, infinity, sign = format_of(type)
    size = abs(Fraction(number))
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < TWO ** exponent
    tiny, exponent = exponent < 1 - bias, max(exponent, 1 - bias)
    digits, rest = divmod(size / TWO ** (exponent - m), 1)
    if mode in (NEAREST, AWAY):
        outward = True
        digits += 2 * rest > 1 or (2 * rest == 1 and (mode == AWAY or digits % 2))
    else:
        outward = mode == (DOWNWARD if number < 0 else UPWARD)
        digits += outward and rest > 0
    bits = ((exponent + bias - 1) << m) + digits
    raised = (INEXACT | UNDERFLOW * tiny) if rest else 0
    if bits >= infinity:
        bits, raised = infinity - (not outward), OVERFLOW | INEXACT
    return bits | sign * (number < 0), raised


def finite(type, near=None):
    """A float with few bits set, so that ties are common, around the range of the format `near`."""
    m, bias, infinity, sign = format_of(type)
    reach = format_of(near or type)[1]
    exponent = bias + random.choice([random.randint(-reach - 12, reach + 1), random.randint(-3, 3),
                                     reach, -reach])
    digits = random.choice([random.getrandbits(m), (1 << m) - 1]) & -1 << random.randint(0, m)
    bits = min(max(exponent, 0), 2 * bias) << m | digits | random.choice([0, 0, 1])
    return max(bits, 1) | random.choice([0, sign])


def integer(w):
    bits = random.choice([random.getrandbits(w), (1 << w) - 1]) & -1 << random.randrange(w)
    bits = bits >> random.randrange(w) | random.choice([0, 1])
    return random.choice([bits, -bits % (1 << w)])


def signed(bits, w):
    return bits - (bits >> w - 1 << w)


def constrained(name, result, types, inputs, expect, tail=DYNAMIC):
    operands = ", ".join(f"{type} %{letter}" for type, letter in zip(types, "abc"))
    body = f"%r = call {result} @llvm.experimental.constrained.{name}({operands}, {tail}) strictfp"
    return Case(result, types, body, inputs=[(m, x) for x in inputs for m in range(4)]), expect


def arithmetic(name, type, count, function):
    def expect(mode, *operands):
        exact = function(*(value(type, x) for x in operands))
        return round_exact(type, exact, mode) if exact else None

    inputs = [[finite(type) for _ in range(count)] for _ in range(400)]
    return constrained(name, type, [type] * count, inputs, expect)


def narrowings(source, type):
    def expect(mode, x):
        return round_exact(type, value(source, x), mode)

    inputs = [[finite(source, type)] for _ in range(400)]
    _, _, infinity, sign = format_of(source)
    exact = {0: 0, sign: 1 << 15, infinity: format_of(type)[2]}
    yield constrained("fptrunc", type, [source], inputs + [[x] for x in exact],
                      lambda mode, x: (exact[x], 0) if x in exact else expect(mode, x))
    for mode, name in enumerate(MODES):
        body = f'%r = call {type} @llvm.fptrunc.round({source} %a, metadata !"round.{name}")'
        given = [(NEAREST, x) for x in inputs + [[0], [infinity]]]
        yield (Case(type, [source], body, inputs=given),
               lambda _, x, mode=mode: (exact[x] if x in exact else expect(mode, x)[0], None))


def conversions(type, w, is_signed):
    letter, low = ("s", -1 << w - 1) if is_signed else ("u", 0)

    def from_integer(mode, n):
        return round_exact(type, signed(n, w) if is_signed else n, mode) if n else (0, 0)

    def to_integer(_, x):
        n = int(value(type, x))
        return (n % (1 << w), None) if low <= n < low + (1 << w) else (None, INVALID)

    yield constrained(f"{letter}itofp", type, [f"i{w}"], [[integer(w)] for _ in range(150)] + [[0]],
                      from_integer)
    inputs = [[round_exact(type, signed(integer(w + 1), w + 1) or low or 1, NEAREST)[0]]
              for _ in range(60)]
    inputs = [x for x in inputs if x[0] % format_of(type)[3] < format_of(type)[2]]
    yield constrained(f"fpto{letter}i", f"i{w}", [type], inputs, to_integer, STRICT)


def generate_cases():
    for type in ("half", "bfloat"):
        for name in ("add", "sub", "mul"):
            yield arithmetic("f" + name, type, 2, getattr(operator, name))
        yield arithmetic("fdiv", type, 2, operator.truediv)
        yield arithmetic("fma", type, 3, lambda a, b, c: a * b + c)
        yield from narrowings("float", type)
        yield from narrowings("double", type)
        inputs = [[finite(type), finite(type)] for _ in range(50)]
        yield constrained("fpext", "float", [type], [x[:1] for x in inputs], lambda _, x, type=type:
                          round_exact("float", value(type, x), NEAREST), STRICT)
        yield constrained("fcmp", "i1", [type, type], inputs, lambda _, a, b, type=type:
                          (value(type, a) < value(type, b), 0), f'metadata !"olt", {STRICT}')
        yield constrained("maxnum", type, [type, type], inputs, lambda _, *x, type=type:
                          (max(x, key=lambda bits: value(type, bits)), 0), STRICT)
    for type in MANTISSAS:
        for w in (9, 24, 40, 128, 200):
            yield from conversions(type, w, False)
            yield from conversions(type, w, True)


def find_wrong_results(target):
    for case, (mode, operands), result, _, raised in run([case for case, _ in CASES], target):
        bits, exceptions = EXPECT[case.body](mode, *operands) or (None, None)
        # Whether a result that rounds up to the least normal number underflows is left open.
        m = MANTISSAS.get(case.result)
        free = UNDERFLOW if m and result % format_of(case.result)[3] == 1 << m else 0
        if bits is None and exceptions:
            raised &= INVALID
        if bits not in (None, result) or (exceptions is not None and (raised ^ exceptions) & ~free):
            yield case, (mode, operands), f"{target}: {result:#x}, {raised} for {bits} {exceptions}"
        elif exceptions is None and "constrained" in case.body and raised & INVALID:
            yield case, (mode, operands), f"{target} raises 'invalid'"


CASES = list(generate_cases())
EXPECT = {case.body: expect for case, expect in CASES}
report(wrong for target in sys.argv[1:] for wrong in find_wrong_results(target))
print(f"{len(CASES)} cases agree")
