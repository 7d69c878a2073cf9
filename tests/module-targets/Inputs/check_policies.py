"""usage: check_policies.py POLICIES_DEF LLVM_INCLUDE_DIRECTORY

Fails if LLVM has an attribute or metadata kind that the table lacks, or the table lists one twice.
"""

import re
import sys
from pathlib import Path

table, headers = Path(sys.argv[1]).read_text(), Path(sys.argv[2]) / "llvm/IR"
attributes = re.findall(r"^ATTRIBUTE_(?:ENUM|STRBOOL|COMPLEXSTR)\(\w+,\s*([\w-]+)\)",
                        (headers / "Attributes.inc").read_text(), re.MULTILINE)
metadata = re.findall(r'\(MD_\w+,\s*"([^"]+)"', (headers / "FixedMetadataKinds.def").read_text())
assert "noundef" in attributes and "tbaa" in metadata, "the format of LLVM's headers has changed"

problems = []
for macro, names in (("[A-Z]+_ATTRIBUTE", attributes), ("METADATA", metadata)):
    listed = re.findall(rf'^{macro}\([^"]*"([^"]+)"', table, re.MULTILINE)
    problems += [f"'{name}' has {listed.count(name)} policies" for name in names
                 if listed.count(name) != 1]
sys.exit("\n".join(problems) or None)
