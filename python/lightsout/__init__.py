"""Exact linear algebra over GF(2) for Lights Out and its relatives.

`grid`, `graph`, `matrix` and `preset` make a `Puzzle`, whose methods answer the questions about it.
With a modulus they make a `ModularPuzzle`, whose lights have more than two states.
`nullity_table` and its relatives take many sizes or graphs, and `gf2` takes any matrix.

>>> import lightsout as lo
>>> lo.grid(5).solve("on").presses
15
"""

from . import _native, gf2
from ._board import Board
from ._constructors import determinant, graph, grid, matrix, preset
from ._figures import plot
from ._files import Level, read_claims, read_graphs, read_levels, write_boards
from ._limits import Limits
from ._modular import ModularAnswer, ModularPuzzle
from ._puzzle import Puzzle
from ._residues import ModularBoard
from ._results import (Answer, Answers, Closest, Explanation, Farthest, Orbit, Reach, ShortestCount,
                       SolutionCount, StateClasses, States, Steps, Verdict, WorstCase)
from ._tables import (Outcome, Table, depths_table, determinant_table, kernel_table, merge,
                      minimal_table, nullity_table, reach_table, solve_table, sweep,
                      unreachable_table, worst_table)
from .errors import (CheckError, Error, IncompleteWarning, InputError, LimitError, OutputError,
                     TimedOut)

__version__: str = _native.version()

__all__ = [
    "Answer", "Answers", "Board", "CheckError", "Closest", "Error", "Explanation", "Farthest",
    "IncompleteWarning", "InputError", "Level", "LimitError", "Limits", "ModularAnswer",
    "ModularBoard", "ModularPuzzle", "Orbit", "Outcome", "OutputError", "Puzzle", "Reach",
    "ShortestCount", "SolutionCount", "StateClasses", "States", "Steps", "Table", "TimedOut",
    "Verdict", "WorstCase", "depths_table", "determinant", "determinant_table", "gf2", "graph",
    "grid", "info", "kernel_table", "matrix", "merge", "minimal_table", "nullity_table", "plot",
    "preset", "reach_table", "read_claims", "read_graphs", "read_levels", "solve_table", "sweep",
    "unreachable_table", "worst_table", "write_boards",
]


def info() -> dict[str, int | str]:
    """The version, and the threads, memory and instruction set that a call would use.

    >>> sorted(lo.info())
    ['isa', 'memory', 'threads', 'version']
    """
    return {"version": __version__, "threads": _native.default_threads(),
            "memory": _native.available_memory(), "isa": _native.instruction_set()}
