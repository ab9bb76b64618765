#!/usr/bin/env python3
"""Remakes the tables of docs/speed.md.

    cargo build --release --bins --examples
    benches/speed.py --write docs/speed.md --trees DIR... --repositories DIR...

--trees needs tokei or scc on PATH, and measures both if both are there.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import commands
import peers
from timing import BINARY, publish


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trees", nargs="+", type=absolute, metavar="DIR", help="race the peers on these")
    parser.add_argument("--repositories", nargs="+", type=absolute, metavar="DIR", help="time every command on these")
    parser.add_argument("--binary", type=absolute, default=BINARY)
    parser.add_argument("--runs", type=int, default=5, help="the fewest runs of each command")
    parser.add_argument("--write", type=Path, metavar="FILE", help="replace the tables in this Markdown file")
    args = parser.parse_args()
    if not args.trees and not args.repositories:
        parser.error("give --trees, --repositories or both")
    if args.trees and not peers.installed():
        sys.exit("neither tokei nor scc is on PATH: cargo install tokei --locked")
    if args.trees:
        publish(peers.table(args.trees, args.binary, args.runs), "peers", args.write)
    if args.repositories:
        publish(commands.table(args.repositories, args.binary, args.runs), "commands", args.write)


if __name__ == "__main__":
    main()
