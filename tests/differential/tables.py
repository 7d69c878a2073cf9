"""A case that runs one operation in a loop over a table of operands."""

from typing import Any, Iterable, Sequence

from ir_types import Type, Undefined, byte_string, constant, format_value, integer, matches, ones
from known_llvm_bugs import Platform
from operation import Operand, Operation

JUNK = int.from_bytes(b"\xb6\xdb\x6d" * 100, "big")


def get_storage_type(type: Type) -> Type:
    """What an operand is loaded as. An odd integer is cut from one with junk above it."""
    if type.kind != "int" or type.bits in (8, 16, 32):
        return type
    return integer(-(-type.bits // 64) * 64 if type.bits > 32 else 32)


class Table:
    def __init__(self, platform: Platform, name: str, selector: str, operation: Operation,
                 rows: Iterable[Sequence[int]], last: int | None = None) -> None:
        """Undefined rows are dropped. With `last`, the last operand is that constant."""
        self.machine, self.name, self.selector = platform.machine, name, selector
        self.result = operation.result
        self.rows: list[Sequence[int]] = []
        self.expected: list[Any] = []
        evaluate = operation.evaluate
        if last is not None:
            rows = ((*row[:-1], last) for row in rows)
        for row in rows:
            try:
                self.expected.append(evaluate(*row))
            except Undefined:
                continue
            self.rows.append(row)
        operands = [Operand(type, f"%x{i}") for i, type in enumerate(operation.operands)]
        loaded = operands[:]
        if last is not None:
            type = loaded.pop().type
            operands[-1] = Operand(type, constant(type, last))
        self.title = operation.text(operands)
        self.is_runnable = bool(self.rows) and platform.can_compile(self.title)
        self.stride = self.machine.size(self.result)
        self.size = self.stride * len(self.rows)
        self.text = self.function(loaded)

    def column(self, index: int, type: Type) -> bytes:
        size, order = self.machine.store_size(get_storage_type(type)), self.machine.byte_order
        junk = JUNK << type.bits & ones(8 * size)
        return b"".join([(row[index] | junk).to_bytes(size, order) for row in self.rows])

    def function(self, loaded: list[Operand]) -> str:
        tables, body = [], []
        for index, (type, name) in enumerate(loaded):
            whole, table = get_storage_type(type), f"@{self.name}.{index}"
            tables.append(f"{table} = global {byte_string(self.column(index, type))}")
            body += [f"{name}.at = getelementptr [{whole.bits // 8} x i8], ptr {table}, i32 %row",
                     f"{name if whole is type else name + '.whole'} = "
                     f"load {whole}, ptr {name}.at, align 1"]
            if whole is not type:
                body.append(f"{name} = trunc {whole} {name}.whole to {type}")
        body += [f"%result = {self.title}",
                 f"%at = getelementptr [{self.stride} x i8], ptr %out, i32 %row",
                 f"store {self.result} %result, ptr %at, align 1",
                 "%next = add i32 %row, 1",
                 f"%more = icmp ult i32 %next, {len(self.rows)}",
                 "br i1 %more, label %loop, label %done"]
        return "\n".join([*tables, f"define void @{self.name}(ptr %out, ptr %edge) {{",
                          "entry:\n  br label %loop\nloop:",
                          "  %row = phi i32 [0, %entry], [%next, %loop]",
                          *("  " + line for line in body), "done:\n  ret void\n}"])

    def differences(self, output: bytes) -> dict[int, str]:
        type, starts = self.result, range(0, self.size, self.stride)
        if type.members:
            results = [self.machine.decode(type, output, start) for start in starts]
        else:
            size, mask = self.machine.store_size(type), ones(type.bits)
            order = self.machine.byte_order
            results = [int.from_bytes(output[at:at + size], order) & mask for at in starts]
        return {index: f"operands {format_value(self.rows[index])}: "
                       f"expected {format_value(expected)}, got {format_value(actual)}"
                for index, (expected, actual) in enumerate(zip(self.expected, results))
                if expected != actual and not matches(type, expected, actual)}

    def narrowed(self) -> "Table":
        return self
