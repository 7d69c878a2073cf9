"""Steps that go through memory. They appear only in code that runs exactly once.

A value whose size is not whole bytes is only ever loaded from a store of its own type, as LLVM
requires. Its spare bits, and the padding of an aggregate, are never compared.
"""

from typing import Any

from builder import Builder, Region, Steps, Value
from ir_types import (I1, I16, I32, I8, Type, array, byte_string, constant, integer, require,
                      struct, vector)
from known_llvm_bugs import WIDE_INTEGERS
from samples import random_value


def is_whole_bytes(type: Type) -> bool:
    return all(map(is_whole_bytes, type.members)) if type.is_aggregate else type.bits % 8 == 0


def volatile(b: Builder) -> str:
    return "volatile " * b.chance(0.12)


def emit_offset(b: Builder, base: str, offset: int) -> str:
    flags = b.rng.choice(("", "inbounds ", "inbounds nuw "))
    return b.temporary(f"getelementptr {flags}i8, ptr {base}, {b.number(offset, is_signed=True)}")


def load(b: Builder, type: Type, address: str, value: Any, alignment: int = 1) -> Value:
    return b.define(type, f"load {volatile(b)}{type}, ptr {address}, align {alignment}",
                    lambda: value)


def store(b: Builder, value: Value, address: str, alignment: int = 1) -> None:
    b.line(f"store {volatile(b)}{value}, ptr {address}, align {alignment}")
    value.is_used = True


def length(b: Builder, size: int) -> Value:
    """LLVM passes a variable length that is narrower than a pointer without extending it."""
    if b.chance(0.3):
        return b.literal(integer(max(b.int_type().bits, size.bit_length())), size)
    promotes = WIDE_INTEGERS not in b.platform.leftovers
    least = b.pointer.bits // 2 + 1 if promotes else b.pointer.bits
    return b.opaque(integer(max(b.int_type().bits, least)), size)


def copy(b: Builder, to: str, source: str, size: int, name: str = "memcpy") -> None:
    b.line(f"call void @llvm.{name}(ptr {to}, ptr {source}, {length(b, size)}, i1 false)")


def finish(b: Builder, region: Region, start: int) -> None:
    """Describes a region by the lines written since `start`."""
    region.source = "\n  ".join(b.body.lines[start:]).strip()


def random_bytes(b: Builder, size: int, alignment: int = 1) -> tuple[str, bytes]:
    name, data = b.symbol("bytes"), b.rng.randbytes(size)
    b.definitions.append(f"{name} = global {byte_string(data)}, align {alignment}")
    return name, data


def place_at_page_end(b: Builder, size: int) -> str:
    """An address with exactly `size` bytes that can be touched from it."""
    return b.temporary(f"getelementptr i8, ptr %edge, i32 {-size}")


def store_and_reinterpret(b: Builder) -> None:
    """Stores that may overlap, then a load of the same or another type."""
    values = [b.pick_any() for _ in range(b.rng.choice((1, 1, 2)))]
    start, alignment = len(b.body.lines), 1 << b.rng.randrange(5)
    sizes = [b.machine.store_size(value.type) for value in values]
    region = b.region(max(sizes) + b.rng.randrange(9), alignment)
    for value, size in zip(values, sizes):
        at = b.rng.choice((0, b.rng.randint(0, len(region.data) - size)))
        address = emit_offset(b, region.name, at) if at else region.name
        store(b, value, address, min(alignment, at & -at or alignment))
        region.write(at, *b.machine.encode(value.type, value.value))
    finish(b, region, start)
    other = b.pick_any_type()
    size = b.machine.store_size(other)
    if is_whole_bytes(other) and size <= len(region.data):
        at = b.rng.randint(0, len(region.data) - size)
        if all(byte == 255 for byte in region.mask[at:at + size]):
            load(b, other, emit_offset(b, region.name, at),
                 b.machine.decode(other, bytes(region.data), at))
            return
    load(b, value.type, address, value.value)


def load_bytes(b: Builder) -> None:
    type = b.pick_any_type()
    require(is_whole_bytes(type))
    alignment = 1 << b.rng.randrange(5)
    name, data = random_bytes(b, b.machine.store_size(type), alignment)
    load(b, type, name, b.machine.decode(type, data), alignment)


def access_page_end(b: Builder) -> None:
    """An access that faults if it is any longer than its type."""
    value = b.pick_any()
    address = place_at_page_end(b, b.machine.store_size(value.type))
    store(b, value, address)
    load(b, value.type, address, value.value)


