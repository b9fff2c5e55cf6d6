"""Exact linear algebra over GF(2) for Lights Out and its relatives.

`grid`, `graph`, `matrix` and `preset` make a `Puzzle`, whose methods answer the questions about it.
`nullity_table` and its relatives take many sizes or graphs, and `gf2` takes any matrix.

>>> import lightsout as lo
>>> lo.grid(5).solve("on").presses
15
"""

from . import _native, gf2
from .board import Board
from .constructors import graph, grid, matrix, preset
from .errors import (CheckError, Error, IncompleteWarning, InputError, LimitError, OutputError,
                     TimedOut)
from .figures import plot
from .files import Level, read_graphs, read_levels, write_boards
from .limits import Limits
from .puzzle import Puzzle
from .results import (Answer, Answers, Explanation, Farthest, Reach, StateClasses, States, Steps,
                      Verdict)
from .tables import Outcome, Table, merge, minimal_table, nullity_table, sweep, unreachable_table

__version__: str = _native.version()

__all__ = [
    "Answer", "Answers", "Board", "CheckError", "Error", "Explanation", "Farthest",
    "IncompleteWarning", "InputError", "Level", "LimitError", "Limits", "Outcome", "OutputError",
    "Puzzle", "Reach", "StateClasses", "States", "Steps", "Table", "TimedOut", "Verdict", "gf2",
    "graph", "grid", "info", "matrix", "merge", "minimal_table", "nullity_table", "plot",
    "preset", "read_graphs", "read_levels", "sweep", "unreachable_table", "write_boards",
]


def info() -> dict[str, int | str]:
    """The version, and the threads, memory and instruction set that a call would use.

    >>> sorted(lo.info())
    ['isa', 'memory', 'threads', 'version']
    """
    return {"version": __version__, "threads": _native.default_threads(),
            "memory": _native.available_memory(), "isa": _native.instruction_set()}
