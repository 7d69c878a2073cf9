"""Checks the rarer intrinsics, on illegal types, against LLVM's own expansion of them."""

import sys

from harness import Case, compare, replace_lane_type

V, F, M, WIDE = "<6 x i32>", "<6 x float>", "<6 x i1>", "<6 x i64>"


def splat(type, text):
    return f"{type} splat ({type[type.index('x') + 2:-1]} {text})"


# %c is the mask and %d gives the count of lanes. %on holds the lanes that both leave on.
PREDICATE = f"""%n = urem i32 %d, 7
%below = call {M} @llvm.get.active.lane.mask(i32 0, i32 %n)
%on = and {M} %c, %below
"""
TAIL = f"{M} %c, i32 %n"


def predicated(result, type, call, plain="", before="", lanes="%on"):
    def body(text):
        keep = f"select {M} {lanes}, {result} %x, {result} zeroinitializer"
        return PREDICATE + before + (f"%x = {text}\n%r = {keep}" if lanes else f"%r = {text}")

    return Case(result, [type, type, M, "i32"], body(f"call {result} @llvm.{call}"),
                plain and body(plain))


def vp_lanewise():
    def instruction(name, type, right="%b", before=""):
        return predicated(type, type, f"vp.{name}({type} %a, {type} {right}, {TAIL})",
                          f"{name} {type} %a, {right}", before)

    def intrinsic(name, type, operands, result=None, plain=None):
        return predicated(result or type, type, f"vp.{name}({operands}, {TAIL})",
                          f"call {result or type} @llvm.{plain or name}({operands})")

    for name in "add sub mul and or xor".split():
        yield instruction(name, V)
    for name in "shl lshr ashr".split():
        yield instruction(name, V, "%s", f"%s = and {V} %b, splat (i32 31)\n")
    for name in "udiv sdiv urem srem".split():
        before = f"%s = select {M} %on, {splat(V, 7)}, {V} zeroinitializer\n"
        yield predicated(V, V, f"vp.{name}({V} %a, {V} %s, {TAIL})",
                         f"{name} {V} %a, splat (i32 7)", before)
    for name in "fadd fsub fmul fdiv frem".split():
        yield instruction(name, F)
    yield predicated(F, F, f"vp.fneg({F} %a, {TAIL})", f"fneg {F} %a")
    for type, count, names in [
            (V, 1, "ctpop bswap bitreverse"), (V, 3, "fshl fshr"), (F, 3, "fma fmuladd"),
            (V, 2, "umin umax smin smax uadd.sat sadd.sat usub.sat ssub.sat"),
            (F, 1, "fabs sqrt floor ceil round roundeven rint nearbyint"),
            (F, 2, "copysign minnum maxnum minimum maximum")]:
        for name in names.split():
            yield intrinsic(name, type, ", ".join(f"{type} %{x}" for x in "abb"[:count]))
    for name in "ctlz cttz abs".split():
        yield intrinsic(name, V, f"{V} %a, i1 false")
    yield intrinsic("roundtozero", F, f"{F} %a", plain="trunc")
    yield intrinsic("is.fpclass", F, f"{F} %a, i32 8", M)
    yield intrinsic("lrint", F, f"{F} %a", V)
    for name, source, result in [("trunc", V, replace_lane_type(V, "i8")), ("zext", V, WIDE),
                                 ("sext", V, WIDE), ("fptosi", F, V),
                                 ("fpext", F, replace_lane_type(F, "double")),
                                 ("fptrunc", replace_lane_type(F, "double"), F), ("uitofp", V, F),
                                 ("sitofp", V, F)]:
        yield predicated(result, source, f"vp.{name}({source} %a, {TAIL})",
                         f"{name} {source} %a to {result}")
    for name, type, first, tests in [
            ("icmp", V, "i32 0", "eq ne ugt uge ult ule sgt sge slt sle"),
            ("fcmp", F, "float 0x7FF8000000000000",
             "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")]:
        for test in tests.split():
            call = f'vp.{name}({type} %a, {type} %s, metadata !"{test}", {TAIL})'
            yield predicated(M, type, call, f"{name} {test} {type} %a, %s",
                             f"%s = insertelement {type} %b, {first}, i32 0\n")