def initializer(b: Builder) -> None:
    """A global's bytes, whose type may be named."""
    type = b.aggregate_type() if b.chance(0.5) else b.pick_any_type()
    value, name, spelling = random_value(b.rng, type), b.symbol("g"), type.text
    if type.kind == "struct" and b.chance(0.5):
        spelling = "%" + b.symbol("type")[1:]
        b.definitions.append(f"{spelling} = type {type}")
    kind = b.rng.choice(("global", "internal global", "private unnamed_addr constant"))
    b.definitions.append(f"{name} = {kind} {spelling} {constant(type, value)}")
    region = b.region(b.machine.store_size(type))
    copy(b, region.name, name, len(region.data))
    region.write(0, *b.machine.encode(type, value))
    region.source = f"the bytes of {b.definitions[-1] if spelling is type.text else type}"


def relocation(b: Builder) -> None:
    """An address beside illegal members of an initializer, reached by a constant expression."""
    pointee, neighbour = b.pick_any_type(), b.pick_any_type()
    values = random_value(b.rng, array(2, pointee))
    second = f"getelementptr ({pointee}, ptr {b.add_global(array(2, pointee), values)}, i32 1)"
    holder, name = struct(neighbour, b.pointer), b.symbol("g")
    first = constant(neighbour, random_value(b.rng, neighbour))
    b.definitions.append(f"{name} = global {holder} {{{neighbour} {first}, ptr {second}}}")
    address = b.temporary(f"load ptr, ptr getelementptr ({holder}, ptr {name}, i32 0, i32 1)")
    load(b, pointee, address, values[1])


def stack_array(b: Builder) -> None:
    """Neighbouring elements of an alloca must not overlap, and all must fit."""
    first = b.pick_any()
    type, count = first.type, b.rng.randint(1, 3)
    values = [first, *(b.pick_value_of_type(type) for _ in range(count - 1))]
    slot = b.temporary(f"alloca {type}, {b.number(count)}" if count > 1 and b.chance(0.6)
                       else f"alloca {array(count, type) if count > 1 else type}")
    addresses = [slot] + [b.temporary(f"getelementptr inbounds {type}, ptr {slot}, "
                                      f"{b.number(i, is_signed=True)}") for i in range(1, count)]
    for value, address in zip(values, addresses):
        store(b, value, address, b.machine.alignment(type))
    chosen = b.rng.randrange(count)
    address = emit_offset(b, slot, chosen * b.machine.size(type)) if chosen else slot
    load(b, type, address, values[chosen].value, b.machine.alignment(type))


def move_and_set(b: Builder) -> None:
    start, region = len(b.body.lines), b.region(40)
    name, data = random_bytes(b, 40)
    to, source, size = b.rng.randrange(20), b.rng.randrange(20), b.rng.randrange(20)
    copy(b, region.name, name, 40)
    copy(b, emit_offset(b, region.name, to), emit_offset(b, region.name, source), size, "memmove")
    region.data[:] = data
    region.data[to:to + size] = data[source:source + size]
    byte, size = b.pick_value_of_type(I8), b.rng.randrange(12)
    b.line(f"call void @llvm.memset(ptr {region.name}, {byte}, {length(b, size)}, i1 false)")
    region.data[:size] = bytes([byte.value]) * size
    finish(b, region, start)


def atomic(b: Builder) -> None:
    """Sizes that every target has an integer for."""
    type = b.rng.choice([I16, I32, *(f for f in b.floats if f.bits <= 32)])
    old, new, size = b.pick_value_of_type(type), b.pick_value_of_type(type), type.bits // 8
    start, region = len(b.body.lines), b.region(size, size)
    b.line(f"store atomic {old}, ptr {region.name} seq_cst, align {size}")
    b.define(type, f"atomicrmw xchg ptr {region.name}, {new} seq_cst", lambda x, _: x, old, new)
    b.define(type, f"load atomic {type}, ptr {region.name} acquire, align {size}", lambda x: x, new)
    region.write(0, *b.machine.encode(type, new.value))
    finish(b, region, start)


def byte_lane_vector(b: Builder) -> Value:
    """A vector whose lanes lie in memory as the elements of an array do."""
    def fits(lane: Type) -> bool:
        return lane.bits == 8 * b.machine.size(lane)

    def new_type() -> Type:
        lane = b.scalar_type()
        return b.vector_type(lane if fits(lane) else integer(8 << b.rng.randrange(5)))

    return b.pick(lambda type: type.lanes and fits(type.scalar), new_type)


