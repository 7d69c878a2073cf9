"""Makes small faults in the built-in rules, and counts those that `lathe prove` or `check` finds.

A mutant that does not compile is not counted. One that survives must be listed in
equivalent-mutants.txt, with the reason that it is correct; any other survivor fails the run.
"""

import argparse
import functools
import itertools
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
RULES = HERE.parent.parent / "rules"
TARGETS = ["simd128", "lowered", *(HERE / "Inputs" / "targets.txt").read_text().split()]
WHOLE_TARGETS = 5  # the first ones
ODD_TABLES = ["long-floats.rules", "sparse.rules", "minimal.rules"]
RULE = re.compile(r"(promote|expand|soften|split|unpack|lower|fold|combine|shrink|view)\b")
DEFINITION = re.compile(r"(?:def|helper) (\w+)")
OPERAND = r"%\w+(?:\.\w+)*(?:\[[^\[\]]*\])?"


def parse_swaps(*pairs: str) -> dict[str, str]:
    return dict(pair.split(">") for group in pairs for pair in group.split())


# A word becomes another of its class, or with --nearest the one that is most like it.
CLASSES = [group.split() for group in (
    "add sub mul and or xor shl lshr ashr udiv sdiv urem srem", "fadd fsub fmul fdiv",
    "umin umax smin smax", "ctlz cttz", "zext sext", "eq ne ult ule ugt uge slt sle sgt sge",
    "oeq one olt ole ogt oge")]
WORDS = {
    "opcode":
    parse_swaps("add>sub sub>add mul>add and>or or>and xor>or shl>lshr lshr>ashr ashr>lshr",
                "udiv>urem urem>udiv sdiv>udiv srem>urem fadd>fsub fsub>fadd fmul>fadd",
                "umin>umax smin>smax smax>smin ctlz>cttz cttz>ctlz"),
    "extension":
    parse_swaps("zext>sext sext>zext"),
    "predicate":
    parse_swaps("eq>ne ne>eq ult>slt ugt>ult uge>ugt slt>ult sgt>ugt sge>sgt oge>ogt",
                "ogt>olt ole>oge"), }
# What else to change in a body: its kind, a pattern and the replacement.
EDITS = [
    ("operand", rf"\b(sub|shl|lshr|ashr|[su]div|[su]rem|fsub|icmp [su][lg][te]) "
                rf"({OPERAND}), ({OPERAND})", r"\1 \3, \2"),
    ("operand", rf"\b(select [^,]+), ({OPERAND}), ({OPERAND})", r"\1, \3, \2"),
    ("extension", r"\.[zs]ext\b", ".any"),
    ("flag", r"\b(OP|add|sub|mul|shl|icmp) (?=(C )?%\w+(\.any|\.[zs]ext|\[))", r"\1 flags "),
]


@dataclass(frozen=True)
class Declaration:
    """A rule or a definition: from a line that starts with a word up to the next such line."""

    path: Path
    line: int
    start: int
    text: str  # with its comments blanked


@dataclass(frozen=True)
class Mutant:
    kind: str
    within: Declaration
    start: int
    end: int
    replacement: str

    def source(self) -> str:
        text = self.within.path.read_text()
        offset = self.within.start
        return text[:offset + self.start] + self.replacement + text[offset + self.end:]

    def label(self) -> str:
        """Names it by its text, so that equivalent-mutants.txt survives line number changes."""
        text = self.within.text
        before = text[text.rfind("\n", 0, self.start) + 1:self.start]
        after = text[self.end:].split("\n")[0]
        change = f"{{{text[self.start:self.end].strip()} -> {self.replacement.strip()}}}"
        return " ".join(f"{self.within.path.name}: {before}{change} {after}".split())


def read_declarations() -> Iterator[Declaration]:
    for path in sorted(RULES.rglob("*.rules")):
        text = re.sub(r";.*", lambda comment: " " * len(comment[0]), path.read_text())
        for found in re.finditer(r"^\w.*(\n(?!\w).*)*", text, re.M):
            if (RULE.match(found[0]) or DEFINITION.match(found[0])) and '"' not in found[0]:
                yield Declaration(path, text.count("\n", 0, found.start()) + 1, found.start(),
                                  found[0])


def pick_other(word: str, seed: str) -> str:
    group = next(group for group in CLASSES if word in group)
    return random.Random(seed).choice([other for other in group if other != word])


def generate_mutants(within: Declaration, seed: int, nearest: bool) -> Iterator[Mutant]:
    text = within.text
    arrow = re.search(r"=>" if RULE.match(text) else r"[={]", text)
    body = arrow.end() if arrow else len(text)
    guard = re.search(r"\sif\s.*(?==>)", text[:body], re.S)
    if guard:
        # Rules are named by their lines, so the line breaks stay.
        blank = " " + "\n " * guard[0].count("\n")
        yield Mutant("guard", within, guard.start(), guard.end(), blank)
    for found in re.compile(r"(?<![%\w])(\d+\.\d+|\w+)").finditer(text, body):
        for kind, table in WORDS.items():
            if found[0] in table:
                word = pick_other(found[0], f"{seed} {text[:found.end()].split()}")
                yield Mutant(kind, within, found.start(), found.end(),
                             table[found[0]] if nearest else word)
        if number := re.fullmatch(r"(\d+)(\.\d+)?", found[0]):
            yield Mutant("constant", within, found.start(), found.end(),
                         f"{int(number[1]) + 1}{number[2] or ''}")
    for kind, pattern, replacement in EDITS:
        for found in re.compile(pattern).finditer(text, body):
            # Under known(%a.zext), %a.any is the very same value.
            operand = text[text.rfind("%", 0, found.start()):found.end()]
            if f"known({operand})" not in text[:body]:
                yield Mutant(kind, within, found.start(), found.end(), found.expand(replacement))


