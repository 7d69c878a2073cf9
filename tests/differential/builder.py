"""Builds one random program and evaluates it as it grows.

Every value is known when its instruction is written. An instruction that would be undefined on
those values raises Undefined and is not written, so a flag appears only where it is true.

A program stores values in its output, each between guard bytes, and is checked against them.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, Callable, Iterator

from ir_types import (FLOATS, Type, Undefined, array, constant, format_value, integer, matches,
                      pointer, require, struct, vector)
from known_llvm_bugs import Platform
from machines import Machine, round_up
from operation import Operand
from samples import random_value
from toolchain import FILL

GUARD = 8
GUARD_BYTES = bytes([FILL]) * GUARD


@dataclass(eq=False)
class Value:
    type: Type
    name: str
    value: Any
    source: str = ""  # the instructions that made it
    operands: tuple["Value", ...] = ()
    evaluate: Callable[..., Any] | None = None
    position: int = 0  # in the order of execution
    is_used: bool = False
    is_observed: bool = False

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def operand(self) -> Operand:
        return Operand(self.type, self.name)


@dataclass
class Observation:
    offset: int
    value: Value

    def difference(self, machine: Machine, output: bytes) -> str:
        value = self.value
        actual = machine.decode(value.type, output, self.offset)
        if not matches(value.type, value.value, actual):
            return "\n    ".join([
                value.source, *(f"{v.name} = {format_value(v.value)}"
                                for v in value.operands if v.name.startswith("%")),
                f"expected {format_value(value.value)}", f"got      {format_value(actual)}"])
        if not are_guards_intact(output, self.offset, machine.store_size(value.type)):
            return f"store {value} writes outside its bytes"
        return ""


@dataclass
class Region:
    """Part of the output that the program uses as memory. `mask` has the bits that are defined."""

    offset: int
    name: str
    data: bytearray
    mask: bytearray
    source: str = ""

    def write(self, at: int, data: bytes, mask: bytes) -> None:
        self.data[at:at + len(data)], self.mask[at:at + len(data)] = data, mask

    def difference(self, machine: Machine, output: bytes) -> str:
        actual = output[self.offset:self.offset + len(self.data)]
        if any((a ^ b) & mask for a, b, mask in zip(self.data, actual, self.mask)):
            return (f"{self.source}\n    expected bytes {self.data.hex()}\n"
                    f"    got            {actual.hex()}\n    defined bits   {self.mask.hex()}")
        if not are_guards_intact(output, self.offset, len(self.data)):
            return f"{self.source}\n    writes outside its bytes"
        return ""


def are_guards_intact(output: bytes, offset: int, size: int) -> bool:
    return output[offset - GUARD:offset] == output[offset + size:][:GUARD] == GUARD_BYTES


@dataclass
class Body:
    """A function being written."""

    pool: list[Value] = field(default_factory=list)  # the values that dominate the next line
    lines: list[str] = field(default_factory=list)
    block: str = "entry"
    described: int = 0  # lines before this one are already in some value's source
    uses_output: bool = False


class Builder:
    def __init__(self, name: str, seed: int, platform: Platform, observe_all: bool) -> None:
        self.name, self.platform, self.observe_all = name, platform, observe_all
        self.machine = machine = platform.machine
        self.has_library = not machine.emulator
        self.floats = [type for type in FLOATS if platform.can_compile(type.text)]
        self.rng = Random(seed)
        # Observing draws from its own generator, so observing more changes nothing else.
        self.observer = Random(seed + 1)
        self.pointer = pointer(machine.pointer_bits)
        self.body = Body()
        self.definitions: list[str] = []
        self.checks: list[tuple[int, Observation | Region]] = []
        self.size = GUARD
        self.counter = 0
        self.shares_output = False  # whether a callee stores to the output
        self.depth = 0  # of nested loops, branches and calls
        self.executes = True  # False in an arm that is not taken
        self.trace: list[Value] | None = None  # in a loop: what to evaluate again

    # Random types

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def int_type(self) -> Type:
        rng = self.rng
        return integer(rng.choice((
            rng.choice((1, 8, 16, 32, 64)), rng.choice((8, 16, 32, 64)), rng.randint(1, 33),
            rng.choice((1, 4, 24, 33, 48, 63, 65, 96, 127, 128, 129)),
            rng.randint(1, rng.choice((64, 130, 300))))))

    def float_type(self) -> Type:
        return self.rng.choice(self.floats)

    def scalar_type(self) -> Type:
        draw = self.rng.random()
        return self.int_type() if draw < 0.66 else self.float_type() if draw < 0.94 else \
            self.pointer

    def lane_count(self, lane: Type) -> int:
        """Mostly few, and fewer of a wide type: the time goes into compiling each lane's parts."""
        if self.chance(0.02):
            return self.rng.randint(1, 33)
        count = self.rng.choice((1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, self.rng.randint(8, 17)))
        return min(count, max(2, 400 // lane.bits))

    def vector_type(self, lane: Type | None = None) -> Type:
        lane = lane or self.scalar_type()
        type = vector(self.lane_count(lane), lane)
        return type if self.platform.can_compile(type.text) else vector(4, lane)

    def pick_scalar_or_vector(self, lane: Type) -> Type:
        return self.vector_type(lane) if self.chance(0.5) else lane

    def aggregate_type(self, depth: int = 0) -> Type:
        count = self.rng.choice((0, 1, 2, 2, 2, 3, 3))
        if self.chance(0.35):
            return array(count, self.pick_any_type(depth + 1))
        return struct(*(self.pick_any_type(depth + 1) for _ in range(count)),
                      packed=self.chance(0.2))

    def pick_any_type(self, depth: int = 0) -> Type:
        if depth < 3 and self.chance(0.2):
            return self.aggregate_type(depth)
        return self.scalar_type() if self.chance(0.7 if depth else 0.45) else self.vector_type()

    # Text

    def create_name(self, prefix: str) -> str:
        self.counter += 1
        return f"{prefix}{self.counter}"

    def symbol(self, kind: str) -> str:
        return self.create_name(f"@{self.name}.{kind}")

    def line(self, text: str) -> None:
        self.body.lines.append("  " + text)

    def temporary(self, text: str) -> str:
        """Writes an instruction whose result is never observed or reused, so it may be poison."""
        name = self.create_name("%t")
        self.line(f"{name} = {text}")
        return name

    def start_block(self, label: str) -> None:
        self.body.lines.append(f"{label}:")
        self.body.block, self.body.described = label, len(self.body.lines)

    def pop_source(self) -> str:
        """The instructions written since the last value, for a failure's message."""
        body = self.body
        lines, body.described = body.lines[body.described:], len(body.lines)
        return "\n  ".join(lines).strip()

    def add_global(self, type: Type, value: Any) -> str:
        name = self.symbol("g")
        self.definitions.append(f"{name} = global {type} {constant(type, value)}")
        return name

    # Values

    def define(self, type: Type, text: str, evaluate: Callable[..., Any], *operands: Value,
               observe: bool = True) -> Value:
        """Writes an instruction. Without `observe`, the caller must pass the value to `offer`."""
        result = evaluate(*[operand.value for operand in operands])
        name = self.create_name("%v")
        self.line(f"{name} = {text}")
        value = Value(type, name, result, self.pop_source(), operands, evaluate, self.counter)
        for operand in operands:
            operand.is_used = True
        if self.trace is not None:
            self.trace.append(value)
        if observe:
            self.add_value(value)
        return value

    def add_value(self, value: Value) -> None:
        """Makes a value available. Most go unobserved, which leaves some parts undemanded."""
        self.body.pool.append(value)
        if self.observer.random() < 0.15 or self.observe_all:
            self.observe(value)

    def literal(self, type: Type, value: Any) -> Value:
        return Value(type, constant(type, value), value)

    def require_compilable(self, instruction: str) -> None:
        require(self.platform.can_compile(instruction))

    def opaque(self, type: Type, value: Any) -> Value:
        """The value, from a global so that nothing can fold it.

        An odd integer is often cut from a wider one, which leaves junk above it once promoted.
        """
        bits = type.scalar.bits
        if type.scalar.kind != "int" or bits in (8, 16, 32, 64) or self.chance(0.6):
            return self.load_global(type, value)
        wide = vector(type.lanes, integer(1 << max(3, bits.bit_length()) if bits < 64
                                          else round_up(bits + 1, 64)))
        lanes = tuple(lane | self.rng.getrandbits(wide.scalar.bits - bits) << bits
                      for lane in (value if type.lanes else (value,)))
        whole = self.load_global(wide, lanes if type.lanes else lanes[0])
        return self.define(type, f"trunc {whole} to {type}", lambda _: value, whole)

    def load_global(self, type: Type, value: Any) -> Value:
        result = self.define(type, f"load {type}, ptr {self.add_global(type, value)}",
                             lambda: value)
        result.source += f"  ; initializer {constant(type, value)}"
        return result

    def create_input(self, type: Type, value: Any) -> Value:
        return self.literal(type, value) if self.chance(0.3) else self.opaque(type, value)

    def find_value(self, accept: Callable[[Type], object],
                   probability: float = 0.8) -> Value | None:
        found = [value for value in self.body.pool if accept(value.type)]
        if not found or not self.chance(probability):
            return None
        return found[-1] if self.chance(0.5) else self.rng.choice(found)

    def pick_value_of_type(self, type: Type) -> Value:
        return (self.find_value(lambda other: other is type, 0.5)
                or self.create_input(type, random_value(self.rng, type)))

    def pick(self, accept: Callable[[Type], object], new_type: Callable[[], Type]) -> Value:
        value = self.find_value(accept)
        if value:
            return value
        type = new_type()
        return self.opaque(type, random_value(self.rng, type))

    def pick_any(self) -> Value:
        return self.pick(lambda type: True, self.pick_any_type)

    def pick_vector(self) -> Value:
        return self.pick(lambda type: type.lanes, self.vector_type)

    def pick_kind(self, kind: str) -> Value:
        """A scalar or a vector of integers or of floats."""
        lane = self.int_type if kind == "int" else self.float_type
        return self.pick(lambda type: type.scalar.kind == kind,
                         lambda: self.pick_scalar_or_vector(lane()))

    def number(self, value: int, is_signed: bool = False) -> Value:
        """An index or a count, in a random integer type that holds it."""
        bits = max(self.int_type().bits, value.bit_length() + is_signed)
        return self.create_input(integer(bits), value % (1 << bits))

    # Output

    def reserve(self, size: int, alignment: int) -> tuple[int, str]:
        offset, self.body.uses_output = round_up(self.size, alignment), True
        self.size = offset + size + GUARD
        self.line(f"%at{offset} = getelementptr i8, ptr %out, i32 {offset}")
        return offset, f"%at{offset}"

    def observe(self, value: Value) -> None:
        if value.is_observed or not self.executes:
            return
        value.is_observed, alignment = True, 1 << self.observer.randrange(6)
        offset, address = self.reserve(self.machine.store_size(value.type), alignment)
        self.line(f"store {value}, ptr {address}, align {alignment}")
        self.pop_source()
        self.checks.append((value.position, Observation(offset, value)))

    def region(self, size: int, alignment: int = 1) -> Region:
        offset, name = self.reserve(size, alignment)
        region = Region(offset, name, bytearray([FILL]) * size, bytearray(b"\xff") * size)
        self.checks.append((self.counter, region))
        return region

    # Structure

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Values made inside end with it; those that nothing used are observed."""
        pool, start = self.body.pool, len(self.body.pool)
        self.depth += 1
        yield
        self.depth -= 1
        for value in pool[start:]:
            if not value.is_used:
                self.observe(value)
        del pool[start:]

    def run(self, steps: "Steps", count: int) -> None:
        """Takes `count` random steps. One that gives up leaves only well-defined code behind."""
        for step in self.rng.choices(list(steps), list(steps.values()), k=count):
            try:
                step(self)
            except Undefined:
                continue


# What a program may do next, with its weight.
Steps = dict[Callable[[Builder], object], int]
