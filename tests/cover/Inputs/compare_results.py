"""usage: compare_results.py DIRECTORY

Calls each generated test's function on constants, before and after Lathe, and has `opt` fold the
calls. LLVM's constant folder handles both byte orders. It ignores poison flags and picks values
for `freeze`, so test cases with either are skipped. So are those that access memory, and those
whose operands may be poison or out of range, where it may choose any result.
"""

import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

CALLS = 6
FEWEST_TESTS = 60
LEFT_OUT = re.compile(
    r"\b(ptr|nuw|nsw|exact|disjoint|nneg|samesign|freeze|undef|reassoc|nnan|ninf|nsz|arcp|contract"
    r"|afn|fast|strictfp|fmuladd|is\.constant|fp128|x86_fp80|ppc_fp128)\b|\[\d+ x"
    r"|\bvp\.|vector\.(insert|extract|splice)|^(?!.*insertvalue).*poison",
    re.MULTILINE,
)
FLOATS = ["0.0", "-0.0", "1.0", "-2.5", "3.0", "0.375", "96.0", "-17.0"]


def split_members(text):
    return [member.strip() for member in re.findall(r"(?:\{[^}]*\}|[^,])+", text)]


def generate_constant(kind, rng):
    if vector := re.fullmatch(r"<(\d+) x (.*)>", kind):
        lanes = (f"{vector[2]} {generate_constant(vector[2], rng)}" for _ in range(int(vector[1])))
        return f"<{', '.join(lanes)}>"
    if not kind.startswith("i"):
        return rng.choice(FLOATS)
    width = int(kind[1:])
    edges = [1, -1, 1 << (width - 1), rng.randrange(width), rng.randrange(width)]
    return str(rng.choice(edges + [rng.getrandbits(width)] * 3) % (1 << width))


def extract_scalars(kind, name, lines):
    """Takes the value apart; returns its scalars with their types."""
    if vector := re.fullmatch(r"<(\d+) x (.*)>", kind):
        parts = [(vector[2], f"extractelement {kind} {name}, i32 ")] * int(vector[1])
    elif kind.startswith("{"):
        parts = [(member, f"extractvalue {kind} {name}, ") for member in split_members(kind[1:-1])]
    else:
        return [f"{kind} {name}"]
    found = []
    for i, (part, take) in enumerate(parts):
        lines.append(f"  {name}.{i} = {take}{i}")
        found += extract_scalars(part, f"{name}.{i}", lines)
    return found


def generate_callers(result, parameters, rng):
    lines = ["declare void @see(...)"]
    for i in range(CALLS):
        arguments = ", ".join(f"{kind} {generate_constant(kind, rng)}" for kind in parameters)
        lines += [f"define void @call{i}() {{", f"  %r = call {result} @witness({arguments})"]
        seen = ", ".join(extract_scalars(result, "%r", lines))
        lines += [f"  call void (...) @see(i32 {i}, {seen})", "  ret void", "}"]
    return "\n".join(lines)


def run(command, text):
    return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, text=True).stdout


def fold_results(module):
    """For each call that is defined, its scalars."""
    passes = "cgscc(inline),function(sroa,sccp,instsimplify,simplifycfg,instsimplify)"
    folded = run(["opt", "-S", "-inline-threshold=1000000", f"-passes={passes}"], module)
    calls = re.findall(r"call void \(\.\.\.\) @see\(i32 (\d+), (.*)\)", folded)
    # A constant expression did not fold.
    return {number: [] if "(" in seen else seen.split(", ") for number, seen in calls}


def regroups_unevenly(module):
    """LLVM folds such a bitcast wrongly."""
    widths = re.findall(r"bitcast <\d+ x i(\d+)> .* to <\d+ x i(\d+)>", module)
    return any(int(a) % int(b) and int(b) % int(a) for a, b in widths)


def is_comparable(scalar):
    """A number: neither poison, a NaN, nor something that did not fold."""
    return not re.search(r"poison|undef|%|0x[7F]FF|0xH[7F][C-F]|0xR[7F]F[89A-F]", scalar)


def compare(path):
    """Returns how many scalars were compared."""
    text = path.read_text()
    before = text[text.index("target datalayout"):]
    command = re.search(r"^; RUN: (lathe apply .*) -S ", text, re.MULTILINE)
    result, parameters = re.search(r"define (.*) @witness\((.*?)\)", before).groups()
    if not command or result == "void" or "{" in parameters:
        return 0
    if LEFT_OUT.search(before) or regroups_unevenly(before):
        return 0
    after = run(shlex.split(command[1].replace("%S", str(path.parent))) + ["-S"], before)
    kinds = [parameter.rsplit(" ", 1)[0] for parameter in split_members(parameters)]
    calls = generate_callers(result, kinds, random.Random(before))
    old, new = fold_results(before + calls), fold_results(after + calls)
    count = 0
    for number, expected in old.items():
        if not any(map(is_comparable, expected)):
            continue
        for expected_value, actual in zip(expected, new[number]):
            if is_comparable(expected_value) and "%" not in actual:
                if actual != expected_value:
                    sys.exit(f"{path}: call {number} gave {actual}, "
                             f"not {expected_value}\n{calls}")
                count += 1
    return count


counts = [compare(path) for path in sorted(Path(sys.argv[1]).glob("*/*.ll"))]
tests = sum(count > 0 for count in counts)
print(f"{sum(counts)} results agree, in {tests} of {len(counts)} tests")
sys.exit(tests < FEWEST_TESTS)
