"""One snippet for each operation at a given type, by the name that a `forbid` row uses."""

from harness import WIDTHS, Case, get_width, parse_shape, replace_lane_type


def call(name, result, *operands, constants=()):
    given = [f"{type} %{x}" for type, x in zip(operands, "abcd")] + list(constants)
    return "@" + name, Case(result, list(operands),
                            f"%r = call {result} @llvm.{name}({', '.join(given)})")


def instruction(name, result, operands, text):
    return name, Case(result, operands, f"%r = {name} {text}")


def constant(type, number):
    return f"splat ({parse_shape(type)[1]} {number})" if type[0] == "<" else str(number)


def cast(name, type, lane):
    return instruction(name, replace_lane_type(type, lane), [type],
                       f"{type} %a to {replace_lane_type(type, lane)}")


def member(name, case, members, i):
    """Member i of the struct that the case gives."""
    struct = "{" + ", ".join(members) + "}"
    body = case.body.replace(f"%r = call {case.result}", f"%s = call {struct}")
    return name, Case(members[i], case.operands, f"{body}\n%r = extractvalue {struct} %s, {i}")


def integers(T):
    w, mask = get_width(parse_shape(T)[1]), replace_lane_type(T, "i1")
    for name in "add sub mul and or xor".split():
        yield instruction(name, T, [T, T], f"{T} %a, %b")
    # %s is a valid shift, and %t a divisor that is neither 0 nor, for most widths, -1.
    safe = (f"%s = and {T} %b, {constant(T, w - 1)}\n"
            f"%u = lshr {T} %b, {constant(T, min(w - 1, 1))}\n%t = or {T} %u, {constant(T, 1)}\n")
    for names, right in ("shl lshr ashr", "%s"), ("udiv sdiv urem srem", "%t"):
        for name in names.split():
            yield name, Case(T, [T, T], f"{safe}%r = {name} {T} %a, {right}")
    for name in "ushl.sat", "sshl.sat":
        yield "@" + name, Case(T, [T, T], f"{safe}%r = call {T} @llvm.{name}({T} %a, {T} %s)")
    for test in "eq", "ult", "sge":
        yield instruction("icmp", mask, [T, T], f"{test} {T} %a, %b")
    for name in "ctpop bitreverse".split() + ["bswap"] * (w % 16 == 0):
        yield call(name, T, T)
    for name in "ctlz cttz abs".split():
        yield call(name, T, T, constants=["i1 false"])
    for name in "umin umax smin smax uadd.sat sadd.sat usub.sat ssub.sat clmul".split():
        yield call(name, T, T, T)
    for name in "fshl", "fshr":
        yield call(name, T, T, T, T)
    for name in "ucmp", "scmp":
        yield call(name, replace_lane_type(T, "i8"), T, T)
    for name in "uadd sadd usub ssub umul smul".split():
        for i in 0, 1:
            yield member(*call(f"{name}.with.overflow", T, T, T), [T, mask], i)
    for name in "umul.fix smul.fix umul.fix.sat smul.fix.sat".split():
        yield call(name, T, T, T, constants=[f"i32 {w // 2}"])
    for name in "udiv.fix sdiv.fix udiv.fix.sat sdiv.fix.sat".split():
        yield "@" + name, Case(T, [T, T],
                               f"{safe}%r = call {T} @llvm.{name}({T} %a, {T} %t, i32 0)")
    yield call("expect", T, T, T)
    yield call("is.constant", "i1", T)
    for name, lane in [("uitofp", "float"), ("sitofp", "double")]:
        yield cast(name, T, lane)
    for name, lane in [("zext", "i64"), ("sext", "i64")] * (w < 64) + [("trunc", "i1")] * (w > 1):
        yield cast(name, T, lane)
    if T[0] == "<":
        for name in "add mul and or xor umin umax smin smax".split():
            yield call(f"vector.reduce.{name}", parse_shape(T)[1], T)
        yield call("experimental.cttz.elts", "i32", T, constants=["i1 false"])
        yield call("get.active.lane.mask", mask, "i32", "i32")
        if w >= 8:
            yield call("stepvector", T)


