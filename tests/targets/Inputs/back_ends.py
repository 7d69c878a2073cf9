"""Compiles every operation, at several types, through a target and then its back end."""

import sys

from harness import call
from operations import operations

target, triple, level, *types = sys.argv[1:]
convention = "spir_func" if target == "spirv" else ""
for type in types:
    text = f'target triple = "{triple}"\n'
    for i, (name, case) in enumerate(operations(type)):
        # The BPF back end has no floats.
        if target == "bpf" and name.endswith("tofp"):
            continue
        given = [f"{t} %{x}" for t, x in zip(case.operands, "abcd")] + ["ptr %p"]
        text += (f"define {convention} {case.result} @f{i}({', '.join(given)}) {{\n"
                 f"{case.body}\nret {case.result} %r\n}}\n")
    legal = call("lathe", "apply", "-t", target, "-", "-o", "-", data=text.encode())
    code = call("llc", level, "-filetype=obj", data=legal)
    if target == "spirv":
        call("spirv-val", "-", data=code)
