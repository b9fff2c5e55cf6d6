"""What a puzzle is, apart from the questions about it: its cells, their labels, and its boards."""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import _arrays, _native
from ._arguments import encoded, file_name
from ._board import Board, unpack_board
from ._limits import NO_LIMITS
from .errors import InputError

Labels = tuple[Hashable, ...]


def _array_shape(sides: Sequence[int] | None, cells: int) -> tuple[int, ...]:
    if sides is None:
        return (cells,)
    rows, cols, layers = sides
    return (rows, cols) if layers == 1 else (layers, rows, cols)


def picture_text(value: Any) -> Any:
    """Rows such as ["110", "001"] as one text; anything else as it is."""
    if isinstance(value, (list, tuple)) and value and isinstance(value[0], str):
        return "/".join(value)
    return value


def text_bytes(name: str, value: Any) -> bytes:
    """A string may be a board or name a file, and a path only names a file."""
    if isinstance(value, str):
        return encoded(name, value)
    if not os.path.exists(value):
        raise InputError(f"{name}: cannot read {os.fspath(value)}: No such file or directory")
    return file_name(name, value)


def layered_bits(name: str, value: Any) -> tuple[_native.Bits, int | None]:
    """A picture that belongs to no puzzle yet; and its layers, if it has three dimensions."""
    value = picture_text(value)
    if isinstance(value, (str, os.PathLike)):
        return _native.read_pattern(name, text_bytes(name, value)), None
    array = _arrays.integers(name, _arrays.dense(name, value), True)
    if not 1 <= array.ndim <= 3:
        raise InputError(f"{name} has {array.ndim} dimensions")
    return _arrays.pack(name, array, True), len(array) if array.ndim == 3 else None


def pattern_bits(name: str, value: Any) -> _native.Bits:
    bits, layers = layered_bits(name, value)
    if layers is not None:
        raise InputError(f"{name} must have two dimensions here, not 3")
    return bits


@dataclass
class Play:
    """The parts of a game. That is made on demand, since a grid may be too large for one."""

    puzzle: _native.Puzzle
    labels: Labels | None
    only: str
    target: _native.Bits | None

    @cached_property
    def game(self) -> _native.Game:
        names = self.labels and [str(label).encode(errors="replace") for label in self.labels]
        game = _native.game(self.puzzle, names or None, self.only, self.target)
        # The game has a copy, and a large matrix should not be held twice.
        self.puzzle = game.puzzle
        return game