def get_rule_name(rule: Declaration) -> str:
    label = re.match(r"[\w|]+ ([a-z_]\w*): ", rule.text)
    return label[1] if label else f"{rule.path.name}:{rule.line}"


def find_user_rules(start: Declaration, every: list[Declaration]) -> list[str]:
    """The names of the nearest few rules that a change in `start` reaches."""
    reached = [start]
    for declaration in reached:
        name = DEFINITION.match(declaration.text)
        reached += [other for other in every if name and f"{name[1]}(" in other.text
                    and other not in reached and re.search(rf"(?<![\w@.]){name[1]}\(", other.text)]
    # Constrained operations take the solver longest, so they come last.
    reached.sort(key=lambda declaration: "constrained" in declaration.text)
    return [get_rule_name(rule) for rule in reached if RULE.match(rule.text)][:3]


def find_competing_rules(rule: Declaration, every: list[Declaration]) -> list[str]:
    """The rules of the same kind and opcode, which `rule` may hide once its guard is gone."""
    return [
        get_rule_name(other) for other in every if other.text.split()[:2] == rule.text.split()[:2]
        and other.path.parent == rule.path.parent == RULES]


def run(lathe: str, mutant: Mutant | None, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Runs lathe among copies of the rules, with the mutant's change if there is one."""
    with tempfile.TemporaryDirectory() as directory:
        for path in [*RULES.rglob("*.rules"), *HERE.glob("Inputs/*.rules")]:
            changed = mutant and path == mutant.within.path
            text = mutant.source() if changed else path.read_text()
            (Path(directory) / path.name).write_text(text)
        done = subprocess.run([lathe, *arguments], cwd=directory, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{arguments}: status {done.returncode}: {done.stderr}")
    return done


@functools.cache
def find_first_error(lathe: str, mutant: Mutant | None, *arguments: str) -> str:
    done = run(lathe, mutant, *arguments)
    if not done.stdout:
        return "does not compile"
    if arguments[0] == "check":
        return "fails check" if done.returncode else ""
    rules = json.loads(done.stdout)["rules"]
    verdicts = {rule["verdict"] for rule in rules if rule["instances"]}
    found = [verdict for verdict in ("refuted", "unknown") if verdict in verdicts]
    # Under all the targets together, every unchanged rule has an instance.
    if "--instances=32" not in arguments and not all(rule["instances"] for rule in rules):
        found.append("no instance")
    return found[0] if found else ""


def list_commands(mutant: Mutant, every: list[Declaration]) -> Iterator[list[str]]:
    """A usual proof, then `check` and a longer proof under each target."""
    own = mutant.within.path.stem
    files = [f"{target}.rules" for target in ([own] if own in TARGETS else TARGETS)]
    names = find_user_rules(mutant.within, every)
    names += find_competing_rules(mutant.within, every) if mutant.kind == "guard" else []
    prove = ["prove", "--json", "--fail-fast", "--jobs=1", *(f"--rule={name}" for name in names)]
    yield [*prove, "-t", files[0], *(f"--also={file}" for file in files[1:])]
    tables = files if own in TARGETS else [*files[:WHOLE_TARGETS], *ODD_TABLES]
    yield from (["check", file] for file in tables)
    yield from ([*prove, "--instances=32", "-t", file] for file in tables)


def classify_mutant(mutant: Mutant, every: list[Declaration], lathe: str, is_harmless: bool) -> str:
    for command in itertools.islice(list_commands(mutant, every), 2 if is_harmless else None):
        found = find_first_error(lathe, mutant, *command)
        # Under one table alone, the unchanged rules too can be unknown or lack an instance.
        usual = find_first_error(lathe, None, *command) if found not in ("", "refuted") else ""
        if usual not in ("", "unknown", "no instance"):
            raise RuntimeError(f"{command}: the unchanged rules give '{usual}'")
        if found and not usual:
            return found
    return "harmless" if is_harmless else "survives"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lathe", default=str(HERE.parent.parent / "build" / "bin" / "lathe"))
    parser.add_argument("--count", type=int, default=220, help="mutants to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", default="", help="draw only mutants whose label matches this")
    parser.add_argument("--nearest", action="store_true", help="harder; many stay right")
    options = parser.parse_args()
    every = list(read_declarations())
    pool = [mutant for within in every if find_user_rules(within, every)
            for mutant in generate_mutants(within, options.seed, options.nearest)
            if re.search(options.only, mutant.label())]
    # Ordered by a hash of the label, so that a change in one rule leaves the rest of the draw.
    pool.sort(key=lambda mutant: random.Random(f"{options.seed} {mutant.label()}").random())
    drawn = pool[:options.count]
    harmless = (HERE / "Inputs" / "equivalent-mutants.txt").read_text().splitlines()
    fates: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as workers:
        running = {workers.submit(classify_mutant, mutant, every, options.lathe,
                                  mutant.label() in harmless):
                   mutant for mutant in drawn}
        for done in as_completed(running):
            if done.exception():
                workers.shutdown(cancel_futures=True)
            mutant, end = running[done], done.result()
            fates[end] += 1
            print(f"{end:16} {mutant.kind:9} {mutant.label()}", flush=True)
    caught = fates["refuted"] + fates["unknown"] + fates["no instance"] + fates["fails check"]
    print(f"{caught} of {len(drawn) - fates['does not compile']} caught, from {len(pool)}:",
          ", ".join(f"{count} {end}" for end, count in sorted(fates.items())))
    return 1 if fates["survives"] or not caught else 0


if __name__ == "__main__":
    sys.exit(main())
