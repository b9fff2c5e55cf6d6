"""Boards of puzzles mod K: flat arrays for the library, and arrays that draw themselves."""

from __future__ import annotations

import math
from collections.abc import Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board
from ._game import Cells, is_one_array
from ._integers import Exact
from ._limits import NO_LIMITS
from .errors import InputError

Integers = NDArray[np.int64]
Residues = NDArray[np.uint32]

_MOST_DRAWN_CELLS = 1 << 22


class ModularBoard(Board):
    """A NumPy array of integers mod K. One that a puzzle returned draws itself in colour.

    >>> lo.grid(2, modulus=3).board("12/01")
    ModularBoard([[1, 2],
                  [0, 1]])
    """

    _drawn_by: tuple[_native.ModularGame, bool] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return np.ndarray.view, (np.asarray(self), ModularBoard)

    def _repr_png_(self) -> bytes | None:
        if self._drawn_by is None or not 0 < self.size <= _MOST_DRAWN_CELLS:
            return None
        game, are_buttons = self._drawn_by
        try:
            return game.png(np.array(self, np.uint32).ravel(), are_buttons)
        except ValueError:
            return None


class ResidueCells:
    """Turns a game's boards of lights, or of buttons, into flat arrays and back."""

    def __init__(self, game: _native.ModularGame, cells: Cells, modulus: int,
                 are_buttons: bool) -> None:
        self._game, self._cells, self._modulus = game, cells, modulus
        self._are_buttons = are_buttons
        self.shape = cells.shape

    def boards(self, flat: NDArray[Any]) -> ModularBoard:
        count = flat.size // max(math.prod(self.shape), 1)
        return self._drawn(flat.reshape(count, *self.shape))

    def board(self, flat: NDArray[Any]) -> ModularBoard:
        return self._drawn(flat.reshape(self.shape))

    def _drawn(self, array: NDArray[Any]) -> ModularBoard:
        board = np.array(array, np.int64).view(ModularBoard)
        board._drawn_by = self._game, self._are_buttons
        return board

    def flat(self, name: str, value: Any, limits: _native.Limits = NO_LIMITS) -> Residues:
        """One board, in any form."""
        if (text := self._cells.text(name, value)) is not None:
            return self._game.read_board(self._are_buttons, name, text, limits)
        if isinstance(value, (Set, Mapping)):
            places, states = self._cells.by_labels(name, value, self._modulus)
            _native.require_bytes(8.0 * math.prod(self.shape), f"converting {name}", limits)
            value = np.zeros(self.shape, states.dtype)
            value.reshape(-1, max(self.shape[-1], 1))[places[:, 0], places[:, 1]] = states
        flat = self._residues(name, self._cells.array(name, value, self._modulus, limits))
        self._game.require_fit(flat, self._are_buttons)
        return flat

    def stacked(self, name: str, values: Any) -> tuple[Residues, int]:
        """An array of boards, or any boards in turn; and how many there are."""
        if is_one_array(name, values):
            array = self._cells.array(name, values, self._modulus, is_stack=True)
            return self._residues(name, array), len(array)
        boards = [self.flat(name, value) for value in values]
        return np.array(boards, np.uint32).ravel(), len(boards)

    def _residues(self, name: str, array: Exact) -> Residues:
        _native.require_bytes(8.0 * array.size, f"converting {name}", NO_LIMITS)
        if len(outside := np.argwhere((array < 0) | (array >= self._modulus))) > 0:
            raise InputError(f"{name} holds {array[tuple(outside[0])]} at {outside[0].tolist()}, "
                             f"and mod {self._modulus} a cell is from 0 to {self._modulus - 1}")
        return np.ascontiguousarray(array, np.uint32).ravel()
