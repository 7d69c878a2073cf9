"""Checks that the C sources include only their own layer or a lower one, and form no cycle.

usage: check_layers.py ROOT_DIRECTORY
"""
import argparse
import graphlib
import re
import sys
from pathlib import Path

# From the lowest to the highest. A file belongs to the entry that is its own path or its directory.
LAYERS = [
    "engine/support",
    "engine/tables.h",
    "gen/core",
    "gen/syntax",
    "gen/sema",
    "gen/codegen",
    "gen",
    "engine/policies.def",
    "engine/llvm",
    "engine/ir",
    "engine/builder",
    "engine/abi",
    "engine/commit",
    "engine/runtime",
    "engine/rewrite",
    "engine/pass",
    "engine",
    "src",
    "src/plugin",
    "src/support",
    "src/inspect",
    "src/testgen",
    "src/prove",
    "src/command",
]
SOURCE_SUFFIXES = {".c", ".h", ".cpp", ".def", ".y", ".re"}
INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


def get_layer(path: Path) -> str:
    return str(path) if str(path) in LAYERS else str(path.parent)


def read_includes(root: Path) -> dict[Path, list[Path]]:
    """Maps each source file to the project files that it includes, all relative to `root`."""
    return {
        path.relative_to(root): [Path(name) for name in INCLUDE.findall(path.read_text("utf-8"))]
        for directory in ("engine", "gen", "src")
        for path in sorted((root / directory).rglob("*"))
        if path.suffix in SOURCE_SUFFIXES
    }


def find_layer_errors(includes: dict[Path, list[Path]]) -> list[str]:
    errors = []
    for path, headers in includes.items():
        layer = get_layer(path)
        if layer not in LAYERS:
            errors.append(f"{path}: '{layer}' is not in LAYERS")
            continue
        for header in headers:
            is_higher = get_layer(header) in LAYERS[LAYERS.index(layer) + 1:]
            if is_higher or (path.parts[0], header.parts[0]) == ("engine", "gen"):
                errors.append(f"{path}: layer '{layer}' must not include {header}")
    return errors


def find_cycle_errors(includes: dict[Path, list[Path]]) -> list[str]:
    """NAME.c and NAME.h are one module, so this also finds cycles through source files.

    A grammar is separate from the token header that Lemon generates from it.
    """
    sorter: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for path, headers in includes.items():
        module = path if path.suffix == ".y" else path.with_suffix("")
        sorter.add(module, *sorted({header.with_suffix("") for header in headers} - {module}))
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        return ["include cycle: " + " -> ".join(map(str, reversed(error.args[1])))]
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root_directory", type=Path)
    includes = read_includes(parser.parse_args().root_directory)
    errors = find_layer_errors(includes) + find_cycle_errors(includes)
    for error in errors:
        print(f"error: {error}", file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
