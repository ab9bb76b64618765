"""Reformats a copy of a directory at two widths, and fails if its logical lines move by 2% or more."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lexers import scan

# The extensions that each formatter takes, and its arguments at a width.
FORMATTERS = {
    "rustfmt": (".rs", "--edition 2021 --config max_width={width}"),
    "clang-format": (".c .h .cc .cpp .java .cs", "-i --style={{ColumnLimit:\t{width},SortIncludes:\tfalse}}"),
    "prettier": (".js .jsx .ts .tsx .css .scss", "--write --no-config --log-level silent --print-width {width}"),
    "black": (".py", "--quiet --fast --skip-magic-trailing-comma --line-length {width}"),
}
WIDTHS = (50, 200)
LIMIT_PERCENT = 2


def measure(files: list[Path]) -> tuple[int, int]:
    """Lines of code and logical lines."""
    scanned = list(scan(files))
    return sum(file.classes.count("c") for file in scanned), sum(file.logical for file in scanned)


def main() -> int:
    """Prints the counts as written and at each width."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formatter", choices=FORMATTERS)
    parser.add_argument("directory", type=Path)
    arguments = parser.parse_args()
    extensions, options = FORMATTERS[arguments.formatter]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "copy")
        shutil.copytree(arguments.directory, copy, symlinks=True, ignore=shutil.ignore_patterns("*rustfmt.toml"))
        files = [path for path in copy.rglob("*") if path.suffix in extensions.split() and not path.is_symlink()]
        counts = [measure(files)]
        for width in WIDTHS:
            # The narrow pass also drops JavaScript's semicolons, which are layout too.
            extra = ["--no-semi"] if arguments.formatter == "prettier" and width == WIDTHS[0] else []
            command = [arguments.formatter, *options.format(width=width).split(" "), *extra, *map(str, files)]
            # A formatter fails if any one file is invalid. One that changed nothing is caught below.
            subprocess.run(command, check=False, capture_output=True)
            counts.append(measure(files))
    code, logical = zip(*counts, strict=True)
    moved = 100 * (max(logical) - min(logical)) / logical[0]
    print(f"{arguments.formatter} {arguments.directory.name}: code {code}, logical {logical}, moved {moved:.2f}%")
    return int(moved >= LIMIT_PERCENT or code[1] == code[2])


if __name__ == "__main__":
    sys.exit(main())
