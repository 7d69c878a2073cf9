"""usage: manual.py LATHE

Prints the manual page: lathe.1.in, filled in with what the command says about itself.
"""

import re
import subprocess
import sys
from pathlib import Path

# "  TERM   meaning", or a further line of the meaning.
ENTRY = re.compile(r" {2,6}(\S.*?)(?: {2,}(.*))?")


def run_lathe(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], text=True)


def escape(text: str) -> str:
    """Keeps roff from reading `text` as markup, or from prettifying what users copy."""
    for character, name in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ('"', r"\(dq")):
        text = text.replace(character, name)
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)


def format_paragraphs(text: str, continuation: str = "") -> str:
    """Turns help text into roff. `continuation` goes before each further line of an entry."""
    lines = []
    starts_paragraph = True
    for line in text.splitlines():
        entry = ENTRY.fullmatch(line)
        if entry:
            lines += [".TP", rf"\fB{escape(entry[1])}\fR", escape(entry[2] or "")]
        elif line.startswith(" "):
            lines.append(continuation + escape(line.strip()))
        elif line:
            lines.append((".PP\n" if starts_paragraph else "") + escape(line))
        starts_paragraph = not line or line.startswith(" ")
    return "\n".join(lines)


def format_command_section(name: str) -> str:
    usage, _, details = run_lathe(name, "--help").partition("\n\n")
    heading = " ".join(usage.split()[1:])
    return f'.SS "{escape(heading)}"\n{format_paragraphs(details)}'


def main() -> None:
    names = re.findall(r"^  ([a-z]+) ", run_lathe("--help"), re.MULTILINE)
    parts = {
        "VERSION": run_lathe("--version").strip(),
        "COMMANDS": "\n".join(map(format_command_section, names)),
        "TARGETS": format_paragraphs(run_lathe("list"), ".br\n"),
    }
    template = Path(__file__).with_name("lathe.1.in").read_text()
    page = re.sub(r"@([A-Z]+)@", lambda match: parts[match[1]], template)
    sys.stdout.write(re.sub(r"^(\.S[HS] .*\n)\.PP\n", r"\1", page, flags=re.MULTILINE))


if __name__ == "__main__":
    main()
