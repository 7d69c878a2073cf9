"""Checks that each target-independent intrinsic of LLVM is accounted for, and that the manual
lists exactly those that the rules refuse by name."""

import json
import re
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
include = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
source = Path(include, "llvm/IR/Intrinsics.td").read_text()
common = re.sub(r'(?m)^include "llvm/IR/Intrinsics\w+\.td"', "", source)
records = json.loads(subprocess.check_output(["llvm-tblgen", "--dump-json", "-I", include],
                                             input=common, text=True))

# Every built-in target allows these, so an intrinsic that has no others needs no rule.
ALWAYS_LEGAL = {f"llvm_{t}_ty" for t in "ptr anyptr i1 i8 i32 token metadata".split()}
# Their variadic operands are pointers.
POINTERS_ONLY = {"localescape", "objc.clang.arc.use", "objc.clang.arc.noop.use"}


def needs_rule(record):
    types = [t["def"] for t in record["RetTypes"] + record["ParamTypes"]]
    return any(t not in ALWAYS_LEGAL and "LLVMMatchType" not in records[t]["!superclasses"]
               for t in types)


def find_intrinsic_names(text):
    return set(re.findall(r"@([\w.]*\w)", re.sub(r";.*", "", text)))


known, needed = set(), set()
for key in records["!instanceof"]["Intrinsic"]:
    name = records[key]["LLVMName"].removeprefix("llvm.") or key[4:].replace("_", ".")
    known.add(name)
    if needs_rule(records[key]):
        needed.add(name)

named = find_intrinsic_names("".join(path.read_text() for path in root.glob("rules/*.rules")))
sets = re.findall(r"(?ms)^set .*?\n\n", (root / "rules/refused.rules").read_text())
refused = find_intrinsic_names("".join(sets))
table = (root / "docs/targets.md").read_text().split("### Intrinsics")[1]
listed = {name for row in re.findall(r"(?m)^\|.*", table) for name in re.findall(r"`(.*?)`", row)}

problems = [f"no rule names llvm.{name}" for name in needed - named - POINTERS_ONLY]
problems += [f"LLVM has no llvm.{name}" for name in listed - known]
problems += [f"the manual and the rules differ on llvm.{name}" for name in listed ^ refused]
sys.exit("\n".join(sorted(problems)) or None)
