"""Draws tables of lightsout, which it knows by their columns."""

import argparse
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any, Callable, NoReturn, Optional

from . import BadInput

FORMATS = ("png", "svg", "pdf")
BAD_INPUT, LIMIT, UNWRITABLE, INTERRUPTED = 2, 3, 4, 130


def say(message: str) -> None:
    print(f"{os.path.basename(sys.argv[0])}:", *message.splitlines(), file=sys.stderr)


def fail(code: int, message: str) -> NoReturn:
    say(message)
    sys.exit(code)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        fail(BAD_INPUT, f"{message}; see --help")


def same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def run(draw_json: Optional[Callable[[Any, str], str]]) -> None:
    parser = Parser(description=__doc__, epilog="docs/plots.md describes each figure.")
    parser.add_argument("tables", metavar="TABLE", nargs="+",
                        help="in CSV, JSON or a b-file, each for a panel; - is standard input")
    parser.add_argument("-o", "--output", metavar="FIGURE", type=Path, required=True,
                        help="a .png, .svg or .pdf file")
    parser.add_argument("--title", help="in place of the figure's own; '' for none")
    arguments = parser.parse_args()
    tables, output = arguments.tables, arguments.output

    if any(same_file(Path("/dev/stdin" if table == "-" else table), output) for table in tables):
        fail(BAD_INPUT, f"{output} is the input; give -o another name")
    image_format = output.suffix[1:].lower()
    if image_format not in FORMATS:
        fail(BAD_INPUT, f"-o {output}: the name must end in .png, .svg or .pdf")

    if not all(importlib.util.find_spec(name) for name in ("matplotlib", "numpy")):
        fail(BAD_INPUT, "matplotlib and numpy are needed: run `apt-get install "
                        "python3-matplotlib`, or `pip install matplotlib`")
    from . import page

    try:
        figure = page.draw(tables, arguments.title, say, draw_json)
    except BadInput as error:
        fail(BAD_INPUT, error.in_full())
    # Rendered first, so that a failure leaves an older figure whole.
    image = page.render(figure, image_format)
    try:
        output.write_bytes(image)
    except OSError as error:
        fail(UNWRITABLE, f"cannot write {output}: {error.strerror}")


def main(draw_json: Optional[Callable[[Any, str], str]] = None) -> None:
    """`draw_json` draws any JSON that is no table, and returns the title."""
    try:
        run(draw_json)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        fail(LIMIT, "the table does not fit in memory")
