"""usage: follow.py DOCUMENT.md

Does what a document says, in the current directory, and fails where it sees something else.

A `console` block holds commands after "$ ", each followed by its output, where "..." stands for any
text in a line, or alone for any lines. A command that fails must be followed by `echo $?`.
Any other block whose paragraph ends "as `FILE`:" is that file, and one after "to `FILE`:" is added
to it.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:(as|to)\s`([^`]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.M | re.S)
# The tests' PATH has the LLVM that Lathe was built for, under plain names.
PRELUDE = 'opt-22() { opt "$@"; }; lli-22() { lli "$@"; }; set -o pipefail'


def compile_pattern(shown):
    return "".join(
        r"(?:.*\n)*" if line.strip() == "..." else ".*".join(map(re.escape, line.split("...")))
        for line in shown.splitlines(keepends=True)
    )


def run_session(text):
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", text, flags=re.M)[1:]]
    status = 0
    for (command, shown), (following, _) in zip(steps, steps[1:] + [["", ""]]):
        done = subprocess.run(
            ["bash", "-c", f"{PRELUDE}; (exit {status}); {command}"],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False,
        )
        status = done.returncode
        if not re.fullmatch(compile_pattern(shown), done.stdout):
            sys.exit(f"$ {command}\nShown:\n{shown}Printed:\n{done.stdout}")
        if status and following != "echo $?":
            sys.exit(f"$ {command}\nIt exits {status}, which the document does not show.")
        print("ok:", command)


for how, name, language, body in BLOCK.findall(Path(sys.argv[1]).read_text()):
    if language == "console":
        run_session(body)
    elif name:
        with open(name, "w" if how == "as" else "a") as file:
            file.write(body)
