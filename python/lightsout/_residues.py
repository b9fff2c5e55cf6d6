"""Arrays of integers for puzzles mod K: reading them exactly, and drawing them."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._arguments import wrong_type
from ._board import Board
from ._game import Cells, picture_text, text_bytes
from ._limits import NO_LIMITS
from .errors import InputError

Integers = NDArray[np.int64]
Residues = NDArray[np.uint32]

_MOST_DRAWN_CELLS = 1 << 22


def _require_ring(name: str, size: int, characteristic: int, modulus: int | None) -> None:
    if not size == characteristic == modulus:
        wanted = "the integers" if modulus is None else f"the integers, or those mod {modulus}"
        raise InputError(f"{name} is over a ring of {size} elements, and not over {wanted}")


def _whole(name: str, value: Any) -> int:
    if isinstance(value, (list, tuple, np.ndarray)):
        raise InputError(f"the rows of {name} differ in length")
    if isinstance(value, (str, bytes, complex)) or not hasattr(value, "__int__"):
        raise wrong_type(f"each entry of {name}", "a whole number", value)
    if isinstance(value, float) and not abs(value) < 2**53 or int(value) != value:
        raise InputError(f"{name} holds {value}, which is not surely a whole number")
    return int(value)


def exact(name: str, value: Any, modulus: int | None) -> NDArray[Any]:
    """An array of the same integers: of int64, or of Python's if one is too large for that."""
    if hasattr(value, "base_ring"):
        if (ring := value.base_ring()).characteristic() != 0:
            _require_ring(name, ring.cardinality(), ring.characteristic(), modulus)
        value = np.array([list(row) for row in value] if hasattr(value, "nrows") else list(value),
                         dtype=object)
    elif isinstance(value, np.ndarray) and hasattr(field := type(value), "characteristic"):
        _require_ring(name, getattr(field, "order"), field.characteristic, modulus)
        value = value.view(np.ndarray)
    array = _arrays.as_array(name, _arrays.dense(name, value))
    _native.require_bytes(array.size * 16.0, f"converting {name}", NO_LIMITS)
    if array.dtype.kind in "biu" and array.dtype != np.uint64:
        return array.astype(np.int64)
    numbers = [_whole(name, entry) for entry in array.ravel().tolist()]
    fits = all(abs(number) < 2**63 for number in numbers)
    return np.array(numbers, np.int64 if fits else object).reshape(array.shape)


def numbers_text(name: str, value: Any, modulus: int | None) -> Any:
    """An array as the text of its rows, for an option; anything else as it is."""
    value = picture_text(value)
    if value is None or isinstance(value, (str, os.PathLike, Set, Mapping)):
        return value
    array = np.atleast_2d(exact(name, value, modulus))
    return str(array.reshape(-1, array.shape[-1]).tolist())


class IntegerMatrix(NamedTuple):
    rows: int
    cols: int
    # A row, a column and a value for each entry. Values at one place add up.
    triples: Integers
    # Whether an entry was too large, and stands here only mod K.
    is_reduced: bool = False

    @staticmethod
    def of(name: str, value: Any, modulus: int | None) -> IntegerMatrix:
        """From an array, lists, a sparse or a Sage matrix, a text, or a file."""
        if isinstance(value := picture_text(value), (str, os.PathLike)):
            return IntegerMatrix._read(name, text_bytes(name, value), modulus)
        if hasattr(value, "tocoo") and (sparse := _arrays.entries_of(name, value)):
            shape, places, values = sparse.shape, sparse.places, exact(name, sparse.values, modulus)
        else:
            array = exact(name, value, modulus)
            if array.ndim != 2:
                raise InputError(f"{name} must have two dimensions, not {array.ndim}")
            shape = len(array), array.shape[1]
            places, values = np.argwhere(array), array[array != 0]
        if (is_reduced := values.dtype == object) and modulus is None:
            raise InputError(f"{name} holds an integer of more than 63 bits")
        triples = np.column_stack([places, values % modulus if is_reduced else values])
        return IntegerMatrix(*shape, np.ascontiguousarray(triples, np.int64), is_reduced)

    @staticmethod
    def _read(name: str, text: bytes, modulus: int | None) -> IntegerMatrix:
        try:
            rows, cols, triples = _native.read_integers(name, text, None)
            return IntegerMatrix(rows, cols, triples.reshape(-1, 3))
        except InputError as error:
            if modulus is None or "below 2^63" not in str(error):
                raise
        rows, cols, triples = _native.read_integers(name, text, modulus)
        return IntegerMatrix(rows, cols, triples.reshape(-1, 3), True)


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
            return game.written(np.array(self, np.uint32).ravel(), are_buttons, {"format": b"png"})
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
        if isinstance(value := picture_text(value), (str, os.PathLike)):
            return self._game.read_board(self._are_buttons, name, text_bytes(name, value), limits)
        if isinstance(value, (Set, Mapping)):
            value = self._by_labels(name, value)
        flat = self._checked(name, self._cells._in_order(name, value), False)
        self._game.require_fit(flat, self._are_buttons)
        return flat

    def stacked(self, name: str, values: Any) -> tuple[Residues, int]:
        """An array of boards, or any boards in turn; and how many there are."""
        if isinstance(values, (str, bytes, os.PathLike)):
            raise TypeError(f"{name} must be an array or a list of boards; "
                            "read_boards reads a file")
        if hasattr(values, "__array__"):
            return self._checked(name, self._cells._in_order(name, values), True), len(values)
        boards = [self.flat(name, value) for value in values]
        return np.array(boards, np.uint32).ravel(), len(boards)

    def _by_labels(self, name: str, value: Any) -> NDArray[Any]:
        _native.require_bytes(8.0 * math.prod(self.shape), f"converting {name}", NO_LIMITS)
        array = np.zeros(self.shape, object)
        for label in value:
            state = value[label] if isinstance(value, Mapping) else 1
            array.reshape(-1, self.shape[-1])[self._cells.place(label)] = state
        return array

    def _checked(self, name: str, value: Any, is_stack: bool) -> Residues:
        array = exact(name, value, self._modulus)
        if array.shape[is_stack:] != self.shape:
            wanted = f"(count, {', '.join(map(str, self.shape))})" if is_stack else self.shape
            raise InputError(f"{name} has the shape {array.shape}, and the puzzle takes {wanted}")
        if len(outside := np.argwhere((array < 0) | (array >= self._modulus))) > 0:
            raise InputError(f"{name} holds {array[tuple(outside[0])]} at {outside[0].tolist()}, "
                             f"and mod {self._modulus} a cell is from 0 to {self._modulus - 1}")
        return np.ascontiguousarray(array, np.uint32).ravel()
