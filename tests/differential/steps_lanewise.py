"""Steps that apply one operation to scalars or to each lane of vectors."""

from typing import Any, Callable

from builder import Builder, Steps, Value
from float_reference import (class_test, conversions, float_cast, float_operations, format_of,
                             library_operations)
from int_reference import (carryless_product, fixed_point, int_casts, int_operations,
                           list_hint_operations, pointer_casts)
from ir_types import I1, I32, Type, Undefined, ones, require, signed, vector
from known_llvm_bugs import WIDE_INTEGERS
from operation import Operand, Operation, binary
from samples import defined_operands

# Constrained intrinsics, and whether each takes a rounding mode.
CONSTRAINED = {
    **dict.fromkeys("fadd fsub fmul fdiv frem fma sqrt rint nearbyint fptrunc sitofp uitofp"
                    .split(), True),
    **dict.fromkeys("floor ceil trunc round roundeven minnum maxnum fpext fptosi fptoui fcmp"
                    .split(), False),
}


def get_evaluator(operation: Operation, lanes: int) -> Callable[..., Any]:
    if lanes:
        return operation.evaluate_lanes
    return operation.evaluate


def pick_operands(b: Builder, operation: Operation, first: Value) -> list[Value]:
    """`first` and values that exist, or new values where the operation is undefined on those."""
    lanes = first.type.lanes
    types = [vector(lanes, type) for type in operation.operands]
    existing = [first, *(b.find_value(lambda other: other is type, 0.6) for type in types[1:])]
    operands = [value for value in existing if value]
    if len(operands) == len(types):
        try:
            get_evaluator(operation, lanes)(*(value.value for value in operands))
            return operands
        except Undefined:
            pass
    rows = [defined_operands(b.rng, operation, lane)
            for lane in (first.value if lanes else (first.value,))]
    columns = [column if lanes else column[0] for column in zip(*rows)]
    return [first if columns[0] == first.value else b.opaque(types[0], columns[0]),
            *map(b.create_input, types[1:], columns[1:])]


def constrained_call(b: Builder, operation: Operation, operands: list[Value]) -> str:
    """A call of a new strictfp function with the operation's constrained form, if it has one."""
    words = operation.template.replace("(", " ").split()
    name = words[2].removeprefix("@llvm.") if words[0] == "call" else words[0]
    if name not in CONSTRAINED or not any(t.kind == "float" for t in (operation.result,
                                                                      *operation.operands)):
        return ""
    if name == "fcmp" and words[1] in ("true", "false"):
        return ""
    result, function = operation.result_type(operands[0].type.lanes), b.symbol("strict")
    parameters = ", ".join(str(Operand(v.type, f"%x{i}")) for i, v in enumerate(operands))
    modes = [words[1]] * (name == "fcmp") + ["round.tonearest"] * CONSTRAINED[name]
    metadata = "".join(f', metadata !"{mode}"' for mode in (*modes, "fpexcept.ignore"))
    b.definitions.append(
        f"define internal {result} {function}({parameters}) strictfp {{\n  %r = call {result} "
        f"@llvm.experimental.constrained.{name}({parameters}{metadata}) strictfp\n"
        f"  ret {result} %r\n}}")
    return f"call {result} {function}({', '.join(map(str, operands))})  ; constrained {name}"


def apply(b: Builder, operation: Operation, first: Value, constrain: bool = False) -> Value:
    lanes = first.type.lanes
    shape = operation.text([Operand(vector(lanes, type), "%x") for type in operation.operands])
    b.require_compilable("constrained " * constrain + shape)
    operands = pick_operands(b, operation, first)
    text = operation.text([value.operand for value in operands])
    result = b.define(operation.result_type(lanes),
                      constrain and constrained_call(b, operation, operands) or text,
                      get_evaluator(operation, lanes), *operands)
    if operation.result.members and b.chance(0.7):
        index = b.rng.randrange(2)
        b.define(result.type.members[index], f"extractvalue {result}, {index}",
                 lambda pair: pair[index], result)
    return result


