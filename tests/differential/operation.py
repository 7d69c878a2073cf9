"""A lane-wise operation: its text and its meaning on scalars."""

from dataclasses import dataclass
from typing import Any, Callable, NamedTuple, Sequence

from ir_types import Type, struct, vector


class Operand(NamedTuple):
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


@dataclass(frozen=True)
class Operation:
    template: str  # {r} is the result type; {0} is a typed operand and {0.name} a bare one
    result: Type  # a scalar, or a struct of scalars
    operands: tuple[Type, ...]
    evaluate: Callable[..., Any]  # raises Undefined
    samples: tuple[tuple[int, ...], ...] = ()  # operands to use where random ones are undefined

    def result_type(self, lanes: int) -> Type:
        if self.result.members:
            return struct(*(vector(lanes, member) for member in self.result.members))
        return vector(lanes, self.result)

    def text(self, operands: Sequence[Operand]) -> str:
        return self.template.format(*operands, r=self.result_type(operands[0].type.lanes))

    def evaluate_lanes(self, *operands: tuple[int, ...]) -> tuple[Any, ...]:
        lanes = tuple(map(self.evaluate, *operands))
        return tuple(zip(*lanes)) if self.result.members else lanes


def binary(opcode: str, type: Type, evaluate: Callable[..., int],
           result: Type | None = None) -> Operation:
    return Operation(opcode + " {0}, {1.name}", result or type, (type, type), evaluate)


def cast(opcode: str, source: Type, result: Type, evaluate: Callable[..., int]) -> Operation:
    return Operation(opcode + " {0} to {r}", result, (source,), evaluate)


def intrinsic(name: str, result: Type, operands: tuple[Type, ...], evaluate: Callable[..., Any],
              immediate: str = "", samples: tuple[tuple[int, ...], ...] = ()) -> Operation:
    """LLVM's parser declares an intrinsic and completes its name."""
    arguments = [f"{{{i}}}" for i in range(len(operands))] + ([immediate] if immediate else [])
    template = f"call {{r}} @llvm.{name}({', '.join(arguments)})"
    return Operation(template, result, operands, evaluate, samples)