def vp_across_lanes():
    for name in "select", "merge":
        yield predicated(V, V, f"vp.{name}({M} %c, {V} %a, {V} %b, i32 %n)",
                         f"select {M} %on, {V} %a, {V} %b", lanes=name == "select" and "%below")
    for type, start, names in [(V, "i32 5", "add mul and or xor umin umax smin smax"),
                               (F, "float 0.5", "fadd fmul fmin fmax fminimum fmaximum")]:
        for name in names.split():
            call = f"vp.reduce.{name}({start}, {type} %a, {TAIL})"
            yield predicated(start.split()[0], type, call, lanes="")
    yield predicated("i32", V, f"vp.cttz.elts({V} %a, i1 false, {TAIL})",
                     "call i32 @llvm.umin(i32 %first, i32 %n)",
                     f"%set = icmp ne {V} %a, zeroinitializer\n%both = and {M} %set, %on\n"
                     "%bits = bitcast <6 x i1> %both to i6\n%wide = zext i6 %bits to i32\n"
                     "%first = call i32 @llvm.cttz(i32 %wide, i1 false)\n", lanes="")
    ones = splat(M, "true")
    yield Case(V, [V], f"%x = call {V} @llvm.experimental.vp.reverse({V} %a, {ones}, "
               f"i32 4)\n%r = shufflevector {V} %x, {V} %a, {mask(0, 1, 2, 3, 6, 6)}",
               f"%r = shufflevector {V} %a, {V} %a, {mask(3, 2, 1, 0, 0, 0)}")
    for offset, first in (1, 1), (-2, 2):
        order = [first + k if first + k < 4 else first + k + 2 for k in range(6)]
        yield Case(V, [V, V], f"%r = call {V} @llvm.experimental.vp.splice({V} %a, {V} %b, "
                   f"i32 {offset}, {ones}, i32 4, i32 6)",
                   f"%r = shufflevector {V} %a, {V} %b, {mask(*order)}")


def mask(*lanes):
    return f"<{len(lanes)} x i32> <" + ", ".join(f"i32 {k}" for k in lanes) + ">"


def vp_memory():
    places = f"%q = getelementptr i32, ptr %p, {mask(0, 3, 6, 9, 12, 15)}\n"
    gather = f"call {V} @llvm.masked.gather(<6 x ptr> %q, {M} %on, {V} %a)"
    scatter = f"masked.scatter({V} %a, <6 x ptr> %q, {M} %on)"
    yield predicated(V, V, f"vp.load(ptr %p, {TAIL})", f"load {V}, ptr %p")
    yield predicated(V, V, f"vp.gather(<6 x ptr> %q, {TAIL})", gather, places)
    yield predicated(V, V, f"experimental.vp.strided.load(ptr %p, i32 12, {TAIL})", gather, places)
    for store, plain in [
            (f"vp.store({V} %a, ptr %p, {TAIL})", f"masked.store({V} %a, ptr %p, {M} %on)"),
            (f"vp.scatter({V} %a, <6 x ptr> %q, {TAIL})", scatter),
            (f"experimental.vp.strided.store({V} %a, ptr %p, i32 12, {TAIL})", scatter)]:
        yield effect([V, V, M, "i32"], store, plain, PREDICATE + places)
    yield Case("i32", [], f"%x = call {{{V}, i32}} @llvm.vp.load.ff(ptr %p, {splat(M, 1)}, i32 6)\n"
               f"%v = extractvalue {{{V}, i32}} %x, 0\n%r = extractelement {V} %v, i32 0",
               "%r = load i32, ptr %p")


def effect(operands, call, plain="", before=""):
    def body(text):
        return f"{before}call void {'(...) ' * ('fake' in text)}@llvm.{text}\n%r = add i8 0, 0"

    return Case("i8", operands, body(call), plain and body(plain))


def value(result, operands, name, rest="", reference=""):
    given = ", ".join([f"{type} %{x}" for type, x in zip(operands, "abcd")] + [rest] * bool(rest))
    return Case(result, operands, f"%r = call {result} @llvm.{name}({given})", reference)


