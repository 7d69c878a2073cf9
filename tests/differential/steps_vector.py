"""Steps that move values between lanes."""

from functools import reduce
from typing import Any

from builder import Builder, Steps, Value
from float_reference import float_operations
from int_reference import int_operations
from ir_types import I1, I32, I64, Type, integer, is_exact, ones, require, struct, vector
from steps_lanewise import replace

Lanes = tuple[int, ...]
# Each reduction, by the operation that it folds.
INT_REDUCTIONS = {**{name: name + " {0}" for name in ("add", "mul", "and", "or", "xor")},
                  **{name: f"@llvm.{name}(" for name in ("smin", "smax", "umin", "umax")}}
FLOAT_REDUCTIONS = {"fadd": "fadd {0}", "fmul": "fmul {0}", "fmin": "@llvm.minnum(",
                    "fmax": "@llvm.maxnum(", "fminimum": "@llvm.minimum(",
                    "fmaximum": "@llvm.maximum("}


def mask_text(mask: list[int | None]) -> str:
    lanes = ", ".join("i32 poison" if lane is None else f"i32 {lane}" for lane in mask)
    return f"<{len(mask)} x i32> <{lanes}>"


def extract(b: Builder) -> None:
    source = b.pick_vector()
    index = b.number(b.rng.randrange(source.type.lanes))
    b.define(source.type.scalar, f"extractelement {source}, {index}",
             lambda v, i: v[i], source, index)


def insert(b: Builder) -> None:
    source = b.pick_vector()
    lane, index = b.pick_value_of_type(source.type.scalar), b.number(
        b.rng.randrange(source.type.lanes))
    b.define(source.type, f"insertelement {source}, {lane}, {index}",
             lambda v, x, i: replace(v, [i], x), source, lane, index)


def out_of_range(b: Builder) -> None:
    """A lane index past the end gives poison, which a select then discards."""
    source = b.pick_vector()
    lane, index = b.pick_value_of_type(source.type.scalar), b.number(source.type.lanes +
                                                                     b.rng.randrange(40))
    condition = b.opaque(I1, 1)
    kept, text = b.rng.choice([(lane, f"extractelement {source}, {index}"),
                               (source, f"insertelement {source}, {lane}, {index}")])
    b.define(kept.type, f"select {condition}, {kept}, {kept.type} {b.temporary(text)}",
             lambda x: x, kept)


def shuffle(b: Builder) -> None:
    first = b.pick_vector()
    count, lane = first.type.lanes, first.type.scalar
    sources = [first] if b.chance(0.3) else [first, b.pick_value_of_type(first.type)]
    result = first.type if b.chance(0.5) else b.vector_type(lane)
    start, step = b.rng.randrange(2 * count), b.rng.choice((0, 1, 1, -1, 2, None, None, None))
    mask = [(b.rng.randrange(2 * count) if step is None else start + i * step)
            % (count * len(sources)) for i in range(result.lanes)]
    second = sources[1].name if sources[1:] else b.rng.choice(("poison", "undef"))
    text = f"shufflevector {first}, {first.type} {second}, "

    def evaluate(*values: Lanes) -> Lanes:
        return tuple(sum(values, ())[i] for i in mask)

    if b.chance(0.75):
        b.define(result, text + mask_text([*mask]), evaluate, *sources)
        return
    hole, filler = b.rng.randrange(result.lanes), b.pick_value_of_type(lane)
    holed = b.temporary(text + mask_text([None if i == hole else m for i, m in enumerate(mask)]))
    b.define(result, f"insertelement {result} {holed}, {filler}, i32 {hole}",
             lambda x, *values: replace(evaluate(*values), [hole], x), filler, *sources)


def insert_chain(b: Builder) -> None:
    """Inserts of extracts, from sources of several lengths, with lanes written twice."""
    first = b.pick_vector()
    lane = first.type.scalar
    result = first.type if b.chance(0.6) else b.vector_type(lane)
    sources = [first, *(b.pick_value_of_type(first.type if b.chance(0.7) else b.vector_type(lane))
                        for _ in range(b.rng.randrange(3)))]
    chain = b.rng.choice(("poison", "undef", "zeroinitializer", ""))
    order = b.rng.choices(range(result.lanes), k=b.rng.randint(1, 3))
    if chain in ("poison", "undef") or b.chance(0.3):
        order += b.rng.sample(range(result.lanes), result.lanes)
    base = b.literal(result, (0,) * result.lanes) if chain else b.pick_value_of_type(result)
    chain, text = chain or base.name, ""
    origins: dict[int, tuple[int, int]] = {}
    for position in order:
        chain = b.temporary(text) if text else chain
        which = b.rng.randrange(len(sources))
        origins[position] = which, b.rng.randrange(sources[which].type.lanes)
        taken = b.temporary(f"extractelement {sources[which]}, i32 {origins[position][1]}")
        text = f"insertelement {result} {chain}, {lane} {taken}, i32 {position}"
    b.define(result, text,
             lambda old, *new: tuple(new[origins[i][0]][origins[i][1]] if i in origins else old[i]
                                     for i in range(result.lanes)), base, *sources)


def same_size_type(b: Builder, bits: int) -> Type:
    """A random scalar or vector of that many bits."""
    lanes = b.rng.choice([0] + [count for count in range(1, 34) if bits % count == 0])
    width = bits // (lanes or 1)
    require(width <= 1024)
    return vector(lanes, b.rng.choice([integer(width), *(f for f in b.floats if f.bits == width)]))


