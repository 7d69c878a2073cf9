"""The targets under test, and what the tests may assume about each one's output."""

from dataclasses import dataclass
from pathlib import Path

from known_llvm_bugs import BFLOATS, HALVES, ODD_VECTORS, WIDE_INTEGERS, Platform
from machines import I686, PPC32, PPC64, X86_64
from random_tables import RandomTable, random_table

DEFAULT_SPECS = (
    "scalarize", "scalarize;load-store", "scalarize;load-store;min-bits=64", "promote-ints",
    "combine-shuffles", "scalar64", "scalar32", "simd128", "pnacl", "spirv", "vec4", "bpf",
)
PASSES = ("scalarize", "scalarize-kernels", "promote-ints", "combine-shuffles")
# What each module target leaves for the code generator. An unlisted one may leave both floats.
LEFTOVERS: dict[str, list[str]] = {
    "scalar64": [], "scalar32": [], "simd128": [], "pnacl": [],
    "spirv": [HALVES], "vec4": [HALVES], "bpf": [HALVES, BFLOATS],
}


@dataclass(frozen=True)
class Target:
    """A name or a path to a rules file, with options, or `table:SEED`.

    An unknown name counts as a module target.
    """

    spec: str

    @property
    def table(self) -> RandomTable | None:
        kind, _, seed = self.spec.partition(":")
        return random_table(int(seed)) if kind == "table" else None

    def argument(self, directory: Path) -> str:
        """What follows `-t`. A random table is written into `directory`."""
        if not self.table:
            return self.spec
        path = directory / "table.rules"
        path.write_text(self.table.text)
        return str(path)

    @property
    def name(self) -> str:
        return Path(self.spec.split(";")[0]).stem

    @property
    def is_whole(self) -> bool:
        return self.table.is_whole if self.table else self.name not in PASSES

    @property
    def is_plain(self) -> bool:
        """Only the scalars that every code generator gets right remain."""
        return not self.leftovers if self.table else self.name in ("scalar64", "scalar32")

    @property
    def leftovers(self) -> frozenset[str]:
        if self.table and self.is_whole:
            return self.table.leftovers
        if self.is_whole:
            return frozenset(LEFTOVERS.get(self.name, [HALVES, BFLOATS]))
        return frozenset([HALVES, BFLOATS, ODD_VECTORS, WIDE_INTEGERS])

    def platform(self, big_endian: bool) -> Platform:
        narrow = self.table.pointer_bits == 32 if self.table else self.name.endswith("32")
        machines = (I686, PPC32) if narrow else (X86_64, PPC64)
        return Platform(machines[big_endian], self.leftovers)
