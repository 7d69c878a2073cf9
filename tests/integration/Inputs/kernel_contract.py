"""Checks the output of scalarize-kernels against its input, as printed IR."""

import re
import sys
from pathlib import Path

VECTOR = r"<(\d+) x [^>]+>"
NAME = r"%[\w.]+"


def parse_functions(path):
    """Each function's header and instructions, without the numbers of metadata and attributes."""
    text = re.sub(r"([!#])\d+", r"\1", Path(path).read_text())
    found = re.finditer(r"^(define [^@]*@(\w+)[^\n]*)\n(.*?)^}", text, re.M | re.S)
    return {m[2]: (m[1], m[3].splitlines()) for m in found}


def is_edge(line):
    if cast := re.search(rf"bitcast {VECTOR} \S+ to {VECTOR}", line):
        return cast[1] != cast[2]
    edges = r"\b(alloca|load|store|bitcast|getelementptr [^,]*, ptr|call(?!.*@llvm\.))"
    return re.search(edges, line)


def find_violations(lines):
    for i, line in enumerate(lines):
        result = re.match(rf"  ({NAME}) = ", line)
        if not re.search(VECTOR, line):
            continue
        if moved := re.search(rf"(insert|extract)element {VECTOR} ([^,]+),.* i\d+ (\S+)$",
                              re.sub(r", !.*", "", line)):
            before = lines[i - 1]
            if not moved[4].isdigit():
                yield f"a run-time index: {line}"
            elif moved[1] == "insert" and moved[3][0] == "%" and f" {moved[3]} = ins" not in before:
                yield f"a broken insert chain: {line}"
            elif moved[1] == "extract" and not follows(lines, i, moved[3]):
                yield f"not directly after its vector: {line}"
            elif moved[1] == "insert" and sum(map(uses(result[1]), lines)) != 2:
                yield f"a chain that is not fresh: {line}"
        elif not is_edge(line):
            yield f"vector work: {line}"
        else:
            chains = {m[1] for m in map(re.compile(rf"  ({NAME}) = insertelement").match,
                                        run_before(lines, i, "insertelement")) if m}
            operands = re.findall(rf"{VECTOR} (?:noundef )?({NAME})", line)
            if any(name not in chains for _, name in operands):
                yield f"an operand that is not built directly before: {line}"


def uses(name):
    return lambda line: len(re.findall(re.escape(name) + r"(?![\w.])", line))


def run_before(lines, i, opcode):
    """The unbroken run of `opcode` instructions that ends before line i."""
    first = i
    while first and f"= {opcode} " in lines[first - 1]:
        first -= 1
    return lines[first:i]


def follows(lines, i, vector):
    """Whether only extracts lie between line i and the vector's definition or the entry."""
    start = i - len(run_before(lines, i, "extractelement"))
    if any(line.startswith(f"  {vector} = ") for line in lines):
        return lines[start - 1].startswith(f"  {vector} = ")
    return all("= alloca" in line or line.endswith(":") for line in lines[:start])


before, after = map(parse_functions, sys.argv[1:])
problems = []
for name, (header, lines) in before.items():
    if "spir_kernel" not in header and "kernel_arg_addr_space" not in header:
        problems += [f"{name} is no kernel, and changed"] * (after[name] != (header, lines))
    else:
        problems += [f"{name} has a new signature"] * (after[name][0] != header)
        problems += find_violations(after[name][1])
sys.exit("\n".join(problems) or None)
