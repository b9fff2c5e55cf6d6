"""Runs the command, whose program the package carries beside the extension module."""

import os
import sys

from . import _native


def main() -> None:
    program = os.path.join(os.path.dirname(_native.__file__), "bin", "lightsout")
    os.execv(program, ["lightsout", *sys.argv[1:]])


if __name__ == "__main__":
    main()
