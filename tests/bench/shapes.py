"""Generated modules that stress one dimension each, and generated rules."""

from typing import Callable

V = "<4 x i32>"


def function(body: str, name: str = "f") -> str:
    return f"define {V} @{name}({V} %v0, {V} %b, i32 %x) {{\nentry:\n{body}}}\n"


def each(n: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) + "\n" for i in range(n))


def functions(n: int) -> str:
    body = f"%a = load {V}, ptr %p\n%s = mul {V} %a, %a\nstore {V} %s, ptr %p\nret void"
    return each(n, lambda i: f"define void @f{i}(ptr %p) {{\n{body}\n}}")


def instructions(n: int) -> str:
    return function(each(n, lambda i: f"%v{i + 1} = mul {V} %v{i}, %b") + f"ret {V} %v{n}\n")


def blocks(n: int) -> str:
    chain = each(n, lambda i: f"br label %b{i}\nb{i}:\n%v{i + 1} = mul {V} %v{i}, %b")
    return function(chain + f"ret {V} %v{n}\n")


def phi_inputs(n: int) -> str:
    cases = each(n, lambda i: f"i32 {i}, label %b{i}")
    arms = each(n, lambda i: f"b{i}:\n%a{i} = mul {V} %v0, %b\nbr label %end")
    inputs = "".join(f", [%a{i}, %b{i}]" for i in range(n))
    join = f"end:\n%r = phi {V} [%v0, %entry]{inputs}\nret {V} %r\n"
    return function(f"switch i32 %x, label %end [\n{cases}]\n{arms}{join}")


def insert_chains(n: int) -> str:
    def link(i: int) -> str:
        read = f"%e{i} = extractelement {V} %v{i}, i32 {i % 4}\n%s{i} = mul i32 %e{i}, %x\n"
        return read + f"%v{i + 1} = insertelement {V} %v{i}, i32 %s{i}, i32 {(i + 1) % 4}"

    return function(each(n, link) + f"ret {V} %v{n}\n")


def uses(n: int) -> str:
    def use(i: int) -> str:
        return f"%u{i} = mul {V} %s, splat (i32 {i + 2})\nstore volatile {V} %u{i}, ptr null"

    return function(f"%s = add {V} %v0, %b\n{each(n, use)}ret {V} %s\n")


def global_variables(n: int) -> str:
    return each(n, lambda i: f"@g{i} = global {{i8, i128}} {{i8 1, i128 {i}}}")


def signatures(n: int) -> str:
    def caller(i: int) -> str:
        call = f"%r = call {V} @f{(i + 1) % n}({V} %b, {V} %v0, i32 %x)\nret {V} %r\n"
        return function(call, f"f{i}")

    return each(n, caller)


SHAPES = {
    "functions in a module": functions,
    "instructions in a block": instructions,
    "blocks": blocks,
    "phi inputs": phi_inputs,
    "insert chains": insert_chains,
    "uses of one value": uses,
    "globals": global_variables,
    "changed signatures": signatures,
}


def idle_rules(n: int) -> str:
    """Combine rules on common opcodes, with constants that real code does not have."""
    roots = ["add", "and", "or", "xor", "sub"]
    inner = ["mul", "shl", "lshr", "xor", "add", "and", "or"]
    return each(
        n,
        lambda i: f"combine {roots[i % 5]} ({inner[i % 7]} %x, {1000003 + 7 * i}), %y => "
        f"{roots[i % 5]} %x, %y",
    )
