#!/usr/bin/env python3
"""Puts llvm-stress modules through every target. They cannot run, so only the IR is checked."""

import argparse
import re
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from harness import (Report, format_repro_command, list_targets, make_parser, parse_positive,
                     run_jobs)
from targets import Target
from toolchain import StepFailed, call
from validity import legalize_checked

MODULES_PER_FILE = 20
# llvm-stress makes only the usual widths. These replacements keep their order, so casts stay valid.
OTHER_WIDTHS = {8: (3, 7, 8, 12), 16: (13, 16, 24), 64: (33, 48, 64, 65, 128, 200)}


def stress_function(seed: int) -> str:
    rng = Random(seed)
    size = rng.choice([30, 100, 200])
    text = call("llvm-stress", "llvm-stress", f"-seed={seed}", f"-size={size}").decode()
    for width, others in OTHER_WIDTHS.items() if seed % 2 else ():
        if not re.search(rf"bitcast .*\bi{width}\b", text):
            text = re.sub(rf"\bi{width}\b", f"i{rng.choice(others)}", text)
    return text[text.index("define "):]


def check(options: argparse.Namespace, functions: dict[int, str], target: Target) -> Report:
    """Tries the modules as one, and each alone unless that passes."""
    seeds = list(functions)
    with tempfile.TemporaryDirectory(dir=options.scratch) as directory:
        source = Path(directory, "before.ll")
        source.write_text("\n".join([target.platform(False).machine.header, *functions.values()]))
        try:
            if legalize_checked(options, source, target):
                return Report(len(seeds))
            total = Report(1, refused=1)
        except StepFailed as failure:
            selector = f"--seed {seeds[0]} --count {len(seeds)}"
            total = Report(1, [
                f"FAIL seed {seeds[0]}, target {target.spec}\n  {failure}" + format_repro_command(
                    options, target, selector, f"stress{seeds[0]}", source.read_text())])
    if len(seeds) == 1:
        return total
    alone = sum((check(options, {seed: functions[seed]}, target) for seed in seeds), Report())
    alone.failures = alone.failures[:1] or total.failures
    return alone


def run_seeds(seeds: range, options: argparse.Namespace) -> Report:
    functions = {seed: stress_function(seed) for seed in seeds}
    return sum((check(options, functions, target) for target in list_targets(options)), Report())


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=parse_positive, default=100, help="how many seeds")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    return run_jobs(options, [partial(run_seeds, seeds[start:start + MODULES_PER_FILE])
                              for start in range(0, len(seeds), MODULES_PER_FILE)],
                    tools=["llvm-stress", "llvm-dis"])


if __name__ == "__main__":
    sys.exit(main())