def bitcast(b: Builder) -> None:
    source = b.pick_kind(b.rng.choice(("int", "int", "float")))
    result = same_size_type(b, source.type.bits)
    text = f"bitcast {source} to {result}"
    b.require_compilable(text)

    def evaluate(value: Any) -> Any:
        require(is_exact(source.type, value))
        return b.machine.from_bits(result, b.machine.to_bits(source.type, value))

    b.define(result, text, evaluate, source)


def reduction(b: Builder) -> None:
    is_int = b.chance(0.6) or not b.has_library
    source = b.pick(lambda type: type.lanes and type.scalar.kind == ("int" if is_int else "float"),
                    lambda: b.vector_type(b.int_type() if is_int else b.float_type()))
    lane = source.type.scalar
    name, key = b.rng.choice(list((INT_REDUCTIONS if is_int else FLOAT_REDUCTIONS).items()))
    fold = next(operation.evaluate for operation in
                (int_operations if is_int else float_operations)(lane) if key in operation.template)

    def evaluate(*values: Any) -> int:
        *start, lanes = values
        # Alone, a NaN may still come out quieted.
        return int(fold(*lanes * 2) if name.startswith(("fmin", "fmax")) and len(lanes) == 1
                   else reduce(fold, lanes, *start))

    operands = [b.pick_value_of_type(lane), source] if name in ("fadd", "fmul") else [source]
    call(b, lane, f"vector.reduce.{name}", evaluate, *operands)


def call(b: Builder, result: Type, name: str, evaluate: Any, *operands: Value) -> Value:
    text = f"call {result} @llvm.{name}({', '.join(map(str, operands))})"
    b.require_compilable(text)
    return b.define(result, text, evaluate, *operands)


def reverse(b: Builder) -> None:
    source = b.pick_vector()
    call(b, source.type, "vector.reverse", lambda v: v[::-1], source)


def splice(b: Builder) -> None:
    first = b.pick_vector()
    count, second = first.type.lanes, b.pick_value_of_type(first.type)
    amount = b.rng.randrange(count)
    side, start = b.rng.choice([("left", amount), ("right", count - amount)])
    call(b, first.type, f"vector.splice.{side}", lambda x, y, _: (x + y)[start:start + count],
         first, second, b.literal(I32, amount))


def interleave(b: Builder) -> None:
    first = b.pick_vector()
    factor = b.rng.choice((2, 2, 2, 3, 4, b.rng.randint(5, 8)))
    require(factor * first.type.lanes <= 33)
    call(b, vector(factor * first.type.lanes, first.type.scalar), f"vector.interleave{factor}",
         lambda *values: sum(zip(*values), ()),
         first, *(b.pick_value_of_type(first.type) for _ in range(factor - 1)))


def deinterleave(b: Builder) -> None:
    source = b.pick_vector()
    factors = [factor for factor in range(2, 9) if source.type.lanes % factor == 0]
    require(factors)
    factor = b.rng.choice(factors)
    part = vector(source.type.lanes // factor, source.type.scalar)
    call(b, struct(*[part] * factor), f"vector.deinterleave{factor}",
         lambda v: tuple(v[i::factor] for i in range(factor)), source)


def subvector(b: Builder) -> None:
    whole = b.pick_vector()
    count = b.rng.randint(1, whole.type.lanes)
    start = count * b.rng.randrange(whole.type.lanes // count)
    part, index = vector(count, whole.type.scalar), b.literal(I64, start)
    if b.chance(0.5):
        call(b, part, "vector.extract", lambda v, _: v[start:start + count], whole, index)
    else:
        call(b, whole.type, "vector.insert", lambda v, p, _: v[:start] + p + v[start + count:],
             whole, b.pick_value_of_type(part), index)


def step_vector(b: Builder) -> None:
    type = b.vector_type(integer(max(8, b.int_type().bits)))
    call(b, type, "stepvector", lambda: tuple(range(type.lanes)))


def active_lane_mask(b: Builder) -> None:
    type, base = b.vector_type(I1), b.pick_value_of_type(integer(max(8, b.int_type().bits)))
    limit = b.create_input(base.type,
                           min(base.value + b.rng.randint(1, type.lanes + 1), ones(base.type.bits)))

    def evaluate(start: int, end: int) -> Lanes:
        require(start + type.lanes <= ones(base.type.bits))
        return tuple(int(start + i < end) for i in range(type.lanes))

    call(b, type, "get.active.lane.mask", evaluate, base, limit)


def compress(b: Builder) -> None:
    def evaluate(values: Lanes, mask: Lanes, rest: Lanes) -> Lanes:
        kept = tuple(value for value, active in zip(values, mask) if active)
        return kept + rest[len(kept):]

    source = b.pick_vector()
    call(b, source.type, "experimental.vector.compress", evaluate, source,
         b.pick_value_of_type(vector(source.type.lanes, I1)), b.pick_value_of_type(source.type))


VECTOR: Steps = {extract: 7, insert: 7, out_of_range: 1, shuffle: 12, insert_chain: 8, bitcast: 12,
                 reduction: 8, reverse: 1, splice: 2, interleave: 2, deinterleave: 2, subvector: 3,
                 step_vector: 1, active_lane_mask: 1, compress: 1}