def apply_float(b: Builder, operation: Operation, first: Value) -> None:
    require(b.has_library or not needs_library(operation))
    apply(b, operation, first, constrain=b.has_library and b.chance(0.08))


def needs_library(operation: Operation) -> bool:
    """Whether a code generator may turn it into a call. Only moves and compares never are."""
    return not operation.template.startswith(("fneg", "fcmp", "bitcast"))


def int_step(b: Builder) -> None:
    value = b.pick_kind("int")
    lane = value.type.scalar
    if b.chance(0.03):
        choices = fixed_point(lane, b.rng.choice("su"), b.rng.randrange(lane.bits))
    elif b.chance(0.01) and lane.bits <= 65:
        choices = [carryless_product(lane)]
    elif b.chance(0.02) and not value.type.lanes:
        choices = list_hint_operations(lane)
    else:
        choices = int_operations(lane)
    operation = b.rng.choice(choices)
    require(b.has_library or lane.bits <= 32 or WIDE_INTEGERS not in b.platform.leftovers or
            not any(name in operation.template for name in ("div", "rem", "mul.", "fsh")))
    apply(b, operation, value)


def int_cast(b: Builder) -> None:
    value = b.pick_kind("int")
    apply(b, b.rng.choice(int_casts(value.type.scalar, b.int_type())), value)


def is_constant(b: Builder) -> None:
    """Either answer is right, so it chooses between equal values."""
    value = b.pick_kind("int")
    answer = b.temporary(f"call i1 @llvm.is.constant({value})")
    b.define(value.type, f"select i1 {answer}, {value}, {value}", lambda a: a, value)


def float_step(b: Builder) -> None:
    value = b.pick_kind("float")
    lane, draw = value.type.scalar, b.rng.random()
    if draw < 0.04:
        operation = class_test(lane, b.rng.getrandbits(10))
    elif draw < 0.16:
        operation = float_cast(lane, b.float_type())
    else:
        operation = b.rng.choice((library_operations if draw < 0.24 else float_operations)(lane))
    apply_float(b, operation, value)


def powi(b: Builder) -> None:
    """Its exponent is a scalar even for a vector. Small powers of two are exact."""
    require(b.has_library)
    type, power = b.pick_scalar_or_vector(b.float_type()), b.rng.randint(-3, 3)
    f = format_of(type.scalar)
    bases = [b.rng.choice((-2.0, 0.5, 1.0, 2.0, 4.0)) for _ in range(type.lanes or 1)]
    given, results = (tuple(f.round(base ** n) for base in bases) for n in (1, power))
    base = b.opaque(type, given if type.lanes else given[0])
    exponent = b.create_input(I32, power & ones(32))
    b.define(type, f"call {type} @llvm.powi({base}, {exponent})",
             lambda *_: results if type.lanes else results[0], base, exponent)


def conversion(b: Builder) -> None:
    sign = b.rng.choice("su")
    if b.chance(0.5):
        value = b.pick_kind("int")
        apply_float(b, conversions(value.type.scalar, b.float_type(), sign)[0], value)
    else:
        value = b.pick_kind("float")
        apply_float(b, b.rng.choice(conversions(b.int_type(), value.type.scalar, sign)[1:]), value)


def pointer_step(b: Builder) -> None:
    """These pointers are plain numbers, which are compared and converted but never followed."""
    if b.chance(0.3):
        value = b.pick_kind("int")
        apply(b, pointer_casts(value.type.scalar, b.pointer)[0], value)
        return
    value = b.pick(lambda type: type.scalar is b.pointer,
                   lambda: b.pick_scalar_or_vector(b.pointer))
    apply(b, b.rng.choice([pointer_casts(b.int_type(), b.pointer)[1],
                           binary("icmp ult", b.pointer, lambda x, y: int(x < y), I1),
                           binary("icmp eq", b.pointer, lambda x, y: int(x == y), I1)]), value)


