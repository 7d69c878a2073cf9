"""Lathe beside its peers. Prints the tables of docs/performance.md."""

import argparse
import re
from pathlib import Path
from typing import Callable

import corpus
import shapes
from measure import Tools, count_instructions, measure_peak_memory, run, time_process, use_toolchain

CLEANUP = "instsimplify,early-cse,dce"
SHORT_SCALE = 5  # times the runs, for what takes only milliseconds


class Bench:
    def __init__(self, tools: Tools, size: int) -> None:
        self.tools = tools
        self.sizes = (size, 10 * size)
        self.directory = tools.build / "bench"
        self.directory.mkdir(exist_ok=True)
        self.modules = corpus.build_modules(self.directory)

    def select_modules(self, *names: str) -> list[tuple[str, Path]]:
        return [(name, self.modules[name]) for name in names if name in self.modules]

    def write_input(self, name: str, text: str) -> Path:
        (self.directory / name).write_text(text)
        return self.directory / name

    def apply_target(self, target: str, module: Path) -> Path:
        output = self.directory / f"{module.stem}.{target}.bc"
        run(self.tools.lathe, "apply", "-t", target, module, "-o", output)
        return output

    def compare_times(self, label: str, ours: Callable[[], float], peer: Callable[[], float],
                      scale: int = 1) -> None:
        mine, theirs = self.tools.find_median_round(ours, peer, scale)
        print_row(label, f"{mine * 1e3:.1f} ms", f"{theirs * 1e3:.1f} ms", f"{theirs / mine:.2f}x")

    def scalarize(self) -> None:
        """`scalarize;load-store` against `scalarizer<load-store>`"""
        print_header("Module", "Lathe", "Scalarizer", "Faster by")
        heavy = self.select_modules("libclc", "libclc for AMD")
        cases = [(f"{n}, names kept", m, "", True) for n, m in heavy]
        cases += [(n, m, "", False) for n, m in heavy]
        cases += [(f"{n}, min-bits=128", m, ";min-bits=128", False) for n, m in heavy[:1]]
        others = self.select_modules("Rust std", "Rust core", "xxHash", "stb", "stb with -g",
                                     "SIMDe", "SIMDe with -g")
        cases += [(n, m, "", False) for n, m in others]
        for label, module, option, names in cases:
            ours = self.tools.time_pass(module, f"lathe<scalarize;load-store{option}>", names)
            peer = self.tools.time_pass(module, f"scalarizer<load-store{option}>", names)
            self.compare_times(label, ours, peer, scale=1 if "libclc" in label else SHORT_SCALE)
        time, libclc = self.tools.time_pass, self.modules["libclc"]
        self.compare_times("libclc, inside `function(...)`",
                           time(libclc, "function(lathe<scalarize;load-store>)"),
                           time(libclc, "scalarizer<load-store>"))

    def whole(self) -> None:
        """The module target `scalar64`"""
        print_header("Module and peer", "Lathe", "Peer", "Faster by")
        time, libclc = self.tools.time_pass, self.modules["libclc"]
        ours = time(libclc, "lathe<scalar64>")
        self.compare_times("libclc, the Scalarizer", ours, time(libclc, "scalarizer<load-store>"))
        for name, module in self.select_modules("libclc", "Rust std"):
            legal = self.apply_target("scalar64", module)
            ours, peer = time(legal, "lathe<scalar64>"), time(legal, "verify")
            self.compare_times(f"{name} already legal, the verifier", ours, peer)

    def combine(self) -> None:
        """Combine rules"""
        print_header("Case", "Lathe", "Peer", "Faster by")
        time = self.tools.time_pass
        for name, module in self.select_modules("libclc", "stb", "SIMDe"):
            chains = self.apply_target("pnacl", module)
            ours = time(chains, "lathe<combine-shuffles>")
            peer = time(chains, "instcombine<no-verify-fixpoint>")
            self.compare_times(f"`combine-shuffles` and `instcombine` on {name} after `pnacl`",
                               ours, peer)
        many, few = (self.write_input(f"idle{n}.rules", shapes.idle_rules(n)) for n in (1000, 10))
        libclc = self.modules["libclc"]
        self.compare_times("1,000 idle rules and 10, on libclc", time(libclc, f"lathe<{many}>"),
                           time(libclc, f"lathe<{few}>"))

    def command(self) -> None:
        """`lathe apply` against `opt`, as whole processes"""
        print_header("Case", "Lathe", "Peer", "Ratio")
        small = self.write_input("small.ll", shapes.instructions(6))
        output = ["-o", self.directory / "out.bc"]
        rules = self.write_input("mine.rules",
                                 'import "scalar64.rules"\ntarget mine { forbid sdiv }\n')
        apply = [self.tools.lathe, "apply", "-t"]
        opt = ["opt", "-passes=scalarizer<load-store>"]
        for label, spec in ("ten lines, built in", "scalar64"), ("ten lines, rules file", rules):
            self.compare_times(label, time_process(*apply, spec, small, *output),
                               time_process(*opt, small, *output), scale=SHORT_SCALE)
        ours = [*apply, "scalarize;load-store", self.modules["libclc"], *output]
        peer = [*opt, self.modules["libclc"], *output]
        self.compare_times("libclc", time_process(*ours), time_process(*peer))
        mine, theirs = measure_peak_memory(*ours), measure_peak_memory(*peer)
        print_row("libclc, peak memory", f"{mine >> 10} MB", f"{theirs >> 10} MB",
                  f"{theirs / mine:.2f}x")
        many = self.write_input("idle10000.rules", shapes.idle_rules(10000))
        (seconds,) = self.tools.measure_medians(time_process(*apply, many, small, *output))
        print_row("compiling 10,000 rules", f"{seconds * 1e3:.0f} ms", "", "")

    def scaling(self) -> None:
        """The cost of ten times the input under `scalar64`"""
        print_header("Shape", "Pass time", "Peak memory", "Time of LLVM's verifier")
        for label, shape in shapes.SHAPES.items():
            modules = [self.directory / f"shape{n}.bc" for n in self.sizes]
            for n, module in zip(self.sizes, modules):
                run("llvm-as", self.write_input("shape.ll", shape(n)), "-o", module)
            times = self.tools.measure_medians(*(self.tools.time_pass(module, passes)
                                                 for passes in ("lathe<scalar64>", "verify")
                                                 for module in modules))
            apply = [self.tools.lathe, "apply", "-t", "scalar64", "-o", self.directory / "out.bc"]
            sizes = [measure_peak_memory(*apply, module) for module in modules]
            print_row(label, f"{times[1] / times[0]:.1f}x", f"{sizes[1] / sizes[0]:.1f}x",
                      f"{times[3] / times[2]:.1f}x")

    def lean(self) -> None:
        """The share of instructions that `instsimplify,early-cse,dce` removes"""
        print_header("Module", "Input", "`scalar64`", "`simd128`")
        for name, module in self.select_modules("libclc", "Rust std", "Rust core",
                                                *corpus.PROGRAMS):
            forms = [
                module,
                self.apply_target("scalar64", module),
                self.apply_target("simd128", module)]
            shares = [1 - count_instructions(m, CLEANUP) / count_instructions(m) for m in forms]
            print_row(name, *(f"{share:.1%}" for share in shares))

    def programs(self) -> None:
        """Run time for baseline x86-64, after `simd128` and `llc -O2` and after `llc -O2` alone"""
        print_header("Program", "With Lathe", "`llc` alone", "Faster by")
        for (name, module), calls in zip(self.select_modules("stb", "xxHash"), (20, 400)):
            text = re.sub(r'"(target-cpu|target-features|tune-cpu)"="[^"]*"', "",
                          run("llvm-dis", module, "-o", "-"))
            plain = self.write_input(f"{name}-baseline.ll", text.replace("@main(", "@once("))
            driver = self.write_input(
                "repeat.c", "int once(void);\n"
                f"int main(void) {{ for (int i = {calls}; i--;) once(); }}\n")
            built = []
            for source in self.apply_target("simd128", plain), plain:
                code, program = source.with_suffix(".o"), source.with_suffix(".run")
                run("llc", "-O2", "-relocation-model=pic", "-filetype=obj", source, "-o", code)
                run("clang", driver, code, "-lm", "-o", program)
                built.append(time_process(program))
            self.compare_times(name, built[0], built[1])


SECTIONS = ["scalarize", "whole", "combine", "command", "scaling", "lean", "programs"]


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|" + "---|" * len(cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=[[], *SECTIONS], metavar="SECTION",
                        help=", ".join(SECTIONS) + "; all by default")
    parser.add_argument("--runs", type=int, default=5, help="of each candidate")
    parser.add_argument("--size", type=int, default=20000, help="of the smaller shapes in scaling")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    options = parser.parse_args()
    use_toolchain(options.build)
    bench = Bench(Tools(options.build.resolve(), options.runs), options.size)
    for name in options.sections or SECTIONS:
        section = getattr(bench, name)
        print(f"\n{' '.join(section.__doc__.split())}:\n")
        section()


if __name__ == "__main__":
    main()
