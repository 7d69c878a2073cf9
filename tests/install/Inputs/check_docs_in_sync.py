"""usage: check_docs_in_sync.py PAGE COMPLETION

Checks that the rendered manual page and the completion script know all that --help shows.
"""

import re
import subprocess
import sys
from pathlib import Path


def capture_output(*command):
    return subprocess.check_output(command, text=True)


def list_completions(*words):
    driver = Path(__file__).with_name("complete.bash")
    return set(capture_output("bash", driver, sys.argv[2], "lathe", *words).split())


page = " ".join(Path(sys.argv[1]).read_text().split())
commands = [
    line.split()[0] for line in capture_output("lathe", "--help").splitlines() if line[:1] == " "]
assert "apply" in commands
assert list_completions("") == {*commands, "--help", "--version"}, list_completions("")

for command in commands:
    text = capture_output("lathe", command, "--help")
    for line in text.removeprefix("usage:").replace("`", "").splitlines():
        assert " ".join(line.split()) in page, f"the page lacks: {line}"
    # Whatever the usage line shows, and the start of each line that describes an option.
    shown = [text.split("\n\n")[0], *re.findall(r"^ {2,6}(-.*?)(?:  |$)", text, re.MULTILINE)]
    options = set(re.findall(r"(?<![\w-])--?[A-Za-z][-\w]*", " ".join(shown)))
    assert list_completions(command, "-") == options | {"--help"}, (command, options,
                                                                    list_completions(command, "-"))
