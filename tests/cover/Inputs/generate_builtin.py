"""usage: generate_builtin.py RULES DIRECTORY

Writes a test into DIRECTORY for each built-in rule: under a built-in target where one fires it, or
else under a table made for it. DIRECTORY/*.sites list the coverage points, with no counts.
"""

import re
import subprocess
import sys
from pathlib import Path

# Layouts that no built-in target has.
UNUSUAL_ROWS = ["fp128 => soften", "float|double => soften", "i32 => promote i64"]
BASES = ["scalar64", "simd128"]

rules, directory = Path(sys.argv[1]), Path(sys.argv[2])
directory.mkdir()
so_far = directory / "so-far.cov"


def run_cover(*arguments):
    return subprocess.run(
        ["lathe", "cover", *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def generate(spec, name):
    """Adds tests for what `spec` can fire and nothing has yet."""
    known = [so_far] if so_far.exists() else []
    run_cover("-t", spec, *known, "--generate", directory / name)
    fresh = directory / "fresh.cov"
    run_cover("-t", spec, directory / name, "-o", fresh)
    run_cover(*known, fresh, "-o", so_far)


def find_uncovered():
    """The opcodes of each built-in rule that has not fired."""
    opcodes, fired = {}, set()
    for record in so_far.read_text().splitlines()[1:]:
        count, kind, opcode, *place = record.split(" ", 6)
        if kind == "rule" and place[2] == "shipped":
            opcodes.setdefault(tuple(place), []).append(opcode)
            if int(count):
                fired.add(tuple(place))
    return {place: names for place, names in opcodes.items() if place not in fired}


def try_table(base, row):
    name = re.sub(r"\W+", "-", f"{base} {row}")
    path = directory / f"{name}.rules"
    path.write_text(f'import "{base}.rules"\ntarget unusual {{\n  {row}\n}}\n')
    generate(path, name)


targets = sorted(path.stem for path in (rules / "targets").glob("*.rules"))
for target in targets:
    run_cover("-t", target, "-o", directory / f"{target}.sites")
    generate(target, target)

# A `lower` rule serves the tables that forbid its operation. A view cannot be forbidden.
signatures = (rules / "operations.rules").read_text()
for base in BASES:
    for opcode in sorted({names[0] for names in find_uncovered().values()}):
        word = opcode.replace("llvm.", "@")
        if re.search(rf"[ |]{re.escape(word)}(\||\s+\()", signatures):
            try_table(base, f"forbid {word}")
    for row in UNUSUAL_ROWS:
        if find_uncovered():
            try_table(base, row)

# A file that no target imports would be missing from the count.
listed = {line.split(" ", 6)[6] for line in so_far.read_text().splitlines()[1:]}
for path in sorted(rules.glob("*.rules")):
    has_rules = re.search(
        r"^(promote|expand|soften|split|unpack|lower|fold|combine|shrink|view)\b",
        path.read_text(),
        re.MULTILINE,
    )
    if has_rules and f"rules/{path.name}" not in listed:
        sys.exit(f"no built-in target imports {path}")
