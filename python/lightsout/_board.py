"""Boards: arrays that draw themselves."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import _arrays, _native
from ._integers import exact
from ._limits import NO_LIMITS

_MOST_DRAWN_CELLS = 1 << 22


class Board(np.ndarray[Any, np.dtype[np.uint8]]):
    """A NumPy array of 0 and 1 that draws itself in a notebook: one board, or a stack of them.

    Any array of 0 and 1 becomes one by `array.view(Board)`. A board that a puzzle returned also
    shows that puzzle's holes and shape.

    >>> lo.grid(2).board("10/01")
    Board([[1, 0],
           [0, 1]], dtype=uint8)
    """

    _drawn_mask: _native.Bits | None = None
    _drawn_figure = "rectangle"

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # A sum is a number, and a count for each row is no board.
        if array.ndim == 0:
            return array[()]
        is_board = array.shape == self.shape and array.dtype == np.uint8
        return array if array is self else array.view(Board if is_board else np.ndarray)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (np.asarray(self), self._drawn_mask, self._drawn_figure)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self.__reduce__()

    def _repr_png_(self) -> bytes | None:
        if not 0 < self.size <= _MOST_DRAWN_CELLS or self.ndim == 0:
            return None
        rows, cols = self.shape[-2:] if self.ndim > 1 else (1, self.size)
        mask = self._drawn_mask
        try:
            bits = _arrays.pack("board", exact("board", self, 2))
            sides = (rows, cols, 1 if mask is None else mask.rows // rows)
            plain = (_native.grid(sides, "plus", None, "grid", mask)
                     if mask is not None or self._drawn_figure == "rectangle"
                     else _native.sparse_matrix(cols, cols, np.zeros((0, 2), np.int64)))
            return _native.png(plain.drawn_as(self._drawn_figure), bits)
        except (ValueError, TypeError):
            return None


def _restore(array: _arrays.Bytes, mask: _native.Bits | None, figure: str) -> Board:
    board = array.view(Board)
    board._drawn_mask, board._drawn_figure = mask, figure
    return board


def unpack_board(bits: _native.Bits, shape: tuple[int, ...],
                 mask: _native.Bits | None = None, figure: str = "rectangle") -> Board:
    if math.prod(shape) >> 23:
        _native.require_bytes(float(math.prod(shape)), "the array of the result", NO_LIMITS)
    board = Board(shape, np.uint8)
    bits.unpack(board)
    if mask is not None or figure != "rectangle":
        board._drawn_mask, board._drawn_figure = mask, figure
    return board
