"""usage: expect_errors.py TEST SCRATCH.rules

Compiles each paragraph of TEST after the first as a rules file. A comment such as

    combine add %x, 0 => %y
    ;                    ^ unknown value '%y'

gives the column and the whole text of an error on the line above; `;^^` stands for column 1.
Lathe must print exactly those errors, each with its source line and caret, and exit 1.
"""

import re
import subprocess
import sys
from pathlib import Path

test, scratch = map(Path, sys.argv[1:])
paragraphs = test.read_text().strip().split("\n\n")[1:]
failed = not paragraphs
for paragraph in paragraphs:
    lines, expected = [], ""
    for line in paragraph.splitlines():
        if mark := re.match(r";(\^| *)\^ (.*)", line):
            column = 1 if mark[1] == "^" else len(mark[1]) + 2
            expected += (f"{scratch}:{len(lines)}:{column}: error: {mark[2]}\n"
                         f"{lines[-1]}\n{'^':>{column}}\n")
        else:
            lines.append(line)
    scratch.write_text("\n".join(lines) + "\n")
    done = subprocess.run(["lathe", "apply", "-t", scratch, "-S"], input="", capture_output=True,
                          text=True)
    if (done.returncode, done.stderr) != (1 if expected else 0, expected):
        print(f"{paragraph}\nexit {done.returncode}\n{done.stderr}")
        failed = True
sys.exit(failed)