class Cells:
    """A puzzle's lights, or its buttons."""

    def __init__(self, play: Play, are_buttons: bool) -> None:
        puzzle = play.puzzle
        sides = puzzle.sides
        self._play = play
        self._given_labels = play.labels
        self._are_buttons = are_buttons
        self.mask = puzzle.mask
        self._figure = puzzle.figure
        self.shape = _array_shape(
            sides, 0 if sides else puzzle.buttons if are_buttons else puzzle.lights)
        self._rows = 1 if sides is None else sides[0] * sides[2]

    @cached_property
    def labels(self) -> Labels:
        if self._given_labels is not None:
            return self._given_labels
        _native.require_bytes(200.0 * self._rows * self.shape[-1], "the labels", NO_LIMITS)
        if len(self.shape) == 1:
            return tuple(range(self.shape[0]))
        present = np.ones(self.shape) if self.mask is None else self.board(self.mask)
        return tuple(map(tuple, np.argwhere(present).tolist()))

    @cached_property
    def _numbers(self) -> Mapping[Hashable, int]:
        return {label: number for number, label in enumerate(self.labels)}

    def place(self, label: Any) -> tuple[int, int]:
        """The row and the column of a cell, on a board whose layers stand one under another."""
        try:
            if self._given_labels is not None:
                return divmod(self._numbers[label], self.shape[-1])
            index = label[:4] if len(self.shape) > 1 else (label,)
            flat = np.ravel_multi_index(tuple(at.__index__() for at in index), self.shape)
            return divmod(int(flat), self.shape[-1])
        except (LookupError, TypeError, ValueError, AttributeError):
            raise IndexError(f"no cell has the label {label!r}") from None

    def board(self, bits: _native.Bits) -> Board:
        return unpack_board(bits, self.shape, self.mask, self._figure)

    def board_if_any(self, bits: _native.Bits | None) -> Board | None:
        return None if bits is None else self.board(bits)

    def boards(self, bits: _native.Bits) -> Board:
        return unpack_board(bits, (bits.rows // self._rows, *self.shape), self.mask, self._figure)

    def bits(self, name: str, value: Any, limits: _native.Limits = NO_LIMITS) -> _native.Bits:
        """One board, in any form."""
        if not isinstance(value, np.ndarray):
            self._refuse_list_of_labels(name, value)
            value = _arrays.dense(name, self._in_order(name, picture_text(value)))
            if isinstance(value, (str, os.PathLike)):
                return _native.read_board(self._play.game, self._are_buttons, name,
                                          text_bytes(name, value), limits)
            if isinstance(value, (Set, Mapping)):
                return self._bits_by_labels(name, value, limits)
        array = _arrays.integers(name, value, True, limits)
        if array.shape != self.shape:
            raise InputError(f"{name} has the shape {array.shape}, "
                             f"and the puzzle takes {self.shape}")
        return _arrays.pack(name, array, True, limits)

    def _refuse_list_of_labels(self, name: str, value: Any) -> None:
        if self._given_labels is not None and isinstance(value, (list, tuple)) and any(
                isinstance(item, str) and item in self._numbers for item in value):
            raise TypeError(f"{name} is a list of labels; give them as a set")

    def _in_order(self, name: str, value: Any) -> Any:
        """Off a grid, a Series goes by its index and a DataFrame by its columns."""
        if len(self.shape) > 1 or not hasattr(value, "reindex"):
            return value
        given = list(value.axes[-1])
        if len(given) == len(self.labels) and set(given) == set(self.labels):
            return value.to_numpy()[..., np.argsort([self._numbers[label] for label in given])]
        if given != list(range(len(given))):
            raise InputError(f"the labels of {name} are not those of the puzzle")
        return value

    def _bits_by_labels(self, name: str, value: Any, limits: _native.Limits) -> _native.Bits:
        places = np.array([self.place(label) for label in value], np.int64).reshape(-1, 2)
        if isinstance(value, Mapping):
            states = _arrays.integers(name, list(value.values()), True)
            if states.ndim != 1:
                raise InputError(f"{name} must give each label 0 or 1")
            places = places[states == 1]
        return _native.from_places(self._rows, self.shape[-1], places, limits)

    def stacked_bits(self, name: str, values: Any,
                     limits: _native.Limits = NO_LIMITS) -> tuple[_native.Bits, int]:
        """An array of boards, or any boards in turn; and how many there are."""
        if isinstance(values, (str, bytes, os.PathLike)):
            raise TypeError(f"{name} must be an array or a list of boards; "
                            "lightsout.read_levels reads a file")
        values = _arrays.dense(name, self._in_order(name, values))
        if not hasattr(values, "__array__"):
            boards = [self.board(self.bits(name, value, limits)) for value in values]
            values = np.array(boards, np.uint8).reshape(len(boards), *self.shape)
        array = _arrays.integers(name, values, True, limits)
        if array.shape[1:] != self.shape:
            raise InputError(f"{name} has the shape {array.shape}, and the puzzle takes "
                             f"(count, {', '.join(map(str, self.shape))})")
        return _arrays.pack(name, array, True, limits), len(array)


def labels_of(game: _native.Game) -> Labels | None:
    """Those of a game that the library made: a toy's numbers, or a file's names."""
    names = game.names()
    if names is None or game.puzzle.lights != game.puzzle.buttons:
        return None
    texts = [name.decode(errors="replace") for name in names]
    is_numbered = all(text.isascii() and text.isdigit() and len(text) < 21 for text in texts)
    numbers = [int(text) for text in texts] if is_numbered else []
    return tuple(numbers) if list(map(str, numbers)) == texts else tuple(texts)


def taken_apart(puzzle: _native.Puzzle) -> tuple[str, tuple[Any, ...]]:
    """A function of the extension module that makes the puzzle, and its arguments."""
    options = puzzle.grid_options
    if options:
        stencil = options.get("stencil")
        rows = stencil and np.array([list(map(int, row)) for row in stencil.split("/")])
        return "grid", (puzzle.sides, options.get("rule", ""),
                        None if rows is None else pattern_bits("stencil", rows),
                        options["topology"], puzzle.mask)
    if puzzle.stores_matrix:
        return "dense_matrix", (puzzle.matrix(NO_LIMITS), puzzle.sides)
    return "sparse_matrix", (puzzle.lights, puzzle.buttons, puzzle.toggles().reshape(-1, 2))
