"""The parts of `lightsout.plot` and lightsout-plot. They use nothing else of the package.

This file imports no library, so that a missing one can be reported.
"""


class BadInput(Exception):
    """The cause in one line, without the file's name. Line 0 stands for the whole file."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line
        self.table = "the table"

    def in_full(self) -> str:
        return f"{self.table}{f', line {self.line}' if self.line else ''}: {self}"
