"""A random program as a test case."""

from typing import Iterable

from builder import Builder, Steps
from known_llvm_bugs import Platform
from steps_control import CONTROL, PURE, add_function
from steps_memory import MEMORY
from steps_optimizer import OPTIMIZER
from steps_vector import bitcast

MIXES: dict[str, Steps] = {
    "general": PURE | CONTROL | MEMORY | OPTIMIZER,
    "optimizer": OPTIMIZER,
    "bytes": MEMORY | {bitcast: 20},  # what depends on byte order
}
STEP_COUNTS = (2, 6)


class Program:
    """The seed, the platform and the mix decide the program."""

    def __init__(self, platform: Platform, seed: int, mix: str, observe_all: bool = False) -> None:
        self.platform, self.seed, self.mix = platform, seed, mix
        self.name, self.title = f"{mix}{seed}", f"seed {seed}"
        self.selector = f"--seed {seed} --count 1 --mix {mix}"
        b = Builder(self.name, seed, platform, observe_all)
        with b.scope():
            b.run(MIXES[mix], b.rng.randint(*STEP_COUNTS))
        lines = ["entry:", *b.body.lines, "  ret void"]
        if b.shares_output:
            b.definitions.append(f"@{self.name}.out = global ptr null")
            lines.insert(1, f"  store ptr %out, ptr @{self.name}.out")
        add_function(b, f"void @{self.name}(ptr %out, ptr %edge)", lines)
        self.text, self.size = "\n".join(b.definitions), b.size
        self.checks = sorted(b.checks, key=lambda check: check[0])

    def differences(self, output: bytes) -> dict[int, str]:
        machine = self.platform.machine
        found = ((check.offset, check.difference(machine, output)) for _, check in self.checks)
        return {offset: difference for offset, difference in found if difference}

    def narrowed(self) -> "Program":
        return Program(self.platform, self.seed, self.mix, observe_all=True)


def make_programs(platform: Platform, seeds: Iterable[int], mix: str) -> list[Program]:
    return [Program(platform, seed, mix) for seed in seeds]