def address_step(b: Builder) -> None:
    """A GEP through a random type, with scalar and vector operands mixed."""
    lanes = b.lane_count(b.pointer) if b.chance(0.5) else 0
    base = b.pick_value_of_type(vector(lanes * b.chance(0.6), b.pointer))
    source = type = b.aggregate_type() if b.chance(0.5) else b.pick_any_type()

    def new_index() -> Value:
        index_type = vector(lanes * b.chance(0.5), b.int_type())
        b.require_compilable(index_type.text)
        return b.pick_value_of_type(index_type)

    indices, strides = [new_index()], [b.machine.size(type)]
    texts, offset = [str(indices[0])], 0
    while type.is_aggregate and type.members and b.chance(0.85):
        if type.element:
            type = type.element
            indices.append(new_index())
            strides.append(b.machine.size(type))
            texts.append(str(indices[-1]))
        else:
            member = b.rng.randrange(len(type.members))
            type, offset = type.members[member], offset + b.machine.offsets(type)[member]
            texts.append(f"i32 {member}")
    lanes = max(value.type.lanes for value in (base, *indices))

    def evaluate(*values: Any) -> Any:
        rows = zip(*(v if isinstance(v, tuple) else (v,) * (lanes or 1) for v in values))
        sums = tuple((start + offset + sum(signed(number, index.type.scalar.bits) * stride
                                           for number, index, stride in zip(row, indices, strides)))
                     & ones(b.pointer.bits) for start, *row in rows)
        return sums if lanes else sums[0]

    b.define(vector(lanes, b.pointer), f"getelementptr {source}, {base}, {', '.join(texts)}",
             evaluate, base, *indices)


def select(b: Builder) -> None:
    first = b.pick_any()
    second = b.pick_value_of_type(first.type)
    lanes = first.type.lanes * b.chance(0.7)
    condition = b.pick_value_of_type(vector(lanes, I1))

    def choose(c: Any, x: Any, y: Any) -> Any:
        if isinstance(c, tuple):
            return tuple(map(choose, c, x, y))
        return x if c else y

    b.define(first.type, f"select {condition}, {first}, {second}", choose, condition, first, second)


def freeze(b: Builder) -> None:
    value = b.pick_any()
    b.define(value.type, f"freeze {value}", lambda a: a, value)


def member_path(b: Builder, type: Type) -> tuple[list[int], Type]:
    require(type.members)
    path: list[int] = []
    while type.is_aggregate and type.members and (not path or b.chance(0.7)):
        path.append(b.rng.randrange(len(type.members)))
        type = type.members[path[-1]]
    return path, type


def get_member(whole: Any, path: list[int]) -> Any:
    return get_member(whole[path[0]], path[1:]) if path else whole


def replace(whole: Any, path: list[int], part: Any) -> Any:
    if not path:
        return part
    return (*whole[:path[0]], replace(whole[path[0]], path[1:], part), *whole[path[0] + 1:])


def aggregate_step(b: Builder) -> None:
    whole = b.pick(lambda type: type.is_aggregate, b.aggregate_type)
    path, type = member_path(b, whole.type)
    indices = ", ".join(map(str, path))
    if b.chance(0.5):
        b.define(type, f"extractvalue {whole}, {indices}", lambda w: get_member(w, path), whole)
    else:
        part = b.pick_value_of_type(type)
        b.define(whole.type, f"insertvalue {whole}, {part}, {indices}",
                 lambda w, p: replace(w, path, p), whole, part)


LANEWISE: Steps = {int_step: 60, int_cast: 14, is_constant: 1, float_step: 24, powi: 1,
                   conversion: 10, pointer_step: 3, address_step: 4, select: 5, freeze: 2,
                   aggregate_step: 6}