def masked_layout(b: Builder, mask: Value, style: int) -> tuple[dict[int, int], int]:
    """The element that each active lane touches, and how many elements must exist."""
    active = [lane for lane, bit in enumerate(mask.value) if bit]
    slots = {0: active, 1: range(len(active)),
             2: [b.rng.randrange(mask.type.lanes) for _ in active]}[style]
    return dict(zip(active, slots)), max(slots, default=-1) + 1


def masked_address(b: Builder, type: Type, base: str, slots: dict[int, int], style: int) -> str:
    if style < 2:
        return f"ptr align 1 {base}"
    # An inactive lane points past the end.
    index_type = vector(type.lanes, integer(max(8, b.int_type().bits)))
    indices = b.create_input(
        index_type if b.platform.can_compile(index_type.text) else vector(type.lanes, I32),
        tuple(slots.get(lane, 40) for lane in range(type.lanes)))
    pointers = b.temporary(f"getelementptr {type.scalar}, ptr {base}, {indices}")
    return f"{vector(type.lanes, b.pointer)} align 1 {pointers}"


def masked_load(b: Builder) -> None:
    rest, style = byte_lane_vector(b), b.rng.randrange(3)
    type, size = rest.type, rest.type.scalar.bits // 8
    mask = b.pick_value_of_type(vector(type.lanes, I1))
    slots, count = masked_layout(b, mask, style)
    name, data = random_bytes(b, count * size)
    base = place_at_page_end(b, len(data))
    copy(b, base, name, len(data))
    address = masked_address(b, type, base, slots, style)
    b.define(type, f"call {type} @llvm.masked.{('load', 'expandload', 'gather')[style]}"
                   f"({address}, {mask}, {rest})",
             lambda _, old: tuple(b.machine.decode(type.scalar, data, slots[lane] * size)
                                  if lane in slots else old[lane] for lane in range(type.lanes)),
             mask, rest)


def masked_store(b: Builder) -> None:
    value, style = byte_lane_vector(b), b.rng.randrange(3)
    type, size = value.type, value.type.scalar.bits // 8
    mask = b.pick_value_of_type(vector(type.lanes, I1))
    slots, _ = masked_layout(b, mask, style)
    start, region = len(b.body.lines), b.region(type.lanes * size)
    address = masked_address(b, type, region.name, slots, style)
    b.line(f"call void @llvm.masked.{('store', 'compressstore', 'scatter')[style]}"
           f"({value}, {address}, {mask})")
    for lane, slot in slots.items():
        region.write(slot * size, *b.machine.encode(type.scalar, value.value[lane]))
    finish(b, region, start)


def lane_accesses(b: Builder) -> None:
    """A vector stored and loaded lane by lane, at times with a store in between that overlaps."""
    value = byte_lane_vector(b)
    type, lane, size = value.type, value.type.scalar, value.type.scalar.bits // 8
    intruder = b.pick_value_of_type(lane)
    start, region = len(b.body.lines), b.region(type.lanes * size)
    addresses = [b.temporary(f"getelementptr inbounds {lane}, ptr {region.name}, i32 {i}")
                 for i in range(type.lanes)]
    memory, loaded = list(value.value), []

    def interfere() -> None:
        if b.chance(0.25 / type.lanes):
            victim = b.rng.randrange(type.lanes)
            store(b, intruder, addresses[victim])
            memory[victim] = intruder.value

    for i, address in enumerate(addresses):
        interfere()
        taken = b.temporary(f"extractelement {value}, i32 {i}")
        b.line(f"store {lane} {taken}, ptr {address}, align 1")
        memory[i] = value.value[i]
    text = ""
    for i, address in enumerate(addresses):
        interfere()
        chain = b.temporary(text) if text else "poison"
        taken = b.temporary(f"load {lane}, ptr {address}, align 1")
        text = f"insertelement {type} {chain}, {lane} {taken}, i32 {i}"
        loaded.append(memory[i])
    region.write(0, *b.machine.encode(type, tuple(memory)))
    finish(b, region, start)
    b.define(type, text, lambda: tuple(loaded))


MEMORY: Steps = {store_and_reinterpret: 10, load_bytes: 4, access_page_end: 4, initializer: 5,
                 relocation: 1, stack_array: 4, move_and_set: 1, atomic: 1, masked_load: 4,
                 masked_store: 4, lane_accesses: 3}
