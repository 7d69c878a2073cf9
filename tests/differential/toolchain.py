"""Legalizes, compiles and runs one module."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from known_llvm_bugs import BFLOATS, HALVES, WIDE_INTEGERS
from machines import Machine
from targets import Target

FILL = 0xA5  # what runtime.c puts in the output before the module runs
OUTPUT_ALIGNMENT = 64
# An arithmetic routine of the compiler's run time, in an object file's string table.
LIBRARY_ROUTINE = re.compile(rb"\0(__(?!powi)[a-z]+(?:[sdt]i|[hbsd]f)[234]?)(?=\0)")


class StepFailed(Exception):
    def __init__(self, step: str, detail: str = "", status: int | None = None,
                 errors: str = "") -> None:
        self.step, self.status, self.lines = step, status, errors.splitlines()
        super().__init__("\n    ".join([f"{step} {detail}", *(x[:300] for x in self.lines[:6])]))

    def is_refusal(self, reasons: str) -> bool:
        """Whether Lathe refused, each time for a reason that the pattern matches."""
        errors = [line for line in self.lines if "error:" in line]
        return (self.step, self.status) == ("lathe apply", 1) and bool(errors) and all(
            re.search(reasons, line) for line in errors)


def call(step: str, *command: str | Path, seconds: int = 120,
         directory: Path | None = None) -> bytes:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                              timeout=seconds, cwd=directory)
    except subprocess.TimeoutExpired:
        raise StepFailed(step, f"did not end within {seconds} s") from None
    if code := done.returncode:
        raise StepFailed(step, f"exited {code}" if code > 0 else f"got signal {-code}", code,
                         done.stderr.decode(errors="replace"))
    return done.stdout


def forbid_library_calls(code: Path, target: Target) -> None:
    """A module target's output needs no routine but those for the odd types that it keeps."""
    modes = (("hf", HALVES), ("bf", BFLOATS), ("ti", WIDE_INTEGERS), ("di", WIDE_INTEGERS))
    kept = [mode for mode, kind in modes if kind in target.leftovers]
    for name in map(bytes.decode, LIBRARY_ROUTINE.findall(code.read_bytes())):
        if not any(mode in name for mode in kept):
            raise StepFailed("lathe's output", f"calls {name}")


@dataclass(frozen=True)
class Toolchain:
    lathe: str
    scratch: Path

    def runtime(self, machine: Machine) -> Path:
        return self.scratch / f"{machine.triple}.o"

    def build_runtime(self, machine: Machine) -> None:
        bare = ["-ffreestanding", f"-mcpu={machine.cpu}"] if machine.emulator else []
        call("clang", "clang", f"--target={machine.triple}", "-O1", "-fno-pic", *bare, "-c",
             Path(__file__).parent / "Inputs/runtime.c", "-o", self.runtime(machine))

    def legalize(self, source: Path, target: Target) -> Path:
        result, spec = source.with_name("after.bc"), target.argument(source.parent)
        call("lathe apply", self.lathe, "apply", "-t", spec, source, "-o", result)
        if target.is_whole:
            call("lathe verify", self.lathe, "verify", "-t", spec, result)
        return result

    def compile(self, module: Path, machine: Machine, passes: str, level: int) -> Path:
        """Makes an object file, after opt's `passes` if there are any."""
        code = module.with_suffix(".o")
        if passes:
            source, module = module, module.with_suffix(".opt.bc")
            # The vectorizers would bring back the odd vectors that llc fails on.
            call("opt", "opt", f"-passes={passes}", "-vectorize-slp=false",
                 "-vectorize-loops=false", source, "-o", module)
        # PowerPC's fast instruction selector miscompiles plain scalar code.
        careful = ["-fast-isel=false"] if machine.emulator else []
        call("llc", "llc", f"-O{level}", f"-mcpu={machine.cpu}", *careful,
             "-relocation-model=static", "-filetype=obj", module, "-o", code)
        return code

    def link(self, machine: Machine, *objects: Path) -> Path:
        program = objects[0].with_suffix(".exe")
        if machine.emulator:
            call("link", "ld.lld", "-static", *objects, "-o", program)
        else:
            call("link", "clang", f"--target={machine.triple}", "-fuse-ld=lld", "-no-pie",
                 "--rtlib=compiler-rt", "--unwindlib=none", *objects, "-o", program, "-lm")
        return program

    def execute(self, code: Path, machine: Machine) -> bytes:
        program = self.link(machine, code, self.runtime(machine))
        return call("the program", *filter(None, [machine.emulator]), program, seconds=30)
