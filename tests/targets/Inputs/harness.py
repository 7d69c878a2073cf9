"""Runs snippets of IR on chosen operands, as they are or through a target.

A snippet reads %a, %b, %c and %d, may use the 256 bytes at %p, and defines %r. A value is the
integer that a bitcast of it gives.
"""

import random
import re
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

TIMEOUT = 120
SLOT = 256
RECORD = 7 * SLOT
WIDTHS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
FLOAT_CODES = {"half": "<e", "float": "<f", "double": "<d"}
NEAREST, UPWARD, DOWNWARD, TOWARD_ZERO = range(4)
INVALID, OVERFLOW, UNDERFLOW, INEXACT = 1, 2, 4, 8


def parse_shape(type):
    vector = re.fullmatch(r"<(\d+) x (\w+)>", type)
    return (int(vector[1]), vector[2]) if vector else (1, type)


def get_width(type):
    lanes, lane = parse_shape(type)
    return lanes * (WIDTHS.get(lane) or int(lane[1:]))


def replace_lane_type(type, lane):
    return f"<{parse_shape(type)[0]} x {lane}>" if type[0] == "<" else lane


def sample_value(type):
    """Integers near their limits or anywhere; floats that add and multiply exactly."""
    lanes, lane = parse_shape(type)
    w, bits = get_width(lane), 0
    for _ in range(lanes):
        if lane in FLOAT_CODES:
            number = random.choice([-1, 1]) * random.randint(1, 15) / 4
            value = int.from_bytes(struct.pack(FLOAT_CODES[lane], number), "little")
        else:
            value = random.choice([0, 1, -1, 1 << w - 1, (1 << w - 1) - 1, random.randrange(9),
                                   random.getrandbits(w), random.getrandbits(w)])
        bits = bits << w | value % (1 << w)
    return bits


@dataclass
class Case:
    result: str
    operands: list
    body: str
    reference: str = ""  # other IR with the same meaning, where llc cannot compile the body
    inputs: list = field(default_factory=list)  # pairs of a rounding mode and operands

    def __post_init__(self):
        self.inputs = self.inputs or [
            (NEAREST, [*map(sample_value, self.operands)]) for _ in range(48)]

    def function(self, name, body):
        lines = [f"%p = getelementptr i8, ptr %slots, i32 {5 * SLOT}"]
        for i, (type, letter) in enumerate(zip(self.operands, "abcd")):
            lines += [f"%at.{letter} = getelementptr i8, ptr %slots, i32 {(i + 1) * SLOT}",
                      f"%{letter} = load {type}, ptr %at.{letter}"]
        lines += [body, f"store {self.result} %r, ptr %slots", "ret void"]
        strict = "strictfp " if "constrained" in body else ""
        return f"define void @{name}(ptr %slots) {strict}{{\n" + "\n".join(lines) + "\n}\n"


def module(cases, original=False):
    text = "".join(case.function(f"f{i}", original and case.reference or case.body)
                   for i, case in enumerate(cases))
    names = ", ".join(f"ptr @f{i}" for i in range(len(cases)))
    return text + f"@cases = constant [{len(cases)} x ptr] [{names}]\n"


def call(*command, data=b""):
    done = subprocess.run(command, input=data, stdout=subprocess.PIPE, timeout=TIMEOUT)
    if done.returncode:
        sys.exit(f"{command[0]} ended with {done.returncode}")
    return done.stdout


def legalize(text, target):
    """`target` is lathe's arguments after -t, separated by spaces, or a list of them."""
    words = target.split() if isinstance(target, str) else target
    output = call("lathe", "apply", "-t", *words, "-", "-o", "-", data=text)
    call("lathe", "verify", "-t", *words, "-", data=output)
    return output


def records(cases):
    memory = bytes(range(SLOT))
    for i, case in enumerate(cases):
        for mode, operands in case.inputs:
            slots = b"".join(value.to_bytes(SLOT, "little") for value in [0, *operands])
            record = slots.ljust(5 * SLOT, b"\0") + memory + struct.pack("<II", i, mode)
            yield record.ljust(RECORD, b"\0")


def run(cases, target=None):
    """Yields the case, its input, the result, the bytes at %p and the exceptions raised."""
    triple = "i686-linux-gnu" if target and "scalar32" in target else "x86_64-linux-gnu"
    lowering = "verify" if target else "lower-matrix-intrinsics"
    code = call("opt", f"-mtriple={triple}", f"-passes={lowering}",
                data=module(cases, original=not target).encode())
    code = legalize(code, target) if target else code
    with tempfile.TemporaryDirectory() as directory:
        call("llc", "-O0", "-fast-isel=false", "-mcpu=nehalem", "-relocation-model=pic",
             "-filetype=obj", "-o", f"{directory}/cases.o", data=code)
        call("clang", f"--target={triple}", "--rtlib=compiler-rt", "--unwindlib=none",
             Path(__file__).with_name("driver.c"), f"{directory}/cases.o", "-lm",
             "-o", f"{directory}/a")
        output = call(f"{directory}/a", data=b"".join(records(cases)))
    at = 0
    for case in cases:
        for given in case.inputs:
            record, at = output[at:at + RECORD], at + RECORD
            result = int.from_bytes(record[:SLOT], "little") % (1 << get_width(case.result))
            yield case, given, result, record[5 * SLOT:6 * SLOT], record[6 * SLOT + 8]


def report(wrong):
    """Takes the case, its input and a complaint for each wrong result. Prints one for each case."""
    first = {}
    for case, (mode, operands), complaint in wrong:
        first.setdefault(case.body, f"mode {mode}, operands {[*map(hex, operands)]}: {complaint}")
    for body, text in first.items():
        print(body, text, "", sep="\n")
    if first:
        sys.exit(f"{len(first)} cases are wrong")


def compare(cases, targets):
    """Checks each target's output against what LLVM makes of the input."""
    expected = list(run(cases))
    report((case, given, f"{target} gives {got[2]:#x} for {result:#x}, or other bytes at %p")
           for target in targets
           for (case, given, result, memory, _), got in zip(expected, run(cases, target))
           if (result, memory) != got[2:4])
    print(f"{len(cases)} cases agree")


random.seed(1)
