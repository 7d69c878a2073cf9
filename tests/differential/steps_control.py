"""Steps that branch, loop and call."""

from typing import Any, Callable, Sequence

from builder import Body, Builder, Steps, Value
from float_reference import WIDE
from ir_types import (ANY_NAN, DOUBLE, I1, I32, I64, Type, Undefined, constant, infinity, integer,
                      may_signal, ones, require, scalars, vector)
from known_llvm_bugs import ODD_VECTORS
from samples import random_value
from steps_lanewise import LANEWISE
from steps_vector import VECTOR

PURE: Steps = LANEWISE | VECTOR
MAX_DEPTH = 3
TAIL_CALL_COUNT = 600_000  # frames of 16 bytes would overflow a stack of 8 MB


def inner_steps(b: Builder, count: int) -> None:
    """A loop's body is evaluated again, so it cannot hold branches, whose paths are fixed."""
    b.run(PURE | CONTROL if b.trace is None and b.depth < MAX_DEPTH else PURE, count)


def get_latest_value(b: Builder, type: Type) -> Value:
    latest = next((v for v in reversed(b.body.pool) if v.type is type), None)
    value = latest or b.pick_value_of_type(type)
    value.is_used = True
    return value


def join(b: Builder, labels: Sequence[str], taken: int, edges: Sequence[int]) -> None:
    """Writes the arms of a branch and the phis that merge them.

    An arm that has several edges from the branch starts with a phi that lists each.
    """
    origin, end, executes = b.body.block, b.create_name("join"), b.executes
    types = [value.type for value in b.body.pool[-b.rng.randint(1, 2):]]
    carried = b.body.pool[-1]
    incoming = []
    for index, label in enumerate(labels):
        b.start_block(label)
        b.executes = executes and index == taken
        with b.scope():
            if edges[index] > 1:
                entries = ", ".join([f"[{carried.name}, %{origin}]"] * edges[index])
                b.define(carried.type, f"phi {carried.type} {entries}", lambda x: x, carried)
            inner_steps(b, b.rng.randrange(2))
            values = [
                get_latest_value(b, type) if b.chance(0.6) else b.pick_value_of_type(type)
                for type in types]
        incoming.append((b.body.block, values))
        b.line(f"br label %{end}")
    b.executes = executes
    b.start_block(end)
    phis = []
    for column, type in enumerate(types):
        entries = ", ".join(
            f"[{'poison' if index != taken and b.chance(0.1) else values[column].name}, %{block}]"
            for index, (block, values) in enumerate(incoming))
        phis.append(b.define(type, f"phi {type} {entries}", lambda x: x,
                             incoming[taken][1][column], observe=False))
    for phi in phis:
        b.add_value(phi)


def branch(b: Builder) -> None:
    b.pick_any()
    condition, labels = b.pick_value_of_type(I1), [b.create_name("then"), b.create_name("else")]
    b.line(f"br {condition}, label %{labels[0]}, label %{labels[1]}")
    join(b, labels, 1 - condition.value, (1, 1))


def switch(b: Builder) -> None:
    """The cases differ from the value in one bit, so every part of it has to be compared."""
    value = b.pick(lambda type: type.kind == "int", b.int_type)
    labels = [b.create_name("case") for _ in range(b.rng.randint(2, 3))]
    numbers = [value.value ^ 1 << b.rng.randrange(value.type.bits) for _ in range(3)]
    numbers.insert(b.rng.randrange(4), value.value if b.chance(0.7) else numbers[0])
    arms = {number: b.rng.randrange(len(labels)) for number in numbers}
    used = sorted({0, *arms.values()})
    cases = " ".join(f"{value.type} {constant(value.type, number)}, label %{labels[arm]}"
                     for number, arm in arms.items())
    b.line(f"switch {value}, label %{labels[0]} [{cases}]")
    join(b, [labels[arm] for arm in used], used.index(arms.get(value.value, 0)),
         [[0, *arms.values()].count(arm) for arm in used])


