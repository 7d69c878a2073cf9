#!/usr/bin/env python3
"""Runs memory, bitcast and initializer tests, then general programs, on PowerPC under qemu-user."""

import sys

from harness import make_parser, parse_positive, run_batches
from program import MIXES
from random_programs import batches


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=parse_positive, default=300,
                        help="how many seeds of each mix")
    parser.add_argument("--mix", action="append", choices=MIXES)
    parser.set_defaults(all_targets=True)
    options = parser.parse_args()
    return run_batches(options, [batch for mix in options.mix or sorted(MIXES)
                                 for batch in batches(options, mix, big_endian=True)])


if __name__ == "__main__":
    sys.exit(main())
