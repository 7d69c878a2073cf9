"""What must hold of any module and any target, whether or not the module can run."""

import argparse
import re
from pathlib import Path

from targets import Target
from toolchain import StepFailed, Toolchain, call

# The refusals of docs/targets.md that a generated module can meet.
LISTED = "fp128|x86_fp80|variadic"


def legalize_checked(options: argparse.Namespace, source: Path, target: Target) -> Path | None:
    """Valid, legal output that a second run leaves alone, or None after a listed refusal."""
    try:
        result = Toolchain(options.lathe, options.scratch).legalize(source, target)
    except StepFailed as failure:
        if failure.is_refusal(LISTED):
            return None
        raise
    # Lathe verifies what it reads, so this also shows that the first output is valid.
    again = result.with_name("again.bc")
    call("lathe apply, the second time,", options.lathe, "apply", "-t",
         target.argument(source.parent), result, "-o", again)
    # With layouts of several steps, a pass may build the casts at its edges in another order.
    if (target.table and not target.is_whole) or again.read_bytes() == result.read_bytes():
        return result
    once, twice = (instructions(module, target) for module in (result, again))
    for first, second in zip(once, twice):
        if first != second:
            raise StepFailed("lathe's second run", f"changed\n    {first}\n  into\n    {second}")
    return result


def instructions(module: Path, target: Target) -> list[str]:
    """Without comments, which list predecessors in no fixed order.

    A pass builds the casts at its edges anew, so there names and order do not count.
    """
    text = call("llvm-dis", "llvm-dis", module, "-o", "-").decode()
    lines = [line.partition(";")[0].rstrip() for line in text.splitlines()]
    if not target.is_whole:
        lines = sorted(re.sub(r"%[\w.]+|^\d+:", "%", line) for line in lines)
    return [line for line in lines if line] + ["the end"]