def floats(T):
    lane, mask, whole = parse_shape(T)[1], replace_lane_type(T, "i1"), replace_lane_type(T, "i32")
    for name in "fadd fsub fmul fdiv frem".split():
        yield instruction(name, T, [T, T], f"{T} %a, %b")
    yield instruction("fneg", T, [T], f"{T} %a")
    for test in "oeq", "ult", "ord", "uno", "true", "false":
        yield instruction("fcmp", mask, [T, T], f"{test} {T} %a, %b")
    for name in """sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10
            floor ceil trunc rint nearbyint round roundeven canonicalize fabs
            arithmetic.fence""".split():
        yield call(name, T, T)
    for name in "pow atan2 minnum maxnum minimum maximum minimumnum maximumnum copysign".split():
        yield call(name, T, T, T)
    for name in "fma", "fmuladd":
        yield call(name, T, T, T, T)
    yield call("powi", T, T, constants=["i32 3"])
    yield call("ldexp", T, T, whole)
    for i in 0, 1:
        yield member(*call("frexp", T, T), [T, whole], i)
        for name in "modf", "sincos", "sincospi":
            yield member(*call(name, T, T), [T, T], i)
    for name in "lround lrint llrint fptoui.sat fptosi.sat".split() + ["llround"] * (T == lane):
        yield call(name, replace_lane_type(T, "i64" if "ll" in name else "i32"), T)
    for test in 3, 0x108, 0x264:
        yield call("is.fpclass", mask, T, constants=[f"i32 {test}"])
    yield cast("fptosi", T, "i32")
    for to in replace_lane_type(T, "i8"), mask:
        yield "fptoui", Case(to, [T], f"%x = call {T} @llvm.fabs({T} %a)\n"
                             f"%y = fmul {T} %x, {constant(T, 0.5)}\n%r = fptoui {T} %y to {to}")
    yield cast("fptrunc", T, "half") if lane == "double" else cast("fpext", T, "double")
    if T[0] == "<":
        for name in "fmin fmax fminimum fmaximum".split():
            yield call(f"vector.reduce.{name}", lane, T)
        for name in "fadd", "fmul":
            yield call(f"vector.reduce.{name}", lane, lane, T)


def vectors(T):
    lanes, lane = parse_shape(T)
    mask, pair = replace_lane_type(T, "i1"), f"<{2 * lanes} x {lane}>"
    index = f"%i = urem i32 %b, {lanes}\n"
    yield "extractelement", Case(lane, [T, "i32"], f"{index}%r = extractelement {T} %a, i32 %i")
    yield "insertelement", Case(T, [T, "i32", lane],
                                f"{index}%r = insertelement {T} %a, {lane} %c, i32 %i")
    order = ", ".join(f"i32 {(3 * k + 1) % (2 * lanes)}" for k in range(lanes))
    yield instruction("shufflevector", T, [T, T],
                      f"{T} %a, {T} %b, {replace_lane_type(T, 'i32')} <{order}>")
    yield instruction("select", T, ["i1", T, T], f"i1 %a, {T} %b, {T} %c")
    yield call("vector.reverse", T, T)
    for name in "left", "right":
        yield call(f"vector.splice.{name}", T, T, T, constants=["i32 1"])
    yield call("vector.interleave2", pair, T, T)
    yield member(*call("vector.deinterleave2", T, pair), [T, T], 1)
    yield call("vector.extract", T, pair, constants=[f"i64 {lanes}"])
    yield call("vector.insert", pair, pair, T, constants=["i64 0"])
    yield call("experimental.vector.compress", T, T, mask, T)
    if lane == "i1":
        return
    places = f"%q = getelementptr {lane}, ptr %p, {replace_lane_type(T, 'i32')} <{order}>\n"
    for name, pointer in ("load", "ptr %p"), ("expandload", "ptr %p"), ("gather", ""):
        yield f"@masked.{name}", Case(T, [T, mask], places * (not pointer) + (
            f"%r = call {T} @llvm.masked.{name}({pointer or replace_lane_type(T, 'ptr') + ' %q'}, "
            f"{mask} %b, {T} %a)"))
    for name, pointer in ("store", "ptr %p"), ("compressstore", "ptr %p"), ("scatter", ""):
        yield f"@masked.{name}", Case(
            "i8", [T, mask],
            places * (not pointer) +
            (f"call void @llvm.masked.{name}({T} %a, "
             f"{pointer or replace_lane_type(T, 'ptr') + ' %q'}, "
             f"{mask} %b)\n%r = add i8 0, 0"))


def operations(T):
    """Pairs of a name and a Case."""
    yield from floats(T) if parse_shape(T)[1] in WIDTHS else integers(T)
    if T[0] == "<":
        yield from vectors(T)
    yield instruction("select", T, [replace_lane_type(T, "i1"), T, T],
                      f"{replace_lane_type(T, 'i1')} %a, {T} %b, {T} %c")
    yield instruction("freeze", T, [T], f"{T} %a")
    yield instruction("bitcast", f"i{get_width(T)}", [T], f"{T} %a to i{get_width(T)}")
    yield instruction("bitcast", T, [f"i{get_width(T)}"], f"i{get_width(T)} %a to {T}")
    yield instruction("load", T, [], f"{T}, ptr %p")
    yield "store", Case("i8", [T], f"store {T} %a, ptr %p\n%r = add i8 0, 0")