def repeat(phis: Sequence[Value], nexts: Sequence[Value], trace: Sequence[Value]) -> bool:
    """Evaluates one more iteration, or changes nothing if that is undefined."""
    saved = [(value, value.value) for value in (*phis, *trace)]
    try:
        for phi, carried in zip(phis, [value.value for value in nexts]):
            phi.value = carried
        for value in trace:
            assert value.evaluate
            value.value = value.evaluate(*(operand.value for operand in value.operands))
    except Undefined:
        for value, old in saved:
            value.value = old
        return False
    return True


def loop(b: Builder) -> None:
    """Runs as many times as stays defined. The last iteration's values are the ones checked."""
    starts = [b.pick_any()]
    second = b.pick_value_of_type(starts[0].type) if b.chance(0.5) else b.pick_any()
    starts += [second] * b.chance(0.5)
    origin, lines = b.body.block, b.body.lines
    head, end = b.create_name("loop"), b.create_name("exit")
    b.line(f"br label %{head}")
    b.start_block(head)
    first_line = len(lines)
    phis = [b.define(start.type, f"phi {start.type} [{start.name}, %{origin}]", lambda x: x, start,
                     observe=False) for start in starts]
    counter_type = b.int_type()
    count, next_count = b.create_name("%count"), b.create_name("%next")
    b.line(f"{count} = phi {counter_type} [0, %{origin}], [{next_count}, %{head}]")
    b.pop_source()
    trace: list[Value] = []
    b.trace = trace
    for phi in phis:
        b.add_value(phi)
    inner_steps(b, b.rng.randint(1, 3))
    nexts = [get_latest_value(b, phi.type) for phi in phis]
    if len(phis) == 2 and phis[0].type is phis[1].type:
        nexts[1] = phis[0]  # Phis read each other's old values.
    b.trace = None
    for index, value in enumerate(nexts):
        lines[first_line + index] += f", [{value.name}, %{head}]"
        value.is_used = False
    trips, limit = 1, min(b.rng.randint(2, 5), ones(counter_type.bits))
    while trips < limit and repeat(phis, nexts, trace):
        trips += 1
    b.line(f"{next_count} = add nuw {counter_type} {count}, 1")
    more = b.temporary(f"icmp ult {counter_type} {next_count}, {constant(counter_type, trips)}")
    b.line(f"br i1 {more}, label %{head}, label %{end}")
    b.start_block(end)


def survives_return(b: Builder, type: Type, value: Any) -> bool:
    """x86 returns floats on the x87 stack, which quiets a signaling NaN. x86-64 does so only when a
    result has several. A vector is safe unless an odd one reaches the code generator."""
    is_safe_vector = type.lanes not in (0, 3) and ODD_VECTORS not in b.platform.leftovers
    return is_safe_vector or b.machine.pointer_bits == 64 and not type.members or not any(
        leaf in WIDE and bits != ANY_NAN and may_signal(leaf, bits)
        for leaf, bits in scalars(type, value))


def write_callee(b: Builder, receive: Callable[[], None]) -> tuple[Value, list[str]]:
    """Returns the result and the lines of a function whose arguments `receive` offers."""
    caller, b.body = b.body, Body()
    with b.scope():
        receive()
        inner_steps(b, b.rng.randrange(3))
        result = b.pick_any()
        if not survives_return(b, result.type, result.value):
            result = b.pick_value_of_type(I64)
        result.is_used = True
    callee, b.body = b.body, caller
    b.shares_output |= callee.uses_output
    return result, ["entry:", *[f"  %out = load ptr, ptr @{b.name}.out"] * callee.uses_output,
                    *callee.lines]


def parameter(b: Builder, index: int, argument: Value) -> Value:
    argument.is_used = True
    return Value(argument.type, f"%p{index}", argument.value,
                 f"parameter {index} of a call, {argument}", position=b.counter)


def extension(b: Builder, type: Type) -> str:
    return b.rng.choice(("", "", "noundef ", "zeroext ", "signext ")) if type.kind == "int" else ""


