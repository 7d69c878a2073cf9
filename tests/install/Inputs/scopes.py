"""usage: scopes.py GRAMMAR FILE

Prints "scope text" for each token that a TextMate grammar of plain matches finds.
"""

import plistlib
import re
import sys
from pathlib import Path

rules = plistlib.loads(Path(sys.argv[1]).read_bytes())["patterns"]
pattern = "|".join(f"(?P<rule{i}>{rule['match']})" for i, rule in enumerate(rules))
for line in Path(sys.argv[2]).read_text().splitlines():
    for match in re.finditer(pattern, line):
        print(rules[int(match.lastgroup.removeprefix("rule"))]["name"], match[0])
