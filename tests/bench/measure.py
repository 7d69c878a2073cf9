"""Timing: passes under opt, and whole processes. Candidates alternate, and the median counts."""

import os
import re
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

Command = Sequence[object]
# A timer's line ends with processor time, wall time and the pass's name.
TIMER = re.compile(r"([\d.]+) \([^)]*\) +[\d.]+ \([^)]*\) +\w+$", re.MULTILINE)


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr[:2000]}")
    return done.stdout + done.stderr


@dataclass
class Tools:
    build: Path
    runs: int

    @property
    def lathe(self) -> Path:
        return self.build / "bin" / "lathe"

    def opt(self, module: Path, passes: str, *flags: str) -> Command:
        plugin = self.build / "lib" / "lathe.so"
        return ["opt", f"-load-pass-plugin={plugin}", f"-passes={passes}", *flags, module]

    def time_pass(self, module: Path, passes: str, names: bool = False) -> Callable[[], float]:
        """The processor time of the passes themselves, without the analyses that they ask for."""
        flags = ["-disable-output", "-disable-verify", "-time-passes"]
        command = self.opt(module, passes, *flags, *([] if names else ["-discard-value-names"]))

        def once() -> float:
            report = run(*command).split("Pass execution timing report")[1].split("Total\n\n")[0]
            return sum(float(seconds) for seconds in TIMER.findall(report))

        return once

    def measure_medians(self, *candidates: Callable[[], float]) -> list[float]:
        rounds = [[candidate() for candidate in candidates] for _ in range(self.runs)]
        return [statistics.median(column) for column in zip(*rounds)]

    def find_median_round(self, ours: Callable[[], float], peer: Callable[[], float],
                          scale: int) -> tuple[float, float]:
        """The round with the median ratio. A machine whose speed changes slows both its runs."""
        rounds = [(ours(), peer()) for _ in range(self.runs * scale)]
        return sorted(rounds, key=lambda times: times[1] / times[0])[len(rounds) // 2]


def time_process(*command: object) -> Callable[[], float]:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return once


def measure_peak_memory(*command: object) -> int:
    """In kilobytes. GNU time starts the command, since a fork of Python would count Python."""
    return int(run("time", "-f", "%M", *command).split()[-1])


def count_instructions(module: Path, passes: str = "verify") -> int:
    text = run("opt", "-S", f"-passes={passes}", module)
    return len(re.findall(r"^  [^ \]]", text, re.MULTILINE))


def use_toolchain(build: Path) -> None:
    directory = re.findall(r"LLVM_BIN='(.*)'", (build / "toolchain.sh").read_text())[0]
    os.environ["PATH"] = directory + os.pathsep + os.environ["PATH"]
