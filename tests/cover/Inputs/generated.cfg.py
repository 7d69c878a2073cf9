"""Runs tests that `lathe cover --generate` wrote, and records their coverage."""

import os

import lit.formats

config = globals()["config"]
config.name = "generated"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll"]
config.environment["LATHE_COVER"] = os.environ["LATHE_COVER"]
