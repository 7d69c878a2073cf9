"""lit's configuration. `--param build=DIR` picks a build other than `build`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

root = Path(__file__).resolve().parent.parent
build = root / lit_config.params.get("build", "build")
toolchain = dict(re.findall(r"(\w+)='(.*)'", (build / "toolchain.sh").read_text()))

config.name = "Lathe"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test", ".c", ".cl"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "tests")
config.test_exec_root = str(build / "tests")
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), toolchain["LLVM_BIN"], os.environ["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
if "-fsanitize" in toolchain["EXTRA_FLAGS"]:
    config.available_features.add("sanitized")
if shutil.which("rustc") and b"LLVM version: 22" in subprocess.run(
        ["rustc", "-vV"], capture_output=True).stdout:
    config.available_features.add("rustc")
    config.environment.update({name: os.environ[name] for name in ("HOME", "RUSTUP_HOME")
                               if name in os.environ})
config.substitutions += [
    ("%plugin", str(build / "lib" / "lathe.so")),
    ("%opt", f"opt -load-pass-plugin={build / 'lib' / 'lathe.so'}"),
    ("%root", str(root)),
    ("%build", str(build)),
]
