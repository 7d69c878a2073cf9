"""Steps whose faults show only after `opt -O2`: undef operands, attributes and metadata.

Each attribute and metadata node is true of the values that the program computes.
"""

from builder import Builder, Steps, Value
from ir_types import (FLOAT, I1, I32, Type, constant, integer, is_exact, is_nan, ones, require,
                      scalars, vector)
from samples import random_value
from steps_control import add_function
from steps_memory import is_whole_bytes

CHAR_TYPE = '!{!"char", !{!"root"}, i64 0}'


def create_undef(b: Builder, type: Type) -> str:
    """Returns a value that the optimizer turns into undef, and Lathe cannot recognize as such."""
    slot = b.temporary(f"alloca {type}")
    return b.temporary(f"load {type}, ptr {slot}")


def hide_from_optimizer(b: Builder, type: Type, value: str) -> str:
    """Returns `value` by way of volatile memory, so that a check of it cannot be folded."""
    address = b.add_global(type, 0)
    b.line(f"store volatile {type} {value}, ptr {address}")
    return b.temporary(f"load volatile {type}, ptr {address}")


def assert_true(b: Builder, condition: str, *operands: Value) -> None:
    b.define(I1, condition, lambda *_: 1, *operands)


def bound_undef(b: Builder) -> None:
    """An operation on undef whose result has a bound for every value of that operand."""
    type = b.int_type()
    limit, undef = b.opaque(type, random_value(b.rng, type)), create_undef(b, type)
    name, predicate = b.rng.choice((("usub.sat", "ule"), ("uadd.sat", "uge"), ("umin", "ule"),
                                    ("umax", "uge"), ("smin", "sle"), ("smax", "sge")))
    result = b.temporary(f"call {type} @llvm.{name}({limit}, {type} {undef})")
    result = hide_from_optimizer(b, type, result)
    assert_true(b, f"icmp {predicate} {type} {result}, {limit.name}", limit)


def select_on_undef(b: Builder) -> None:
    """Every part of the result comes from the same operand, so its end bits are equal."""
    type = integer(b.rng.randint(2, 200))
    zero, all_ones = b.opaque(type, 0), b.opaque(type, ones(type.bits))
    chosen = b.temporary(f"select i1 {create_undef(b, I1)}, {zero}, {all_ones}")
    chosen = hide_from_optimizer(b, type, chosen)
    assert_true(b, f"icmp ule {type} {b.temporary(f'add {type} {chosen}, 1')}, 1", zero, all_ones)


def add_zero_to_undef(b: Builder) -> None:
    """Only the low bits are undef, and adding zero to them cannot carry."""
    type, low = integer(b.rng.randint(65, 200)), integer(b.rng.choice((32, 64)))
    zero = b.opaque(type, 0)
    wide = b.temporary(f"zext {low} {create_undef(b, low)} to {type}")
    total = b.temporary(f"{b.rng.choice(('add', 'sub'))} {type} {wide}, {zero.name}")
    total = hide_from_optimizer(b, type, total)
    b.define(type, f"lshr {type} {total}, {low.bits}", lambda _: 0, zero)


def get_range(value: Value) -> tuple[str, str] | None:
    """Returns the bounds of a half-open range that holds every lane of an integer value."""
    lane = value.type.scalar
    if lane.kind != "int":
        return None
    lanes = [bits for _, bits in scalars(value.type, value.value)]
    low, high = min(lanes), (max(lanes) + 1) & ones(lane.bits)
    return (constant(lane, low), constant(lane, high)) if low != high else None


def get_value_attributes(b: Builder, value: Value) -> str:
    attributes = ["noundef"] * b.chance(0.5)
    if bounds := get_range(value):
        attributes.append(f"range({value.type.scalar} {bounds[0]}, {bounds[1]})")
    if value.type.scalar.kind == "float" and not any(
            is_nan(*lane) for lane in scalars(value.type, value.value)):
        attributes.append("nofpclass(nan)")
    return " ".join(attributes)


def call_with_attributes(b: Builder) -> None:
    """A pure function that returns its last argument, called with two different values."""
    first = b.pick(lambda type: type.lanes or type.kind == "int", b.vector_type)
    type, other = first.type, b.pick_any()
    require(type.scalar.kind != "float" or b.machine.pointer_bits == 64 and type.lanes != 3)
    name = b.symbol("f")
    returned = "returned " * b.chance(0.5)
    add_function(b, f"{type} {name}({other.type} %other, {type} {returned}%x) noinline nounwind "
                    "willreturn speculatable memory(none)", [f"  ret {type} %x"])
    for value in (first, b.pick_value_of_type(type)):
        attributes = get_value_attributes(b, value)
        b.define(type, f"call {attributes} {type} {name}({other}, {type} {attributes} "
                       f"{value.name}) memory(none)", lambda x, _: x, value, other)


def load_with_metadata(b: Builder) -> None:
    source = b.pick_kind("int")
    require(is_whole_bytes(source.type))
    bounds, lane = get_range(source), source.type.scalar
    metadata = ", !noundef !{}" * b.chance(0.5) + ", !invariant.load !{}" * b.chance(0.3)
    if bounds:
        metadata += f", !range !{{{lane} {bounds[0]}, {lane} {bounds[1]}}}"
    address = b.add_global(source.type, source.value)
    b.define(source.type, f"load {source.type}, ptr {address}{metadata}", lambda x: x, source)


def get_access_tag(type: Type) -> str:
    node = f'!{{!"{type}", {CHAR_TYPE}, i64 0}}'
    return f"!{{{node}, {node}, i64 0}}"


def copy_struct(b: Builder) -> None:
    """A copy with !tbaa.struct overwrites a field that was stored before with its own !tbaa."""
    fields = [
        b.pick_value_of_type(b.rng.choice((I32, FLOAT))) for _ in range(b.rng.choice((4, 6, 8)))]
    require(all(is_exact(field.type, field.value) for field in fields))
    whole = b.rng.choice((integer(32 * len(fields)), vector(len(fields), I32)))
    index = b.rng.randrange(len(fields))
    chosen, region = fields[index], b.region(4 * len(fields), 4)
    local = b.temporary(f"alloca {whole}")
    for i, field in enumerate(fields):
        address = b.temporary(f"getelementptr i8, ptr {local}, i32 {4 * i}")
        b.line(f"store {field}, ptr {address}, align 4")
        region.write(4 * i, *b.machine.encode(field.type, field.value))
    region.source = f"a copy of {len(fields)} fields as {whole}"
    address = b.temporary(f"getelementptr i8, ptr {region.name}, {b.opaque(I32, 4 * index)}")
    tag = f"align 4, !tbaa {get_access_tag(chosen.type)}"
    b.line(f"store {b.pick_value_of_type(chosen.type)}, ptr {address}, {tag}")
    layout = ", ".join(f"i64 {4 * i}, i64 4, {get_access_tag(field.type)}"
                       for i, field in enumerate(fields))
    copy = b.temporary(f"load {whole}, ptr {local}")
    b.line(f"store {whole} {copy}, ptr {region.name}, align 4, !tbaa.struct !{{{layout}}}")
    b.define(chosen.type, f"load {chosen.type}, ptr {address}, {tag}", lambda x: x, chosen)


OPTIMIZER: Steps = {bound_undef: 3, select_on_undef: 1, add_zero_to_undef: 1,
                    call_with_attributes: 3, load_with_metadata: 2, copy_struct: 2}
