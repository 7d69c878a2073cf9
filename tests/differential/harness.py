"""Runs cases through a target and decides whose fault a difference is.

The reference is computed in Python, not by running the original: LLVM's code generator gets some
odd vectors and narrow floats wrong. Where a target leaves such types, a wrong result may still be
the code generator's. It is reported as a note, not a failure, only if the original program is wrong
there too.
"""

import argparse
import re
import shlex
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterable, Protocol, Sequence

from known_llvm_bugs import Platform
from machines import Machine, round_up
from targets import DEFAULT_SPECS, Target
from toolchain import OUTPUT_ALIGNMENT, StepFailed, Toolchain, call, forbid_library_calls

MAX_FAILURES = 5


class Case(Protocol):
    name: str  # `text` defines void @name(ptr %out, ptr %edge)
    title: str
    selector: str  # the options that run this case alone
    text: str
    size: int  # of its output

    def differences(self, output: bytes) -> dict[int, str]:
        """A description of each wrong value by its position, in the order of execution."""

    def narrowed(self) -> "Case":
        """The same computation with every intermediate value observed."""


@dataclass
class Report:
    cases: int = 0
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: int = 0  # for a listed reason
    endless: int = 0  # programs that do not end even before Lathe

    @property
    def findings(self) -> int:
        return len(self.failures) + len(self.notes) + self.refused

    def __add__(self, other: "Report") -> "Report":
        return Report(*(a + b for a, b in zip(astuple(self), astuple(other))))


def format_repro_command(options: argparse.Namespace, target: Target, selector: str, name: str,
                         text: str) -> str:
    """The command that shows a failure again. With --keep, saves the module before and after."""
    flags = [f"--{flag}" for flag in ("optimize", "original", "strict") if getattr(options, flag)]
    command = "\n  reproduce: " + shlex.join([sys.argv[0], "--lathe", options.lathe, "--target",
                                              target.spec, *shlex.split(selector), *flags])
    if not options.keep:
        return command
    kept = options.keep / re.sub(r"[^\w.-]+", "_", f"{name}-{target.spec}")
    kept.mkdir(parents=True, exist_ok=True)
    (kept / "before.ll").write_text(text)
    try:
        call("lathe apply", options.lathe, "apply", "-t", target.argument(kept), "-S",
             kept / "before.ll", "-o", kept / "after.ll")
    except StepFailed:
        pass  # Already reported; the input alone reproduces it.
    return f"{command}\n  kept in {kept}"


def format_module(cases: Sequence[Case], machine: Machine) -> tuple[str, list[int]]:
    """One module for all the cases, and where each one's output starts."""
    starts, end, calls = [], 0, []
    for case in cases:
        starts.append(end)
        calls.append(f"  %{case.name} = getelementptr i8, ptr %out, i32 {end}\n"
                     f"  call void @{case.name}(ptr %{case.name}, ptr %edge)")
        end = round_up(end + case.size, OUTPUT_ALIGNMENT)
    return "\n".join([
        machine.header, *(case.text for case in cases), f"@output_size = constant i32 {end}",
        "define void @run(ptr %out, ptr %edge) {", *calls, "  ret void\n}\n"]), starts