def others():
    for type in "<8 x i32>", "<32 x i8>":
        on = replace_lane_type(type, "i1")
        yield value(type, [type, on, type], "experimental.vector.compress")
    yield value("i32", ["<8 x i1>"], "experimental.cttz.elts", "i1 false")
    yield value("i32", ["<8 x i32>", "<8 x i1>", "i32"], "experimental.vector.extract.last.active",
                reference="%m = bitcast <8 x i1> %b to i8\n"
                "%z = call i8 @llvm.ctlz(i8 %m, i1 false)\n"
                "%k = sub i8 7, %z\n%x = extractelement <8 x i32> %a, i8 %k\n"
                "%none = icmp eq i8 %m, 0\n%r = select i1 %none, i32 %c, i32 %x")
    yield value("<32 x i1>", ["<32 x i8>", "<4 x i8>", "<32 x i1>"], "experimental.vector.match")
    yield value("i32", ["i128"], "experimental.get.vector.length", "i32 4, i1 false",
                "%x = call i128 @llvm.umin(i128 %a, i128 4)\n%r = trunc i128 %x to i32")
    yield value("i128", ["i128"], "ssa.copy", reference="%r = add i128 %a, 0")
    yield value("i128", ["i128"], "annotation", "ptr null, ptr null, i32 0")
    yield effect([V], f"fake.use({V} %a)")
    yield value("float", ["float"], "powi", "i128 -3",
                "%r = call float @llvm.powi(float %a, i32 -3)")
    yield value("float", ["float"], "powi", f"i128 {2 ** 70 + 1}",
                f"%r = call float @llvm.powi(float %a, i32 {2 ** 30 + 1})")
    for name, type, start in ("add", "i32", ""), ("fadd", "float", "float 0.0, "):
        short, long = f"<3 x {type}>", f"<12 x {type}>"
        yield Case(type, [short, long],
                   f"%x = call {short} @llvm.vector.partial.reduce.{name}({short} %a, {long} %b)\n"
                   f"%r = call {type} @llvm.vector.reduce.{name}({start}{short} %x)",
                   f"%x = call {type} @llvm.vector.reduce.{name}({start}{short} %a)\n"
                   f"%y = call {type} @llvm.vector.reduce.{name}({start}{long} %b)\n"
                   f"%r = {name} {type} %x, %y")
    for kind, size in ("war", "add i32 %n, 0"), ("raw", "call i32 @llvm.abs(i32 %n, i1 false)"):
        yield Case(M, ["i4"], "%n = sext i4 %a to i32\n%q = getelementptr i32, ptr %p, i32 %n\n"
                   f"%r = call {M} @llvm.loop.dependence.{kind}.mask(ptr %p, ptr %q, i64 4)",
                   f"%n = sext i4 %a to i32\n%s = {size}\n%all = icmp sle i32 %s, 0\n"
                   "%count = select i1 %all, i32 6, i32 %s\n"
                   f"%r = call {M} @llvm.get.active.lane.mask(i32 0, i32 %count)")
    buckets = f"%i = and {V} %a, splat (i32 3)\n%q = getelementptr i32, ptr %p, {V} %i\n"
    for name in "add", "uadd.sat", "umin", "umax":
        yield effect([V, "i32", M], before=buckets,
                     call=f"experimental.vector.histogram.{name}(<6 x ptr> %q, i32 %b, {M} %c)")
    for type in V, F:
        yield value(type, [type], "matrix.transpose", "i32 2, i32 3")
        yield value(type.replace("6", "8"), [type, type.replace("6", "12")], "matrix.multiply",
                    "i32 2, i32 3, i32 4")
    for volatile in "false", "true":
        layout = f"ptr %p, i64 5, i1 {volatile}, i32 3, i32 2"
        yield value(V, [], "matrix.column.major.load", layout)
        yield effect([V], f"matrix.column.major.store({V} %a, {layout})")
        yield effect(["i128", "i32"], before="%n = and i32 %b, 7\n",
                     call=f"experimental.memset.pattern(ptr %p, i128 %a, i32 %n, i1 {volatile})")


CASES = [*vp_lanewise(), *vp_across_lanes(), *vp_memory(), *others()]
if __name__ == "__main__":
    compare(CASES, sys.argv[1:])
