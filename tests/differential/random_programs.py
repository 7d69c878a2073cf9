#!/usr/bin/env python3
"""Runs seeded, well-defined random programs through targets and checks every result."""

import argparse
import sys
from typing import Iterator

from harness import Batch, list_targets, make_parser, parse_positive, run_batches
from program import MIXES, make_programs

# Enough to hide the tools' start-up, few enough to isolate a crash quickly.
PROGRAMS_PER_MODULE = 100


def batches(options: argparse.Namespace, mix: str, big_endian: bool = False) -> Iterator[Batch]:
    """Seeds `--seed` onwards, each through one target in rotation or through all."""
    targets = list_targets(options)
    groups = [targets] if options.all_targets else [[target] for target in targets]
    seeds = range(options.seed, options.seed + options.count)
    span = PROGRAMS_PER_MODULE * len(groups)
    for start in range(0, len(seeds), span):
        for index, group in enumerate(groups):
            chosen = seeds[start + index:start + span:len(groups)]
            if chosen:
                yield Batch(group, make_programs, (chosen, mix), big_endian)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=parse_positive, default=1200, help="how many seeds")
    parser.add_argument("--all-targets", action="store_true",
                        help="run each program through every target")
    parser.add_argument("--mix", choices=MIXES, default="general", help="which steps to take")
    options = parser.parse_args()
    return run_batches(options, list(batches(options, options.mix)))


if __name__ == "__main__":
    sys.exit(main())