def add_function(b: Builder, header: str, lines: Sequence[str]) -> None:
    # Nothing throws, so the personality routine is never called.
    if any("landingpad" in line for line in lines):
        header += " personality ptr @run"
    b.definitions.append("\n".join([f"define {header} {{", *lines, "}"]))


def call(b: Builder) -> None:
    """Direct, indirect, through an alias, through a musttail forwarder, or by invoke."""
    count = b.rng.choice((0, 1, 1, 2, 2, 3, 7))
    arguments = [
        b.pick_any() if count < 7 else b.pick_value_of_type(b.scalar_type()) for _ in range(count)]
    # PowerPC's code generator leaves no room for an array of i1 that goes on the stack.
    require(not (b.machine.emulator and any("x i1]" in value.type.text for value in arguments)))
    attributes = [extension(b, argument.type) for argument in arguments]
    parameters = [parameter(b, index, argument) for index, argument in enumerate(arguments)]

    def receive() -> None:
        for value in parameters:
            b.add_value(value)

    def listed(values: Sequence[Value]) -> str:
        return ", ".join(f"{v.type} {word}{v.name}" for v, word in zip(values, attributes))

    result, lines = write_callee(b, receive)
    name, route = b.symbol("f"), b.rng.choice(("direct", "direct", "pointer", "alias", "musttail"))
    # PowerPC's fastcc corrupts the stack when there are many arguments.
    convention = "fastcc " * (b.chance(0.3) and not b.machine.emulator)
    returns = convention + extension(b, result.type) + result.type.text
    add_function(b, f"{b.rng.choice(('', 'internal '))}{returns} {name}({listed(parameters)})",
                 [*lines, f"  ret {result}"])
    other = b.symbol(route)
    if route == "pointer":
        b.definitions.append(f"{other} = internal global ptr {name}")
        name = b.temporary(f"load ptr, ptr {other}")
    elif route == "alias":
        types = ", ".join(value.type.text for value in parameters)
        b.definitions.append(f"{other} = alias {result.type} ({types}), ptr {name}")
        name = other
    elif route == "musttail" and can_tail_call(b, result.type, count):
        add_function(b, f"internal {returns} {other}({listed(parameters)})",
                     [f"  %r = musttail call {returns} {name}({listed(parameters)})",
                      f"  ret {result.type} %r"])
        name = other
    text = f"{returns} {name}({listed(arguments)})"
    if b.chance(0.85):
        b.define(result.type, f"call {text}", lambda *_: result.value, *arguments)
        return
    normal, unwind = b.create_name("normal"), b.create_name("unwind")
    value = b.define(result.type, f"invoke {text} to label %{normal} unwind label %{unwind}",
                     lambda *_: result.value, *arguments, observe=False)
    b.start_block(unwind)
    b.temporary("landingpad {ptr, i32} cleanup")
    b.line("unreachable")
    b.start_block(normal)
    b.add_value(value)


def can_tail_call(b: Builder, result: Type, count: int) -> bool:
    """Code generators give up on musttail with a result in memory, and PowerPC's on most."""
    return not b.machine.emulator and count < 3 and not result.members and \
        result.bits <= 2 * b.machine.pointer_bits


def return_signaling_nans(b: Builder) -> None:
    """A vector of signaling NaNs keeps its payloads as an argument and as a result."""
    lane = b.rng.choice(WIDE)
    type = vector(b.rng.choice((1, 2, 4, 5, 8)), lane)
    lanes = tuple(infinity(lane) | b.rng.randint(1, ones(lane.precision - 2)) for _ in type.members)
    require(survives_return(b, type, lanes))
    argument, name = b.opaque(type, lanes), b.symbol("f")
    add_function(b, f"{type} {name}({type} %x) noinline", [f"  ret {type} %x"])
    b.define(type, f"call {type} {name}({argument})", lambda x: x, argument)


