"""usage: seeds.py ROOT compile|apply DIRECTORY

Writes a first corpus: each shipped declaration on its own, and for the compiler the wrong rules of
tests/gen too. For the engine, a declaration comes before the built-in rules, so that it fires.
"""

import re
import sys
from pathlib import Path

root, mode, directory = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
PASS = "pass p {\n  legal i1, i8, i32, i64\n  iW if W < 64 => promote\n  iW => expand i64\n" \
       "  half => soften\n  <_ x _> => split 2\n}\n"
seeds = []
for path in sorted(root.glob("rules/**/*.rules")):
    text = re.sub(r" *;.*", "", path.read_text())
    if path.parent.name == "targets":
        seeds.append(text)
    for declaration in re.findall(r"^(?!import)[a-z].*\n(?:[ }].*\n)*", text, re.MULTILINE):
        if mode == "compile":
            seeds += [declaration, f'import "bits.rules"\n\n{declaration}']
        elif not declaration.startswith(("op", "def", "helper", "target", "pass")):
            table = ['import "scalar64.rules"\n', 'import "simd128.rules"\n', PASS][len(seeds) % 3]
            seeds.append(f'import "{path.name}"\nimport "bits.rules"\n{table}\n{declaration}')
for path in sorted(root.glob("tests/gen/*.test")) if mode == "compile" else ():
    seeds += re.sub(r"(?m)^;.*\n", "", path.read_text()).split("\n\n")
for path in sorted(root.glob("tests/fuzz/Inputs/*.rules")):
    seeds += path.read_text().split(";---\n")
directory.mkdir(parents=True, exist_ok=True)
for index, seed in enumerate(seeds):
    (directory / f"seed-{index}").write_text(seed)
