"""Reading and writing files of boards and graphs, in the command's formats."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from . import _native
from ._arguments import Path, file_name, word, wrong_type
from ._options import option_texts, sizes_text
from .board import Board
from .constructors import from_game, from_named_graph
from .errors import InputError
from .puzzle import Puzzle


class Level(NamedTuple):
    """A board, and the puzzle that it is played in."""

    puzzle: Puzzle
    board: Board


def read_levels(path: Path, *, size: Any = None, rule: str | None = None,
                topology: str | None = None, mask: Any = None, stencil: Any = None,
                preset: str | None = None, graph: Path | None = None, matrix: Path | None = None,
                only: str | None = None, target: Any = None, input_format: str | None = None,
                on: str | None = None, key: str | None = None) -> Iterator[Level]:
    """The boards of a file, one at a time, each with its puzzle.

    The keywords are the options of `lightsout solve`. With none, each board is a plus grid of its
    own size, unless the file gives a puzzle. Under free play, a level's own target is folded into
    its board, which then shows the lights that must change.

    size: a side, or a tuple of sides. A flat board needs it.
    input_format, on, key: the format, the symbols that are lit, and the JSON key or CSV column.

    >>> import pathlib
    >>> _ = pathlib.Path("levels.txt").write_text("110\\n110\\n000\\n")
    >>> [puzzle.solve(board).presses for puzzle, board in lo.read_levels("levels.txt", rule="king")]
    [1]
    """
    texts = option_texts(dict(
        rule=rule, topology=topology, mask=mask, stencil=stencil, preset=preset, graph=graph,
        matrix=matrix, only=only, target=target, input_format=input_format, on=on, key=key))
    if size is not None:
        texts["sizes"] = sizes_text([size])
    reader = _native.open_levels(texts, file_name("path", path))

    def levels() -> Iterator[Level]:
        while batch := reader.read():
            for game, bits in batch:
                if game is not None:
                    puzzle = from_game(game)
                yield Level(puzzle, puzzle._lights.board(bits))

    return levels()


def read_graphs(path: Path, *, rule: str = "plus", input_format: str = "auto") -> Iterator[Puzzle]:
    """The graphs of a file, one at a time, with the file's names for their vertices.

    >>> import pathlib
    >>> _ = pathlib.Path("graphs.g6").write_text("Bw\\nC~\\n")
    >>> [puzzle.nullity() for puzzle in lo.read_graphs("graphs.g6")]
    [2, 3]
    """
    reader = _native.open_graphs(file_name("path", path), True, word("input_format", input_format),
                                 word("rule", rule))
    return (from_named_graph(read) for batch in iter(reader.read, []) for read in batch)


def write_boards(path: Path, puzzle: Puzzle, boards: Any, *, format: str | None = None) -> None:
    """Writes an array or a list of a puzzle's boards, as `lightsout generate` does.

    format: "text", "csv", "json", "png" or "pbm"; by default, as the file's extension says.

    >>> classic = lo.grid(5)
    >>> lo.write_boards("levels.png", classic, classic.generate(12))
    >>> len(list(lo.read_levels("levels.png")))
    12
    """
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", "a Puzzle", puzzle)
    bits, count = puzzle._lights.stacked_bits("boards", boards)
    if count == 0:
        raise InputError("there is no board to write")
    _native.save_boards(puzzle._puzzle, bits,
                        {**option_texts({"format": format}), "output": file_name("path", path)})