def recurse_in_tail_position(b: Builder) -> None:
    """Two functions call each other more often than the stack has room for frames."""
    require(not b.machine.emulator)
    value = b.pick_value_of_type(integer(b.rng.randint(1, 2 * b.machine.pointer_bits)))
    type, (first, second, last) = value.type, (b.symbol("f") for _ in range(3))
    convention, marker = b.rng.choice((("tailcc", "tail"), ("ccc", "musttail")))
    returns, parameters = f"{convention} {type}", f"(i32 %count, {type} %x) noinline"
    add_function(b, f"internal {returns} {last}{parameters}", [f"  ret {type} %x"])
    # One `ret` each: `llc -O0` does not eliminate a call whose `ret` the optimizer has merged.
    for name, other in ((first, second), (second, first)):
        add_function(b, f"internal {returns} {name}{parameters}", [
            "  %is_last = icmp eq i32 %count, 0", "  %fewer = sub i32 %count, 1",
            f"  %callee = select i1 %is_last, ptr {last}, ptr {other}",
            f"  %r = {marker} call {returns} %callee(i32 %fewer, {type} %x)", f"  ret {type} %r"])
    b.define(type, f"call {returns} {first}(i32 {TAIL_CALL_COUNT}, {value})", lambda x: x, value)


def call_through_memory(b: Builder) -> None:
    """A byval argument, which the callee overwrites in its own copy, and an sret result."""
    require(not b.machine.emulator)  # PowerPC's code generator miscopies some byval arguments.
    argument = b.pick_any()
    type = argument.type
    require(b.machine.size(type))
    slot = b.temporary(f"alloca {type}")
    b.line(f"store {argument}, ptr {slot}")

    def receive() -> None:
        b.define(type, f"load {type}, ptr %in, align 1", lambda: argument.value)
        b.line(f"store {b.literal(type, random_value(b.rng, type))}, ptr %in, align 1")

    result, lines = write_callee(b, receive)
    name, alignment = b.symbol("f"), b.rng.choice(("", f"align {b.machine.alignment(type)} "))
    signature = f"(ptr sret({result.type}) @R, ptr byval({type}) {alignment}@A)"
    add_function(b, f"void {name}" + signature.replace("@R", "%result").replace("@A", "%in"),
                 [*lines, f"  store {result}, ptr %result", "  ret void"])
    returned = b.temporary(f"alloca {result.type}")
    b.line(f"call void {name}" + signature.replace("@R", returned).replace("@A", slot))
    b.define(result.type, f"load {result.type}, ptr {returned}", lambda: result.value)
    b.define(type, f"load {type}, ptr {slot}", lambda x: x, argument)


def variadic_call(b: Builder) -> None:
    """An odd fixed argument, then the variadic types that every machine's va_arg can read."""
    require(not b.machine.emulator)
    fixed = b.pick(lambda type: type.kind == "int", b.int_type)
    rest = [
        b.pick_value_of_type(b.rng.choice((I32, I64, I64, DOUBLE)))
        for _ in range(b.rng.randint(1, 3))]
    first = parameter(b, 0, fixed)

    def read(value: Value) -> None:
        b.define(value.type, f"va_arg ptr %list, {value.type}", lambda: value.value)

    def receive() -> None:
        b.add_value(first)
        b.line("%list = alloca [4 x ptr], align 16")
        b.line("call void @llvm.va_start(ptr %list)")
        for value in rest:
            read(value)
        b.line("call void @llvm.va_end(ptr %list)")

    result, lines = write_callee(b, receive)
    name = b.symbol("f")
    add_function(b, f"internal {result.type} {name}({first}, ...)", [*lines, f"  ret {result}"])
    b.define(result.type, f"call {result.type} ({fixed.type}, ...) {name}"
                          f"({', '.join(map(str, (fixed, *rest)))})",
             lambda *_: result.value, fixed, *rest)


CONTROL: Steps = {branch: 6, switch: 4, loop: 8, call: 12, call_through_memory: 3, variadic_call: 1,
                  return_signaling_nans: 2, recurse_in_tail_position: 1}
