"""Reading and writing files of boards and graphs, in the command's formats."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, SupportsIndex

from . import _native
from ._arguments import Path, file_name, modulus_in, word, wrong_type
from ._board import Board
from ._constructors import from_game, named_graph
from ._game import board_text
from ._keywords import option_texts
from ._puzzle import Puzzle
from ._requests import sizes_text
from .errors import InputError


class _Played(NamedTuple):
    puzzle: Puzzle
    board: Board


class Level(_Played):
    """A pair of a puzzle and a board in it. `name` is what the file calls the level, if any."""

    name = ""


def _require_puzzle(puzzle: Puzzle) -> None:
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", "a Puzzle", puzzle)


def _plain_grid_like(puzzle: Puzzle) -> dict[str, bytes]:
    """The options of a grid with the same boards, which stands in for the puzzle while reading."""
    _require_puzzle(puzzle)
    mask, target = puzzle._lights.mask, puzzle._play.target
    play = option_texts("solve", {"only": puzzle.only, "modulus": puzzle.modulus,
                                  "target": target and board_text(target, puzzle.modulus)})
    figure, sides = puzzle._puzzle.figure, puzzle._puzzle.sides
    if figure != "rectangle" and sides is None:
        return {"preset": figure.encode(), **play}
    if figure != "rectangle":
        return {"shape": figure.encode(), "sizes": b"%d" % puzzle._puzzle.side, **play}
    return {"sizes": sizes_text([sides or (1, puzzle.lights, 1)]),
            **option_texts("solve", {"mask": mask and mask.text()}), **play}


def read_levels(path: Path, puzzle: Puzzle | None = None, *, size: Any = None,
                rule: str | None = None, topology: str | None = None, shape: str | None = None,
                mask: Any = None, stencil: Any = None, only: str | None = None, target: Any = None,
                modulus: SupportsIndex | None = None, input_format: str | None = None,
                on: str | None = None, key: str | None = None) -> Iterator[Level]:
    """The boards of a file, one at a time, each with its puzzle.

    The files that lightsout writes state their puzzle. For others, give the `puzzle`, or keywords
    as for `grid`; with neither, each board is a plus grid of its own size. Under free play, a
    level's own target is folded into its board.

    size: a side, or a tuple of sides. A flat board needs it.
    input_format, on, key: the format, the symbols that are lit, and the JSON key or CSV column.

    >>> import pathlib
    >>> _ = pathlib.Path("levels.txt").write_text("110\\n110\\n000\\n")
    >>> [puzzle.solve(board).presses for puzzle, board in lo.read_levels("levels.txt", rule="king")]
    [1]
    """
    texts = option_texts("solve", dict(rule=rule, topology=topology, shape=shape, mask=mask,
                                       stencil=stencil, only=only, target=target, modulus=modulus))
    if size is not None:
        texts["sizes"] = sizes_text([size])
    if puzzle is not None:
        if texts:
            raise InputError(f"`{next(iter(texts))}` cannot be combined with a puzzle")
        texts = _plain_grid_like(puzzle)
    texts.update(option_texts("solve", dict(input_format=input_format, on=on, key=key)))
    reader = _native.open_levels(texts, file_name("path", path),
                                 None if puzzle is None else puzzle._game)

    def levels() -> Iterator[Level]:
        while batch := reader.read():
            for game, bits, name in batch:
                if game is not None and puzzle is None:
                    played = from_game(game)
                elif game is not None and puzzle is not None:
                    played = puzzle.replace(target=puzzle._lights.board(game.target) if game.target
                                            else "off")
                level = Level(played, played._lights.board(bits))
                level.name = name
                yield level

    return levels()


def read_graphs(path: Path, *, rule: str = "plus", input_format: str = "auto",
                modulus: SupportsIndex = 2) -> Iterator[Puzzle]:
    """The graphs of a file, one at a time, with the file's names for their vertices.

    >>> import pathlib
    >>> _ = pathlib.Path("graphs.g6").write_text("Bw\\nC~\\n")
    >>> [puzzle.nullity() for puzzle in lo.read_graphs("graphs.g6")]
    [2, 3]
    """
    reader = _native.open_graphs(file_name("path", path), True, word("input_format", input_format),
                                 word("rule", rule))
    states = modulus_in(modulus)
    return (Puzzle(*named_graph(*read), modulus=states)
            for batch in iter(reader.read, []) for read in batch)


def read_claims(path: Path, *, modulus: SupportsIndex = 2) -> Iterator[dict[str, Any]]:
    """What `lightsout solve --format json` wrote, each answer as keywords for `Puzzle.verify`.

    >>> import pathlib
    >>> line = '{"solvable": true, "presses": 5, "solution": ["101", "010", "101"]}'
    >>> _ = pathlib.Path("answers.json").write_text(line)
    >>> [lo.grid(3).verify("on", **claim).accepted for claim in lo.read_claims("answers.json")]
    [True]
    """
    states = modulus_in(modulus)
    reader = _native.open_answers(file_name("path", path), states)
    return ({"solution" if said.solvable else "witness": board_text(said.board, states) or None,
             "presses": said.presses, "sequence": said.sequence, "rest": said}
            for batch in iter(reader.read, []) for said in batch)


def write_boards(path: Path, puzzle: Puzzle, boards: Any, *, format: str | None = None,
                 net: bool = False, numbered: bool = False) -> None:
    """Writes a board, or an array or a list of them, as `lightsout generate` does.

    Every format but "mtx" states the puzzle, and `read_levels` brings it back.

    format: "text", "csv", "json", "png", "pbm", "flip" (game IDs) or "mtx" (Matrix Market, with a
        board in each row); by default, as the file's extension says.
    net, numbered: unfold a cube or an Orbix; and in a PNG, write each board's number over it.

    >>> classic = lo.grid(5)
    >>> lo.write_boards("levels.png", classic, classic.generate(12))
    >>> len(list(lo.read_levels("levels.png")))
    12
    """
    _require_puzzle(puzzle)
    if getattr(boards, "shape", None) == puzzle.shape:
        boards = [boards]
    bits, count = puzzle._lights.stacked_bits("boards", boards)
    if count == 0:
        raise InputError("there is no board to write")
    style = option_texts("generate", {"format": format, "net": net, "numbered": numbered})
    _native.save_boards(puzzle._game, bits, {**style, "output": file_name("path", path)})
