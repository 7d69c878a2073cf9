"""Real modules to measure on, from Debian's packages and, if it is installed, Rust."""

import shutil
from pathlib import Path

from measure import run

INPUTS = Path(__file__).parent / "Inputs"
PROGRAMS = {"stb": "stb-image.c", "SIMDe": "simde.c", "xxHash": "xxhash.c"}
LIBRARIES = {"libclc": "nvptx64--.bc", "libclc for AMD": "amdgcn-amd-amdhsa.bc"}


def extract_rust_crate(name: str, directory: Path) -> Path | None:
    if not shutil.which("rustc") or "LLVM version: 22" not in run("rustc", "-vV"):
        return None
    archive = next(Path(run("rustc", "--print", "target-libdir").strip()).glob(f"lib{name}-*.rlib"))
    member = next(line for line in run("llvm-ar", "t", archive).split() if line.endswith(".o"))
    run("llvm-ar", "x", "--output", directory, archive, member)
    module = directory / f"rust-{name}.bc"
    run("llvm-objcopy", f"--dump-section=.llvmbc={module}", directory / member, "/dev/null")
    return module


def build_modules(directory: Path) -> dict[str, Path]:
    found = {name: Path("/usr/lib/clc") / file for name, file in LIBRARIES.items()}
    builds = [(name, source, "-g0") for name, source in PROGRAMS.items()]
    builds += [(f"{name} with -g", PROGRAMS[name], "-g") for name in ("stb", "SIMDe")]
    for name, source, debug in builds:
        found[name] = directory / f"{name}.bc"
        if not found[name].exists():
            flags = ["-w", "-O3", "-march=x86-64-v3", "-ffp-contract=off", "-emit-llvm", "-c"]
            run("clang", *flags, debug, INPUTS / source, "-o", found[name])
    for crate in ("std", "core"):
        if module := extract_rust_crate(crate, directory):
            found[f"Rust {crate}"] = module
    return found
