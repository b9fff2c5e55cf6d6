#!/usr/bin/env python3
"""Draws a CSV table of lightsout, which it knows by its columns, or the benchmarks' ratios."""

import argparse
import importlib.util
import os
import sys
from pathlib import Path
from typing import NoReturn

from plotting import BadInput

SYSTEM_PYTHON = "/usr/bin/python3"
FORMATS = ("png", "svg", "pdf")
BAD_INPUT, LIMIT, UNWRITABLE, INTERRUPTED = 2, 3, 4, 130


def say(message: str) -> None:
    print("plot.py:", *message.splitlines(), file=sys.stderr)


def fail(code: int, message: str) -> NoReturn:
    say(message)
    sys.exit(code)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        fail(BAD_INPUT, f"{message}; see --help")


def ensure_libraries() -> None:
    """Starts again under the system's Python if need be: pyenv and venvs hide apt's packages."""
    if all(importlib.util.find_spec(name) for name in ("matplotlib", "numpy")):
        return
    if sys.executable != SYSTEM_PYTHON and os.access(SYSTEM_PYTHON, os.X_OK):
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    fail(BAD_INPUT, "matplotlib and numpy are needed: run `apt-get install python3-matplotlib`, "
                    "or `pip install matplotlib`")


def same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def main() -> None:
    parser = Parser(description=__doc__, epilog="docs/plots.md describes each figure.")
    parser.add_argument("table", metavar="TABLE",
                        help="a CSV table, or the JSON of scripts/bench.sh; - is standard input")
    parser.add_argument("-o", "--output", metavar="FIGURE", type=Path, required=True,
                        help="a .png, .svg or .pdf file")
    parser.add_argument("--title", help="in place of the figure's own; '' for none")
    arguments = parser.parse_args()
    table, output = arguments.table, arguments.output
    name = "standard input" if table == "-" else table

    if same_file(Path("/dev/stdin" if table == "-" else table), output):
        fail(BAD_INPUT, f"{output} is the input; give -o another name")
    image_format = output.suffix[1:].lower()
    if image_format not in FORMATS:
        fail(BAD_INPUT, f"-o {output}: the name must end in .png, .svg or .pdf")

    ensure_libraries()
    from plotting import page

    try:
        figure = page.draw(table, arguments.title, warn=say)
    except BadInput as error:
        fail(BAD_INPUT, f"{name}{f', line {error.line}' if error.line else ''}: {error}")
    # Rendered first, so that a failure leaves an older figure whole.
    image = page.render(figure, image_format)
    try:
        output.write_bytes(image)
    except OSError as error:
        fail(UNWRITABLE, f"cannot write {output}: {error.strerror}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        fail(LIMIT, "the table does not fit in memory")