class Trial:
    """One target on one machine."""

    def __init__(self, options: argparse.Namespace, target: Target, machine: Machine) -> None:
        self.options, self.target, self.machine = options, target, machine
        self.tools = Toolchain(options.lathe, options.scratch)
        self.directory = Path(tempfile.mkdtemp(dir=options.scratch))
        self.report = Report()

    def run(self, cases: Sequence[Case], legalize: bool = True) -> list[dict[int, str]]:
        text, starts = format_module(cases, self.machine)
        module = self.directory / "before.ll"
        module.write_text(text)
        legalize = legalize and not self.options.original
        if legalize:
            module = self.tools.legalize(module, self.target)
        passes = "default<O2>" if self.options.optimize else ""
        code = self.tools.compile(module, self.machine, passes, 0)
        if legalize and self.target.is_whole:
            forbid_library_calls(code, self.target)
        output = self.tools.execute(code, self.machine)
        return [case.differences(output[start:start + case.size])
                for case, start in zip(cases, starts)]

    def try_case(self, case: Case, legalize: bool = True) -> dict[int, str] | StepFailed:
        try:
            return self.run([case], legalize)[0]
        except StepFailed as failure:
            return failure

    def check(self, cases: Sequence[Case]) -> None:
        if not cases or len(self.report.failures) >= MAX_FAILURES:
            return
        try:
            results = self.run(cases)
        except StepFailed as failure:
            self.isolate_failures(cases, failure)
            return
        wrong = [case for case, differences in zip(cases, results) if differences]
        # A case that is right alone may have been overwritten by a neighbour.
        right_alone = []
        for case in wrong:
            if len(self.report.failures) >= MAX_FAILURES:
                return
            result = self.try_case(case)
            if result:
                self.check_case(case, result)
            else:
                right_alone.append(case)
        if len(right_alone) < len(wrong):
            self.check(right_alone)
        elif wrong:
            first = results[cases.index(wrong[0])]
            self.report_batch_failure(cases, f"{wrong[0].title}: {next(iter(first.values()))}")

    def report_batch_failure(self, cases: Sequence[Case], detail: str) -> None:
        self.report.failures.append(
            f"FAIL {cases[0].title} to {cases[-1].title}, target {self.target.spec}, only in one "
            f"module\n  {detail}\n  reproduce: {shlex.join(sys.argv)}")

    def isolate_failures(self, cases: Sequence[Case], failure: StepFailed) -> None:
        """Finds the cases that made a step fail: those that it names, or else by halving."""
        if len(cases) == 1:
            self.check_case(cases[0], failure)
            return
        words = set(re.findall(r"\w+", str(failure)))
        suspects = [case for case in cases if case.name in words][:1] or cases[:len(cases) // 2]
        found = self.report.findings
        self.check(suspects)
        self.check([case for case in cases if case not in suspects])
        if found == self.report.findings:
            self.report_batch_failure(cases, str(failure))

    def find_llvm_bug(self, case: Case, after: dict[int, str] | StepFailed) -> str:
        """Why the code generator is to blame, or nothing."""
        if self.options.strict or self.target.is_plain:
            return ""
        if isinstance(after, StepFailed):
            if after.step.startswith("lathe") or not (self.target.leftovers or after.step == "opt"):
                return ""
            try:
                call("opt", "opt", "-disable-output", self.directory / "after.bc")
            except StepFailed:
                return ""
            if after.step in ("opt", "llc") and after.status is not None and after.status < 0:
                return f"{after.step} crashes on valid IR"
        before = self.try_case(case, legalize=False)
        if isinstance(after, StepFailed):
            if isinstance(before, StepFailed) and before.step == after.step:
                return "the original fails in the same step"
        elif isinstance(before, dict):
            if after.items() <= before.items():
                return "the original is wrong in the same way"
            if after.keys() <= before.keys() and not self.target.is_whole:
                return "the original is wrong in the same values"
        return ""

    def check_case(self, case: Case, result: dict[int, str] | StepFailed) -> None:
        # A random table may lack the integer that an atomic or variadic access needs, or split the
        # result of a guaranteed tail call into too many parts.
        if self.target.table and isinstance(result, StepFailed) and result.is_refusal(
                "atomic|variadic|too many parts"):
            self.report.refused += 1
            return
        excuse = self.find_llvm_bug(case, result)
        if not excuse:
            narrow = case.narrowed()
            closer = self.try_case(narrow)
            if closer:
                case, result = narrow, closer
        detail = str(result) if isinstance(result, StepFailed) else next(iter(result.values()))
        heading = f"{case.title}, target {self.target.spec}"
        if excuse:
            self.report.notes.append(f"note: {heading}: LLVM's code generator is at fault "
                                     f"({excuse}): {detail.splitlines()[0][:200]}")
            return
        self.report.failures.append(f"FAIL {heading}\n  {detail}" + format_repro_command(
            self.options, self.target, case.selector, case.name,
            format_module([case], self.machine)[0]))


@dataclass
class Batch:
    """Cases that share a module. A worker makes them, as `make(platform, *arguments)`."""

    targets: Sequence[Target]
    make: Callable[..., Sequence[Case]]
    arguments: tuple[Any, ...]
    big_endian: bool = False


def run_batch(batch: Batch, options: argparse.Namespace) -> Report:
    made: dict[Platform, Sequence[Case]] = {}
    total = Report()
    for target in batch.targets:
        platform = target.platform(batch.big_endian)
        if platform not in made:
            made[platform] = batch.make(platform, *batch.arguments)
        trial = Trial(options, target, platform.machine)
        trial.check(made[platform])
        shutil.rmtree(trial.directory)
        total += trial.report + Report(len(made[platform]))
    return total


def parse_positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--lathe", default="lathe", metavar="PATH", help="the command under test")
    add("--target", action="append", type=Target, metavar="SPEC",
        help="a name or a .rules file, with options, or table:SEED; repeatable (default: the "
             "built-in ones). A name that ends in 32 runs on a 32-bit machine")
    add("--tables", type=parse_positive, metavar="N",
        help="use N random tables, from --seed onwards")
    add("--seed", type=int, default=1)
    add("--jobs", type=parse_positive, default=2)
    add("--minutes", type=parse_positive, help="stop after about this long, and say how far it got")
    add("--max-failures", type=parse_positive, default=MAX_FAILURES, metavar="N")
    add("--keep", type=Path, metavar="DIR", help="save each failing case's IR here")
    add("--optimize", action="store_true",
        help="run opt -O2 on the output, which exploits wrong flags and poison")
    add("--strict", action="store_true", help="fail on the code generator's faults too")
    add("--original", action="store_true",
        help="skip Lathe: check LLVM and the reference against each other")
    return parser


def list_targets(options: argparse.Namespace) -> list[Target]:
    tables = [Target(f"table:{options.seed + i}") for i in range(options.tables or 0)]
    return (options.target or []) + tables or list(map(Target, DEFAULT_SPECS))


def run_jobs(options: argparse.Namespace, jobs: Sequence[Callable[[argparse.Namespace], Report]],
             tools: Sequence[str] = (), machines: Iterable[Machine] = ()) -> int:
    """Prints every failure and note, and returns the exit status."""
    for tool in (options.lathe, "clang", "llc", "opt", "ld.lld", *tools):
        if not shutil.which(tool):
            sys.exit(f"cannot find {tool}")
    started, total = time.monotonic(), Report()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(options.jobs) as pool:
        options.scratch = Path(scratch)
        for machine in machines:
            Toolchain(options.lathe, options.scratch).build_runtime(machine)
        for future in [pool.submit(job, options) for job in jobs]:
            report = future.result()
            for message in report.notes + report.failures:
                print(message, flush=True)
            total += report
            late = options.minutes and time.monotonic() - started > 60 * options.minutes
            if late or len(total.failures) >= options.max_failures:
                print("stopped: out of time" if late else "stopped: too many failures")
                pool.shutdown(cancel_futures=True)
                break
    others = {"put down to LLVM's code generator": len(total.notes),
              "refused for a listed reason": total.refused,
              "not run, because the original does not end": total.endless}
    seconds = time.monotonic() - started
    print(f"{total.cases} cases in {seconds:.1f} s: {len(total.failures)} failed",
          *(f"{count} {what}" for what, count in others.items() if count), sep=", ")
    return 1 if total.failures or not total.cases else 0


def run_batches(options: argparse.Namespace, batches: Sequence[Batch]) -> int:
    machines = {target.platform(batch.big_endian).machine
                for batch in batches for target in batch.targets}
    return run_jobs(options, [partial(run_batch, batch) for batch in batches],
                    [machine.emulator for machine in machines if machine.emulator], machines)
