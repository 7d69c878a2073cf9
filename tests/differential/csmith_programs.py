#!/usr/bin/env python3
"""Puts Csmith programs through every target, and runs the output of one target in rotation."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import (Report, format_repro_command, list_targets, make_parser, parse_positive,
                     run_jobs)
from machines import Machine
from targets import Target
from toolchain import StepFailed, Toolchain, call, forbid_library_calls
from validity import legalize_checked

LEVELS = ("-O1", "-O2", "-O0", "-O3")
SECONDS = 2  # Csmith does not promise that a program ends


def emit_ir(source: Path, machine: Machine, level: str) -> Path:
    module = source.with_name(f"{machine.triple}.bc")
    call("clang", "clang", f"--target={machine.triple}", f"-march={machine.cpu}", level, "-w",
         "-I/usr/include/csmith", "-fno-pic", "-fno-finite-loops", "-emit-llvm", "-c", source,
         "-o", module)
    return module


def capture_output(tools: Toolchain, module: Path, target: Target, legalized: bool) -> bytes:
    machine = target.platform(False).machine
    code = tools.compile(module, machine, "", 0)
    if legalized and target.is_whole:
        forbid_library_calls(code, target)
    seconds = SECONDS * (30 if legalized else 1)
    return call("the program", tools.link(machine, code), seconds=seconds)


def compare(tools: Toolchain, before: Path, after: Path, target: Target) -> bool:
    """False if the original does not end."""
    try:
        expected = capture_output(tools, before, target, legalized=False)
    except StepFailed as failure:
        if failure.step == "the program" and failure.status is None:
            return False
        raise
    actual = capture_output(tools, after, target, legalized=True)
    if actual != expected:
        raise StepFailed("the program", f"printed {actual!r}, not {expected!r}")
    return True


def run_seed(seed: int, options: argparse.Namespace) -> Report:
    tools = Toolchain(options.lathe, options.scratch)
    targets, report = list_targets(options), Report()
    modules: dict[Machine, Path] = {}
    with tempfile.TemporaryDirectory(dir=options.scratch) as directory:
        source = Path(directory, "program.c")
        call("csmith", "csmith", "--seed", str(seed), "--max-funcs", "4", "-o", source,
             directory=source.parent)
        for index, target in enumerate(targets):
            machine = target.platform(False).machine
            if machine not in modules:
                modules[machine] = emit_ir(source, machine, LEVELS[seed % 7 % len(LEVELS)])
            report.cases += 1
            try:
                after = legalize_checked(options, modules[machine], target)
                if not after:
                    report.refused += 1
                elif options.run_all or index == seed % len(targets):
                    report.endless += not compare(tools, modules[machine], after, target)
            except StepFailed as failure:
                text = call("llvm-dis", "llvm-dis", modules[machine], "-o", "-").decode()
                report.failures.append(
                    f"FAIL seed {seed}, target {target.spec}\n  {failure}" + format_repro_command(
                        options, target, f"--seed {seed} --count 1", f"csmith{seed}", text))
    return report


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=parse_positive, default=12, help="how many seeds")
    parser.add_argument("--run-all", action="store_true", help="run every target's output")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    return run_jobs(options, [partial(run_seed, seed) for seed in seeds],
                    tools=["csmith", "llvm-dis"])


if __name__ == "__main__":
    sys.exit(main())
