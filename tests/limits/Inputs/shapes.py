"""usage: shapes.py SHAPE ARGUMENT...    Prints a module that is extreme in one way."""

import sys


def repeated(type: str, opcode: str, count: str = "1") -> str:
    """`count` operations, each on the result of the one before."""
    body = "".join(f"  %x{i + 1} = {opcode} {type} %x{i}, %y\n" for i in range(int(count)))
    return (f"define void @f(ptr %p, ptr %q) {{\n  %x0 = load {type}, ptr %p\n"
            f"  %y = load {type}, ptr %q\n{body}  store {type} %x{count}, ptr %p\n  ret void\n}}")


def blocks(type: str, count: str) -> str:
    """A chain of blocks, each with a phi."""
    body = "".join(f"b{i + 1}:\n  %p{i} = phi {type} [%x{i}, %b{i}]\n"
                   f"  %x{i + 1} = xor {type} %p{i}, 5\n  br label %b{i + 2}\n"
                   for i in range(int(count)))
    return (f"define {type} @f({type} %x0) {{\nb0:\n  br label %b1\n{body}"
            f"b{int(count) + 1}:\n  ret {type} %x{count}\n}}")


def inserts(count: str) -> str:
    body = "".join(f"  %e{i} = extractelement <4 x i32> %w, i32 {i * 7 % 4}\n"
                   f"  %v{i + 1} = insertelement <4 x i32> %v{i}, i32 %e{i}, i32 {i % 3}\n"
                   for i in range(int(count)))
    return (f"define <4 x i32> @f(<4 x i32> %v0, <4 x i32> %w) {{\n{body}"
            f"  ret <4 x i32> %v{count}\n}}")


def nested(depth: str, members: str = "1") -> str:
    """A value of structs inside structs, with `members` at each level."""
    types = "".join(f"%t{i + 1} = type {{ {', '.join([f'%t{i}'] * int(members))} }}\n"
                    for i in range(int(depth)))
    return "%t0 = type { i24 }\n" + types + copied(f"%t{depth}")


def copied(type: str) -> str:
    return (f"define void @f(ptr %p, ptr %q) {{\n  %x = load {type}, ptr %p\n"
            f"  store {type} %x, ptr %q\n  ret void\n}}")


def constant(depth: str) -> str:
    """Constant expressions inside one another."""
    text = "xor (i128 add (i128 " * (int(depth) // 2) + "ptrtoint (ptr @f to i128)" + \
        ", i128 1), i128 3)" * (int(depth) // 2)
    return f"define void @f(ptr %p) {{\n  store i128 {text}, ptr %p\n  ret void\n}}"


def indexed(type: str, lane: str, count: str) -> str:
    """Inserts at a run-time index, which cost a select for each lane."""
    body = "".join(f"  %i{i} = load volatile i32, ptr %p\n"
                   f"  %x{i + 1} = insertelement {type} %x{i}, {lane} %y, i32 %i{i}\n"
                   for i in range(int(count)))
    return (f"define void @f(ptr %p, {lane} %y) {{\n  %x0 = load {type}, ptr %p\n{body}"
            f"  store {type} %x{count}, ptr %p\n  ret void\n}}")


def call(type: str, intrinsic: str, operands: str) -> str:
    arguments = ", ".join([f"{type} %x"] * int(operands))
    return (f"define void @f(ptr %p) {{\n  %x = load {type}, ptr %p\n"
            f"  %r = call {type} @llvm.{intrinsic}({arguments})\n"
            f"  store {type} %r, ptr %p\n  ret void\n}}")


def global_of(type: str, value: str) -> str:
    return f"@g = global {type} {value}"


def merged(type: str, count: str) -> str:
    """One phi with `count` predecessors."""
    indices = range(int(count))
    cases = " ".join(f"i32 {i}, label %b{i}" for i in indices)
    blocks = "".join(f"b{i}:\n  br label %join\n" for i in indices)
    inputs = ", ".join(f"[%{'xy'[i % 2]}, %b{i}]" for i in indices)
    return (f"define void @f(ptr %p, ptr %q, i32 %index) {{\n  %x = load {type}, ptr %p\n"
            f"  %y = load {type}, ptr %q\n  switch i32 %index, label %b0 [{cases}]\n{blocks}"
            f"join:\n  %z = phi {type} {inputs}\n  store {type} %z, ptr %p\n  ret void\n}}")


def declared(parameter: str, count: str = "1") -> str:
    return f"declare void @f({', '.join([parameter] * int(count))})"


def called(type: str, count: str) -> str:
    """`count` calls with the same argument."""
    return (f"declare void @g({type})\ndefine void @f(ptr %p) {{\n  %x = load {type}, ptr %p\n"
            + f"  call void @g({type} %x)\n" * int(count) + "  ret void\n}")


SHAPES = (repeated, blocks, inserts, nested, copied, constant, indexed, call, global_of, merged,
          declared, called)
print({shape.__name__: shape for shape in SHAPES}[sys.argv[1]](*sys.argv[2:]))
